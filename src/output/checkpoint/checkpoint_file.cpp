#include "output/checkpoint/checkpoint_file.hpp"

#include <algorithm>
#include <cstring>

#include "base/error.hpp"
#include "base/vector_of.hpp"

namespace saltation {
namespace {

constexpr std::int64_t rows_at_a_time = 1 << 18;

using Share = Ranks::Share;

Share share_of(const Table& table, const Ranks& ranks) {
  const bool writes = table.whose == Table::Rows::of_each_rank || ranks.is_first();
  return ranks.share(writes ? table.rows : 0);
}

void write_field(const hdf5::Dataset& dataset, const Table& table, const Field& field,
                 Share share) {
  std::vector<std::byte> column(std::min(rows_at_a_time, share.count) * field.bytes);
  for (std::int64_t done = 0; done < share.count; done += rows_at_a_time) {
    const std::int64_t count = std::min(rows_at_a_time, share.count - done);
    const std::byte* from = table.data.get() + done * table.layout.row_bytes + field.offset;
    for (std::int64_t row = 0; row < count; ++row) {
      std::memcpy(&column[row * field.bytes], from + row * table.layout.row_bytes, field.bytes);
    }
    dataset.write_rows(share.first + done, count, column.data());
  }
}

/// The ranks agree on success between the collective and the independent calls.
void write_table(const hdf5::Group& file, const Table& table, Share share, const Ranks& ranks) {
  if (share.total == 0) return;
  const std::vector<Field>& fields = table.layout.fields;
  std::vector<hdf5::Dataset> datasets;
  together(ranks, [&] {
    const hdf5::Group group = file.create_group(table.layout.name);
    for (const Field& field : fields) {
      datasets.push_back(group.create_dataset(field.name, hdf5::type_of(field.type), share.total,
                                              field.components()));
    }
  });
  together(ranks, [&] {
    for (std::size_t k = 0; k < fields.size(); ++k)
      write_field(datasets[k], table, fields[k], share);
  });
}

}  // namespace

void write_checkpoint_file(const std::filesystem::path& path, Step step, const State& state,
                           const Ranks& ranks) {
  std::vector<Share> shares;
  std::int64_t bytes = 0;
  for (const Table& table : state) {
    shares.push_back(share_of(table, ranks));
    bytes += shares.back().total *
             static_cast<std::int64_t>(sum_over(table.layout.fields, &Field::bytes));
  }
  hdf5::write_shared_file(path, ranks, bytes, [&](const hdf5::Group& file) {
    together(ranks, [&] {
      file.set_attribute("format", state_format);
      file.set_attribute("version", SALTATION_VERSION);
      file.set_attribute("step", step);
    });
    for (std::size_t k = 0; k < state.size(); ++k) write_table(file, state[k], shares[k], ranks);
  });
  append_checksum(path, ranks);
}

CheckpointFile::CheckpointFile(std::filesystem::path path)
    : path_(std::move(path)),
      file_(hdf5::open_file(path_, state_format)),
      format_(file_.attribute<std::int64_t>("format")),
      step_(file_.attribute<Step>("step")) {}

std::int64_t CheckpointFile::rows(const AnyLayout& layout) const {
  if (!file_.has(layout.name)) return 0;
  const Field& field = layout.fields.front();
  return file_.open_group(layout.name)
      .open_rows(field.name, hdf5::type_of(field.type), field.components())
      .rows();
}

void CheckpointFile::refuse(const std::string& reason) const {
  refuse_input("{} cannot be used: {}; move it away to go back to an older checkpoint",
               path_.string(), reason);
}

void CheckpointFile::copy_rows(const AnyLayout& layout, std::int64_t first, std::int64_t count,
                               std::byte* values) const {
  const hdf5::Group group = file_.open_group(layout.name);
  std::vector<std::byte> column;
  for (const Field& field : layout.fields) {
    column.resize(count * field.bytes);
    group.open_rows(field.name, hdf5::type_of(field.type), field.components())
        .read_rows(first, count, column.data());
    for (std::int64_t row = 0; row < count; ++row) {
      std::memcpy(values + row * layout.row_bytes + field.offset, &column[row * field.bytes],
                  field.bytes);
    }
  }
}

}  // namespace saltation
