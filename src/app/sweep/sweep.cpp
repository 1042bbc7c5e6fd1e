#include "app/commands.hpp"

#include <fmt/core.h>

#include "app/sweep/member.hpp"
#include "app/sweep/member_queue.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "output/files.hpp"
#include "output/results/summary.hpp"
#include "parallel/ranks.hpp"
#include "run/fit.hpp"

namespace saltation {
namespace {

namespace fs = std::filesystem;

void check_folder(const fs::path& folder, const SweepOptions& options) {
  if (fs::exists(folder) && !fs::is_directory(folder)) {
    refuse_input("{} is not a folder; choose another --output", folder.string());
  }
  refuse_if_foreign(folder / "sweep.csv", {"a sweep's table", R"(\bstatus\W{1,3}state_hash\b)"});
  if (!options.resume && !options.overwrite && fs::exists(folder / "sweep.csv")) {
    refuse_input(
        "{} already holds a sweep; add --resume to go on with it, --overwrite to replace it, or "
        "choose another --output",
        folder.string());
  }
}

void announce(const Sweep& sweep, const Ranks& ranks, const Device& device, Demand demand,
              std::size_t at_once) {
  const bool fresh = std::cmp_equal(demand.members, sweep.size());
  inform("{}: {} of {}{}", sweep.name, counted(std::ssize(sweep), "member"),
         sweep.case_file.filename().string(),
         fresh ? "" : fmt::format(", {} of them left to run", demand.members));
  inform("{} on {}; members at once for each: {}", counted(ranks.size(), "rank"),
         device.info().name, at_once);
}

}  // namespace

void sweep(const Ranks& ranks, const SweepOptions& options) {
  const Stopwatch since_start;
  Sweep sweep;
  together(ranks, [&] {
    sweep = parse_sweep(text_of(options.case_file), options.case_file, options.overrides);
  });
  const fs::path folder = options.output.empty() ? "output" / fs::path(sweep.name) : options.output;
  RunOptions each = options;
  each.case_file = sweep.case_file;
  each.output = folder;
  const std::unique_ptr<Device> device = open_device(ranks, options.backend);

  std::optional<FolderLock> lock;
  std::optional<MemberQueue> queue;
  Demand demand;
  on_first_rank(ranks, [&] {
    if (fs::is_directory(folder)) lock.emplace(folder);
    check_folder(folder, options);
    Survey found = survey(sweep, each, *device);
    demand = found.demand;
    if (options.check) return;
    make_folder(folder);
    if (!lock) lock.emplace(folder);
    if (options.overwrite) clear_sweep(folder);
    for (const auto& [member, measures] : found.new_measures) renew_measures(member, measures);
    queue.emplace(sweep, std::move(found.rows), each, since_start);
  });
  demand = ranks.broadcast(demand);

  warn_if_taking_turns(ranks, *device);
  Places places = open_places(ranks, *device, demand, options.at_once);
  each.schedule = schedule_among(places.size(), demand);
  announce(sweep, ranks, *device, demand, places.size());
  if (options.check) return;
  {
    const Watchdog watchdog(ranks, nullptr,
                            demand.members > 0 ? demand.deadline : Execution{}.deadline);
    Workers workers(sweep, each, since_start, std::move(places));
    work_through(ranks, workers, queue);
  }
  on_first_rank(ranks, [&] { queue->conclude(); });
}

}  // namespace saltation
