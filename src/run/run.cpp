#include "run/run.hpp"

#include <fmt/core.h>

#include "base/log.hpp"
#include "base/text.hpp"
#include "parallel/ranks.hpp"
#include "run/fit.hpp"
#include "run/runner.hpp"

namespace saltation {
namespace {

std::string speed_of(const Summary& summary) {
  const std::string cells = fmt::format("{:.3g} cell updates", summary.cell_updates_per_second);
  const std::string grains =
      fmt::format("{:.3g} particle-steps", summary.particle_steps_per_second);
  return summary.cells == 0 ? grains : summary.groups.empty() ? cells : grains + " and " + cells;
}

void conclude(const Summary& summary, const RunPlan& plan, std::string_view reason_to_stop) {
  const std::string folder = plan.folder().string();
  if (const std::string note = output_limit_note(summary); !note.empty()) inform(note);
  if (const std::int64_t all = plan.setup().particles() + summary.inserted;
      summary.particles + summary.pinched < all) {
    inform("{} of {} left the domain{}", all - summary.particles - summary.pinched,
           counted(all, "grain"), plan.setup().sinks.empty() ? "" : " or entered a sink");
  }
  if (summary.pinched > 0) {
    warn("{} crushed and removed; if no walls can have pinched so many, the material is too soft",
         counted(summary.pinched, "grain"));
  }
  if (!summary.condition_met.empty() && !plan.has_next_stage()) {
    inform("Ended at {:.6g} s, with {}", summary.time, summary.condition_met);
  }
  if (summary.status == RunStatus::stopped) {
    throw Error(ExitCode::stopped,
                "Stopped by {} at step {} of {}, with a checkpoint in {}; run again with --resume",
                reason_to_stop, summary.steps, plan.metadata().last_step, folder);
  }
  inform("Finished in {:.3g} s, at {} a second. Results are in {}", summary.wall_seconds,
         speed_of(summary), folder);
  if (const std::string results = results_text(summary); !results.empty()) inform(results);
}

}  // namespace

void run(const Ranks& ranks, const RunOptions& options) {
  const Stopwatch since_start;
  std::optional<CaseFile> file;
  together(ranks, [&] { file.emplace(options.case_file, options.overrides); });
  RunPlan plan(ranks, options, *file);
  file.reset();
  const Case& setup = plan.outline();
  if (plan.already_finished()) {
    inform("The run in {} has already finished", plan.folder().string());
    return on_first_rank(ranks, [&] {
      if (setup.output.series.interval > 0 && !has_measures(plan.folder(), setup.measures))
        require_whole_series(plan.folder());
      const std::string results = renew_measures(plan.folder(), setup.measures);
      if (!results.empty()) inform(results);
    });
  }
  for (const std::string& warning : setup.warnings) warn(warning);

  const std::unique_ptr<Device> device = open_device(ranks, options.backend);
  carry_out(plan, {*device, since_start, ready_device(plan, *device)});
}

Ceilings ready_device(const RunPlan& plan, Device& device) {
  const Ranks& ranks = plan.ranks();
  const RunOptions& options = plan.options();
  require_fit(plan.outline(), options.case_file, ranks, device);
  if (options.writes)
    on_first_rank(ranks,
                  [&] { require_disk(disk_still_needed(plan), options.case_file, plan.folder()); });
  warn_if_taking_turns(ranks, device);
  return plan.outline().execution.record ? measure_ceilings(device, ranks_sharing(ranks, device))
                                         : Ceilings{};
}

void carry_out(RunPlan& plan, const JobSegment& job_segment) {
  Runner runner(plan, job_segment);
  while (!runner.ended() && runner.reason_to_stop().empty()) runner.advance();
  conclude(runner.finish(), plan, runner.reason_to_stop());
}

}  // namespace saltation
