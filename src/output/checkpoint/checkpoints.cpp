#include "output/checkpoint/checkpoints.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/log.hpp"
#include "output/files.hpp"
#include "parallel/ranks.hpp"

namespace saltation::checkpoints {
namespace {

namespace fs = std::filesystem;

fs::path folder_in(const fs::path& output_folder) { return output_folder / "checkpoints"; }

void sync_results(const fs::path& output_folder) {
  for (const char* name : {"series.csv", "snapshots", "performance", "."}) {
    if (fs::exists(output_folder / name)) sync_path(output_folder / name);
  }
}

}  // namespace

fs::path file_of(const fs::path& output_folder, Step step) {
  return folder_in(output_folder) / fmt::format("step_{:012}.h5", step);
}

std::vector<Step> steps_in(const fs::path& output_folder) {
  std::vector<Step> steps;
  for (const auto& file : numbered_files(folder_in(output_folder), "step_", ".h5")) {
    if (file.second == file_of(output_folder, file.first)) steps.insert(steps.begin(), file.first);
  }
  return steps;
}

void add(const fs::path& output_folder, Step step, const State& state, int keep,
         const Ranks& ranks) {
  const fs::path path = file_of(output_folder, step);
  on_first_rank(ranks, [&] { make_folder(path.parent_path()); });
  try {
    write_checkpoint_file(draft_of(path), step, state, ranks);
  } catch (const Error&) {
    // It may be what fills the disk.
    std::error_code ignored;
    if (ranks.is_first()) fs::remove(draft_of(path), ignored);
    throw;
  }
  on_first_rank(ranks, [&] {
    sync_results(output_folder);
    publish(path);
    sync_path(path.parent_path());
    const std::vector<Step> steps = steps_in(output_folder);
    for (std::size_t k = keep; k < steps.size(); ++k) remove_file(file_of(output_folder, steps[k]));
  });
}

std::unique_ptr<CheckpointFile> open_newest(const fs::path& output_folder, const Ranks& ranks) {
  std::vector<Step> steps;
  on_first_rank(ranks, [&] { steps = steps_in(output_folder); });
  std::string damaged;
  for (const Step step : ranks.broadcast(steps)) {
    const fs::path path = file_of(output_folder, step);
    if (!is_intact(path, ranks)) {
      damaged += path.string() + " is damaged: its checksum does not match; ";
      continue;
    }
    if (!damaged.empty()) warn(damaged + "using the older " + path.filename().string());
    std::unique_ptr<CheckpointFile> file;
    together(ranks, [&] { file = std::make_unique<CheckpointFile>(path); });
    return file;
  }
  if (damaged.empty()) return nullptr;
  refuse_input(damaged +
               "no checkpoint is left to resume from, so restore "
               "one from a copy, or start again with --overwrite");
}

void rewind(const fs::path& output_folder, Step step) {
  for (const Step other : steps_in(output_folder)) {
    if (other > step) remove_file(file_of(output_folder, other));
  }
}

}  // namespace saltation::checkpoints
