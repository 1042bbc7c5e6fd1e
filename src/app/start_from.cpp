#include "app/start_from.hpp"

#include <fmt/core.h>

#include "app/ledger.hpp"
#include "base/error.hpp"
#include "output/checkpoints.hpp"
#include "output/seal.hpp"
#include "output/summary.hpp"
#include "parallel/together.hpp"
#include "solvers/particles/legacy.hpp"

namespace saltation {
namespace {

namespace fs = std::filesystem;

void refuse_if_unstable(const fs::path& folder) {
  if (status_in(folder) != RunStatus::unstable) return;
  throw Error(ExitCode::bad_input,
              fmt::format("the run in {} ended unstable; cure that, and repeat it with --overwrite",
                          folder.string()));
}

fs::path newest_in(const fs::path& folder) {
  if (!fs::is_directory(folder)) {
    throw Error(ExitCode::bad_input,
                fmt::format("there is no folder \"{}\"; write the path of a finished run's results "
                            "from the case file's folder",
                            folder.string()));
  }
  const std::vector<fs::path> files = checkpoints::list(folder);
  if (!files.empty()) return files.front();
  refuse_if_unstable(folder);
  if (fs::exists(folder / "resolved.yaml") && status_in(folder) != RunStatus::finished) {
    throw Error(ExitCode::bad_input, fmt::format("the run in {} was stopped or is still going, and "
                                                 "has no checkpoint; finish it with --resume",
                                                 folder.string()));
  }
  throw Error(ExitCode::bad_input,
              fmt::format("{} holds no checkpoint; name the results of a finished run that did not "
                          "have \"checkpoints: none\"",
                          folder.string()));
}

std::unique_ptr<CheckpointFile> open_finished(const fs::path& path) {
  auto file = std::make_unique<CheckpointFile>(path);
  const Step last = read_ledger(*file).last_step;
  if (file->step() == last) return file;
  const fs::path folder = path.parent_path().parent_path();
  refuse_if_unstable(folder);
  const auto* verb = status_in(folder) == RunStatus::stopped ? "was stopped at" : "has reached";
  throw Error(ExitCode::bad_input,
              fmt::format("the run in {} {} step {} of {}; finish it with --resume",
                          folder.string(), verb, file->step(), last));
}

}  // namespace

std::unique_ptr<CheckpointFile> open_start(CaseFile& file, const Ranks* ranks) {
  const auto on_all = [&](const std::function<void()>& work) {
    ranks != nullptr ? together(*ranks, work) : work();
  };
  try {
    fs::path path;
    on_all([&] { path = newest_in(file.start_from()); });
    if (!(ranks != nullptr ? is_intact(path, *ranks) : is_intact(path))) {
      throw Error(ExitCode::bad_input,
                  path.string() +
                      " is damaged: its checksum does not match; restore it from a "
                      "copy, or repeat that run");
    }
    std::unique_ptr<CheckpointFile> start;
    on_all([&] { start = open_finished(path); });
    return start;
  } catch (const std::runtime_error& error) {
    file.refuse_start(error.what());
  }
}

Case load_case_and_start(const fs::path& path, const std::vector<std::string>& overrides) {
  CaseFile file(path, overrides);
  if (file.start_from().empty()) return file.read();
  return file.read(read_legacy(*open_start(file, nullptr), Handover::left));
}

}  // namespace saltation
