#include "app/run.hpp"

#include <fmt/core.h>
#include <sys/resource.h>

#include "app/fit.hpp"
#include "base/log.hpp"
#include "base/stopwatch.hpp"
#include "case/load.hpp"
#include "output/output_folder.hpp"
#include "output/performance_log.hpp"
#include "output/progress.hpp"
#include "output/series.hpp"
#include "output/snapshots.hpp"
#include "output/summary.hpp"
#include "output/together.hpp"
#include "solvers/particles/wall_motion.hpp"
#include "solvers/simulation.hpp"

namespace saltation {
namespace {

std::int64_t peak_host_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return std::int64_t{usage.ru_maxrss} * 1024;
}

std::string_view transport_name(const Machine& machine) {
  return machine.transport ? machine.transport->name() : "none";
}

/// A simulation, and all the files that it writes.
class Run {
 public:
  Run(const Case& setup, Machine& machine, Simulation& simulation, const OutputFolder& folder)
      : setup_(setup),
        machine_(machine),
        simulation_(simulation),
        folder_(folder),
        writer_(machine.ranks),
        snapshots_(writer_, folder.path()),
        performance_(writer_, folder.path()) {}

  void step_to_end() {
    const Output& output = setup_.output;
    Progress progress(simulation_.step(), setup_.steps, setup_.time_step);
    for (write_what_is_due(); simulation_.step() < setup_.steps; write_what_is_due()) {
      const Step step = simulation_.step();
      simulation_.advance(std::min({setup_.steps, output.series.next(step, setup_.steps),
                                    output.snapshots.next(step, setup_.steps)}));
      progress.update(simulation_.step(), simulation_.particles().count());
    }
  }

  Summary finish(RunStatus status, const Stopwatch& since_start) {
    Summary summary = summarize(status);
    if (setup_.execution.record) {
      performance_.add(machine_.launcher.take_records());
      performance_.finish();
    }
    writer_.wait();
    summary.output_wait_seconds = writer_.waited_seconds();
    summary.wall_seconds = since_start.seconds();
    summary.peak_host_bytes = machine_.ranks.max(peak_host_bytes());
    folder_.write("summary.json", to_json(summary));
    return summary;
  }

 private:
  void write_what_is_due() {
    const Step step = simulation_.step();
    if (setup_.output.series.due(step, setup_.steps)) {
      const Readings row = simulation_.readings();
      if (!series_) series_.emplace(machine_.ranks, folder_.path(), row.columns);
      series_->add(row.values);
    }
    if (setup_.output.snapshots.due(step, setup_.steps)) {
      snapshots_.release_frame();
      snapshots_.write(step, simulation_.time(), simulation_.frame(),
                       machine_.ranks.is_first() ? draw_walls(setup_, step) : WallFrame{});
    }
    if (setup_.execution.record && step >= recorded_until_ + Step{4} * ring_steps) {
      performance_.add(machine_.launcher.take_records());
      recorded_until_ = step;
    }
  }

  Summary summarize(RunStatus status) {
    const DeviceInfo& device = machine_.device.info();
    Summary summary{.name = setup_.name,
                    .status = status,
                    .steps = simulation_.step(),
                    .time = simulation_.time(),
                    .time_step = setup_.time_step,
                    .particles = simulation_.particles().count_now(),
                    .ranks = machine_.ranks.size(),
                    .threads = device.threads,
                    .backend = device.gpu ? "cuda" : "cpu",
                    .device = device.name,
                    .transport = std::string(transport_name(machine_)),
                    .schedule = std::string(name_of(simulation_.schedule())),
                    .rebuilds = simulation_.particles().rebuilds(),
                    .stepping_seconds = machine_.ranks.max(simulation_.stepping_seconds())};
    for (const Group& group : setup_.groups) summary.groups.push_back(group.name);
    if (status != RunStatus::unstable) summary.state_hash = simulation_.state_hash();
    if (summary.stepping_seconds > 0) {
      summary.particle_steps_per_second = simulation_.particle_steps() / summary.stepping_seconds;
    }
    summary.peak_device_bytes =
        machine_.ranks.max(static_cast<std::int64_t>(machine_.device.peak_bytes()));
    return summary;
  }

  const Case& setup_;
  Machine& machine_;
  Simulation& simulation_;
  const OutputFolder& folder_;
  Writer writer_;
  Snapshots snapshots_;
  PerformanceLog performance_;
  std::optional<Series> series_;
  Step recorded_until_ = 0;
};

void announce(const Case& setup, const Machine& machine) {
  const DeviceInfo& device = machine.device.info();
  inform(fmt::format("{}: {} particles, {} steps of {:.3g} s", setup.name, setup.particles(),
                     setup.steps, setup.time_step));
  inform(fmt::format("{} rank{} on {}{}; halo transport: {}", machine.ranks.size(),
                     machine.ranks.size() == 1 ? "" : "s", device.name,
                     device.gpu ? "" : fmt::format(", threads for each: {}", device.threads),
                     transport_name(machine)));
}

}  // namespace

void run(const Ranks& ranks, const RunOptions& options) {
  const Stopwatch since_start;
  Case setup;
  together(ranks, [&] { setup = load_case(options.case_file, options.overrides); });
  const auto path =
      options.output.empty() ? "output" / std::filesystem::path(setup.name) : options.output;
  OutputFolder::check(ranks, path, options.overwrite);
  for (const std::string& warning : setup.warnings) warn(warning);

  const std::unique_ptr<Device> device = open_device(ranks, options.backend);
  require_fit(setup, options.case_file, ranks, *device);
  Machine machine(ranks, *device, setup.execution);
  announce(setup, machine);
  // A fill can still turn out to be bad input, so nothing is written before this.
  Simulation simulation(setup, machine);

  const OutputFolder folder(ranks, path, options.overwrite);
  folder.write("resolved.yaml", setup.resolved_yaml);
  Run run(setup, machine, simulation, folder);
  try {
    run.step_to_end();
  } catch (const Error& error) {
    if (error.code() == ExitCode::unstable) run.finish(RunStatus::unstable, since_start);
    throw;
  }
  const Summary summary = run.finish(RunStatus::finished, since_start);
  inform(fmt::format("Finished in {:.3g} s, at {:.3g} particle-steps a second. Results are in {}",
                     summary.wall_seconds, summary.particle_steps_per_second, path.string()));
}

}  // namespace saltation
