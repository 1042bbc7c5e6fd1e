#include "run/carried_state.hpp"

#include <algorithm>
#include <cstring>
#include <map>

#include "base/error.hpp"
#include "output/checkpoint/checkpoints.hpp"
#include "output/files.hpp"

namespace saltation {
namespace {

class StateInMemory final : public SavedState {
 public:
  StateInMemory(State state, const Ranks& ranks) {
    for (Table& table : state) {
      if (ranks.size() > 1) share(table, ranks);
      tables_.emplace(table.layout.name, std::move(table));
    }
  }

  [[nodiscard]] std::int64_t rows(const AnyLayout& layout) const override {
    const auto found = tables_.find(layout.name);
    return found == tables_.end() ? 0 : found->second.rows;
  }

  [[noreturn]] void refuse(const std::string& reason) const override {
    refuse_input(
        "the state of the stage before cannot be used: {}; go on in a new run with start_from",
        reason);
  }

 private:
  static void share(Table& table, const Ranks& ranks) {
    std::vector<std::byte> own;
    if (table.whose == Table::Rows::of_each_rank || ranks.is_first())
      own.assign(table.data.get(), table.data.get() + table.rows * table.layout.row_bytes);
    const auto all = std::make_shared<const std::vector<std::byte>>(ranks.join(
        std::move(own), [](std::vector<std::byte> first, const std::vector<std::byte>& second) {
          first.insert(first.end(), second.begin(), second.end());
          return first;
        }));
    table.rows = static_cast<std::int64_t>(all->size() / table.layout.row_bytes);
    table.data = {all, all->data()};
  }

  void copy_rows(const AnyLayout& layout, std::int64_t first, std::int64_t count,
                 std::byte* values) const override {
    const Table& table = tables_.at(layout.name);
    const std::size_t width = table.layout.row_bytes;
    for (const Field& field : layout.fields) {
      const auto saved = std::ranges::find(table.layout.fields, field.name, &Field::name);
      if (saved == table.layout.fields.end() || saved->bytes != field.bytes)
        refuse("its table \"" + layout.name + "\" lacks \"" + field.name + "\"");
      const std::byte* from = table.data.get() + first * width + saved->offset;
      for (std::int64_t row = 0; row < count; ++row)
        std::memcpy(values + row * layout.row_bytes + field.offset, from + row * width,
                    field.bytes);
    }
  }

  std::map<std::string, Table> tables_;
};

bool passes_through_file(const std::filesystem::path& folder, const Ranks& ranks) {
  return ranks.size() > 1 && !folder.empty();
}

}  // namespace

std::unique_ptr<SavedState> carried_over(State state, Step step,
                                         const std::filesystem::path& folder, const Ranks& ranks) {
  if (!passes_through_file(folder, ranks))
    return std::make_unique<StateInMemory>(std::move(state), ranks);
  // A draft, so that no resume takes it for a checkpoint, and any later run clears it away.
  const std::filesystem::path path = draft_of(checkpoints::file_of(folder, step));
  on_first_rank(ranks, [&] { make_folder(path.parent_path()); });
  write_checkpoint_file(path, step, state, ranks);
  std::unique_ptr<SavedState> file;
  together(ranks, [&] { file = std::make_unique<CheckpointFile>(path); });
  return file;
}

void clear_carried_state(Step step, const std::filesystem::path& folder, const Ranks& ranks) {
  if (!passes_through_file(folder, ranks)) return;
  // No rank still reads it.
  together(ranks, [] {});
  on_first_rank(ranks, [&] {
    const std::filesystem::path path = draft_of(checkpoints::file_of(folder, step));
    remove_file(path);
    remove_folder_if_empty(path.parent_path());
  });
}

}  // namespace saltation
