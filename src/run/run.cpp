#include "run/run.hpp"

#include <fmt/core.h>

#include <variant>

#include "base/log.hpp"
#include "base/text.hpp"
#include "case/derived/streams.hpp"
#include "output/progress.hpp"
#include "parallel/ranks.hpp"
#include "run/fit.hpp"
#include "run/pace.hpp"
#include "run/recorder.hpp"
#include "run/speed_watch.hpp"

namespace saltation {
namespace {

std::string size_of(const Case& setup) {
  const std::int64_t more = streamed_particles(setup);
  std::string grains = counted(setup.particles(), "particle") +
                       (more > 0 ? fmt::format(" and about {} to come", more) : "");
  if (!setup.grid) return grains;
  const auto [x, y, z] = setup.grid->cells;
  return fmt::format("{}{} x {} x {} cells", setup.grid->coupling ? grains + " in " : "", x, y, z);
}

std::string speed_of(const Summary& summary) {
  const std::string cells = fmt::format("{:.3g} cell updates", summary.cell_updates_per_second);
  const std::string grains =
      fmt::format("{:.3g} particle-steps", summary.particle_steps_per_second);
  return summary.cells == 0 ? grains : summary.groups.empty() ? cells : grains + " and " + cells;
}

void announce(const RunPlan& plan, const Machine& machine) {
  const Case& setup = plan.setup();
  const DeviceInfo& device = machine.device.info();
  inform("{}: {}, {} of {:.3g} s", setup.name, size_of(setup), counted(plan.last_step(), "step"),
         setup.time_step);
  inform("{} on {}{}; halo transport: {}", counted(machine.ranks.size(), "rank"), device.name,
         device.gpu ? "" : fmt::format(", threads for each: {}", device.threads),
         machine.transport_name());
}

void announce_resume(const RunPlan& plan, Step step) {
  if (plan.resumes()) return inform("Resuming from step {}", step);
  constexpr auto note = "No checkpoint: starting from the beginning";
  if (status_in(plan.folder()) != RunStatus::finished) return inform(note);
  warn("{}, which replaces the results of the finished run in {}", note, plan.folder().string());
}

using Ending = std::variant<RunStatus, Outrun>;

/// Takes at least one batch, so that a run gets somewhere however soon it is asked to stop.
Ending step_to_end(const RunPlan& plan, Simulation& simulation, Recorder& recorder, Pace& pace,
                   const JobSegment& job_segment) {
  const Case& setup = plan.setup();
  const Checkpoints& checkpoints = setup.output.checkpoints;
  const SpeedWatch watch(setup);
  Progress progress(simulation.step(), plan.last_step(), setup.time_step);
  while (simulation.step() < plan.last_step()) {
    const Step first = simulation.step();
    const Stopwatch batch;
    simulation.advance(
        std::min({recorder.next_due(), watch.next_look(first), first + pace.longest_batch()}));
    if (auto outrun = watch.look(simulation)) return std::move(*outrun);
    const Step step = simulation.step();
    pace.agree(step - first, batch.seconds());
    job_segment.reached(step);
    const dem::ParticleSolver* grains = simulation.particles();
    progress.update(step, {grains != nullptr ? grains->count() : 0, setup.cells()});
    recorder.write_what_is_due();
    if (step == plan.last_step()) break;

    const bool stop = !pace.reason_to_stop().empty();
    if (stop || pace.checkpoint_due() || checkpoints.cadence.due(step, plan.last_step())) {
      stop ? recorder.stop(checkpoints.keep) : recorder.write_checkpoint(checkpoints.keep);
      pace.note_checkpoint();
    }
    if (stop) return RunStatus::stopped;
  }
  // The second of the usual two is only a spare. More are kept for other cases to start from.
  if (checkpoints.enabled || plan.resumes())
    recorder.write_checkpoint(checkpoints.keep > 2 ? checkpoints.keep : 1);
  return RunStatus::finished;
}

void conclude(const Summary& summary, const RunPlan& plan, const Pace& pace) {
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
  if (!summary.condition_met.empty()) {
    inform("Ended at {:.6g} s, with {}", summary.time, summary.condition_met);
  }
  if (summary.status == RunStatus::stopped) {
    throw Error(ExitCode::stopped,
                "Stopped by {} at step {} of {}, with a checkpoint in {}; run again with --resume",
                pace.reason_to_stop(), summary.steps, plan.last_step(), folder);
  }
  inform("Finished in {:.3g} s, at {} a second. Results are in {}", summary.wall_seconds,
         speed_of(summary), folder);
}

/// Says that the run starts again, or ends it if the case cannot have the higher speed.
RunPlan::Beginning speed_up(const RunPlan& plan, const Outrun& outrun, Recorder& recorder) {
  try {
    RunPlan::Beginning beginning = plan.at_speed(outrun.speed);
    inform("Starting again with a fluid.speed of {:g} m/s: {}", outrun.speed, outrun.cause);
    for (const std::string& warning : beginning.setup.warnings) {
      if (std::ranges::count(plan.setup().warnings, warning) == 0) warn(warning);
    }
    return beginning;
  } catch (const Error& error) {
    if (error.code() != ExitCode::bad_input) throw;
    recorder.finish(RunStatus::unstable);
    throw Error(ExitCode::unstable, "{}, and the run cannot start again with {:g} m/s: {}",
                outrun.cause, outrun.speed, error.what());
  }
}

/// Returns what to start again with, if the flow outran its step.
std::optional<RunPlan::Beginning> attempt(RunPlan& plan, const JobSegment& job_segment) {
  const Ranks& ranks = plan.ranks();
  const RunOptions& options = plan.options();
  const Case& setup = plan.setup();
  Machine machine(ranks, job_segment.device, setup.execution);
  announce(plan, machine);
  // A fill can still turn out to be bad input, so nothing is written before this.
  Simulation simulation(setup, machine, plan.start());
  if (options.resume && !plan.starts_again())
    on_first_rank(ranks, [&] { announce_resume(plan, simulation.step()); });

  Recorder recorder(plan, machine, simulation, job_segment.since_start, job_segment.ceilings);
  Pace pace(ranks, job_segment.since_start, options.max_wall,
            setup.output.checkpoints.wall_seconds);
  Ending ending;
  try {
    if (!plan.resumes()) recorder.write_what_is_due();
    ending = step_to_end(plan, simulation, recorder, pace, job_segment);
  } catch (const Error& error) {
    if (error.code() != ExitCode::unstable) throw;
    if (const auto outrun = SpeedWatch(setup).explain(simulation))
      return speed_up(plan, *outrun, recorder);
    recorder.finish(RunStatus::unstable);
    throw;
  }
  if (const auto* outrun = std::get_if<Outrun>(&ending)) return speed_up(plan, *outrun, recorder);
  conclude(recorder.finish(std::get<RunStatus>(ending)), plan, pace);
  return std::nullopt;
}

}  // namespace

void run(const Ranks& ranks, const RunOptions& options) {
  const Stopwatch since_start;
  std::optional<CaseFile> file;
  together(ranks, [&] { file.emplace(options.case_file, options.overrides); });
  RunPlan plan(ranks, options, *file);
  file.reset();
  const Case& setup = plan.setup();
  if (plan.already_finished()) {
    return inform("The run in {} has already finished", plan.folder().string());
  }
  for (const std::string& warning : setup.warnings) warn(warning);

  const std::unique_ptr<Device> device = open_device(ranks, options.backend);
  require_fit(setup, options.case_file, ranks, *device);
  on_first_rank(ranks,
                [&] { require_disk(disk_still_needed(plan), options.case_file, plan.folder()); });
  warn_if_taking_turns(ranks, *device);
  // Measured while the card is still empty.
  const Ceilings ceilings = setup.execution.record
                                ? measure_ceilings(*device, ranks_sharing(ranks, *device))
                                : Ceilings{};
  carry_out(plan, {*device, since_start, ceilings});
}

void carry_out(RunPlan& plan, const JobSegment& job_segment) {
  while (auto beginning = attempt(plan, job_segment)) plan.start_again(std::move(*beginning));
}

}  // namespace saltation
