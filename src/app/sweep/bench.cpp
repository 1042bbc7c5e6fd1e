#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <future>
#include <iostream>
#include <string>
#include <vector>

#include "app/bench/benchmarks.hpp"
#include "app/commands.hpp"
#include "app/sweep/places.hpp"
#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "device/launcher.hpp"
#include "output/profile/chrome_trace.hpp"
#include "solvers/simulation.hpp"

namespace saltation {
namespace {

/// When each of the first steps of some members was on the device, by the device's own clock.
class Timeline {
 public:
  /// The launcher must have recorded `steps`, and those are at most `ring_steps`.
  void add_member(const Launcher& launcher, Step steps) {
    std::vector<Stamp> whole(steps, {UINT64_MAX, 0});
    std::vector<Stamp> task(steps);
    for (int ring = 0; ring < Launcher::rings; ++ring) {
      launcher.device().fetch(task.data(), launcher.ring(ring), steps * sizeof(Stamp),
                              StreamRole::main);
      for (Step step = 0; step < steps; ++step) {
        if (task[step].end == 0) continue;
        whole[step] = {std::min(whole[step].start, task[step].start),
                       std::max(whole[step].end, task[step].end)};
      }
    }
    for (Step step = 0; step < steps; ++step) {
      if (whole[step].end > 0) spans_.push_back({whole[step], members_, step});
    }
    std::ranges::sort(spans_, {}, [](const Span& span) { return span.time.start; });
    ++members_;
  }

  /// The mean count of members that have a step on the device, while any has.
  [[nodiscard]] double overlap() const {
    std::uint64_t summed = 0;
    std::uint64_t covered = 0;
    std::uint64_t reached = 0;
    for (const Span& span : spans_) {
      const auto [start, end] = span.time;
      summed += end - start;
      covered += std::max(end, reached) - std::max(start, reached);
      reached = std::max(end, reached);
    }
    return covered > 0 ? static_cast<double>(summed) / static_cast<double>(covered) : 0;
  }

  /// For Perfetto, with a track for each member.
  [[nodiscard]] std::string trace() const {
    ChromeTrace trace;
    trace.name_process(1, "sweep");
    for (const auto& [time, member, step] : spans_) {
      const ChromeTrace::Track track{1, member + 1};
      trace.name_track(track, fmt::format("member {}", member));
      trace.add_slice(track, "step", "step",
                      static_cast<double>(time.start - spans_.front().time.start),
                      static_cast<double>(time.end - time.start), {{"step", step}});
    }
    return trace.text();
  }

 private:
  struct Span {
    Stamp time;
    int member;
    Step step;
  };

  std::vector<Span> spans_;  ///< In order of their starts.
  int members_ = 0;
};

using Json = nlohmann::ordered_json;
using Cases = std::vector<Case>;
using Hashes = std::vector<std::string>;

/// A member as a sweep runs it, but for its files.
struct Drum {
  Drum(const Case& setup, Device& device)
      : setup(setup), machine(alone, device, setup.execution), simulation(setup, machine) {}

  /// Returns the hash.
  std::string run_to(Step end) {
    step_to(simulation, setup, end);
    return simulation.state_hash();
  }

  const Case& setup;
  Ranks alone{MPI_COMM_SELF};
  Machine machine;
  Simulation simulation;
};

/// The frictions of configs/examples/friction-sweep.yaml, and then the same with the next seed.
Cases load_drums(int count, const BenchOptions& options, ScheduleChoice schedule) {
  Cases cases;
  for (int k = 0; k < count; ++k) {
    const std::array rolling{0.0, 0.05, 0.1, 0.2};
    const Benchmark drum{"drum",
                         "drum.yaml",
                         {fmt::format("contacts.pairs.0.friction=0.{}", 1 + k / 4 % 8),
                          fmt::format("contacts.pairs.0.rolling_friction={}", rolling.at(k % 4)),
                          fmt::format("seed={}", 1 + k / 32)}};
    Execution& execution = cases.emplace_back(drum.load(options.overrides)).execution;
    execution.transport = TransportChoice::automatic;
    if (execution.schedule == ScheduleChoice::automatic) execution.schedule = schedule;
  }
  return cases;
}

std::vector<int> counts_of(const BenchOptions& options, const DeviceInfo& device) {
  std::vector<int> counts;
  for (const std::string& name : options.names) {
    const double count = parse_number(name).value_or(0);
    if (count < 1 || count > most_places || count != std::floor(count)) {
      refuse_input("--sweep takes counts of members from 1 to {}, and {} is none", most_places,
                   in_quotes(name));
    }
    counts.push_back(static_cast<int>(count));
  }
  const int most = device.gpu ? 64 : device.threads;
  for (int count = 1; options.names.empty() && count <= most; count *= 2) counts.push_back(count);
  std::ranges::sort(counts);
  return counts;
}

void on_each(const Places& places, const std::function<void(std::size_t)>& work) {
  std::vector<std::future<void>> threads;
  threads.reserve(places.size());
  for (std::size_t k = 0; k < places.size(); ++k) {
    threads.push_back(std::async(std::launch::async, [&, k] {
      places[k]->finish(StreamRole::main);
      work(k);
    }));
  }
  for (std::future<void>& thread : threads) thread.get();
}

Places places_for(const Cases& cases, const Ranks& ranks, Device& device) {
  return open_places(ranks, device, {.members = std::ssize(cases)}, static_cast<int>(cases.size()));
}

struct Serial {
  Hashes hashes;
  std::vector<double> ends;  ///< In seconds from the start of the first.
};

Serial one_by_one(const Cases& cases, Device& device) {
  Serial all;
  const Stopwatch stopwatch;
  for (const Case& setup : cases) {
    all.hashes.push_back(Drum(setup, device).run_to(setup.steps));
    all.ends.push_back(stopwatch.seconds());
  }
  return all;
}

Hashes at_once(const Cases& cases, const Ranks& ranks, Device& device) {
  const Places places = places_for(cases, ranks, device);
  Hashes hashes(cases.size());
  on_each(places,
          [&](std::size_t k) { hashes[k] = Drum(cases[k], *places[k]).run_to(cases[k].steps); });
  return hashes;
}

ScheduleChoice best_schedule(const BenchOptions& options, Device& device) {
  using enum ScheduleChoice;
  if (!device.info().gpu) return streams;
  const auto seconds = [&](ScheduleChoice schedule) {
    const Case setup = load_drums(2, options, schedule).back();
    // The first steps load the kernels.
    Drum(setup, device).run_to(std::min<Step>(setup.steps, 256));
    const Stopwatch stopwatch;
    Drum(setup, device).run_to(setup.steps);
    return std::pair(stopwatch.seconds(), schedule);
  };
  return std::min({seconds(automatic), seconds(cooperative), seconds(graph), seconds(streams)})
      .second;
}

Timeline timeline_of(Cases cases, const Ranks& ranks, Device& device) {
  const Places places = places_for(cases, ranks, device);
  const Step steps = std::min<Step>(cases.front().steps, ring_steps);
  std::vector<std::optional<Drum>> drums(cases.size());
  for (Case& setup : cases) setup.execution.record = true;
  on_each(places, [&](std::size_t k) { drums[k].emplace(cases[k], *places[k]); });
  on_each(places, [&](std::size_t k) { drums[k]->run_to(steps); });
  Timeline timeline;
  for (const auto& drum : drums) timeline.add_member(drum->machine.launcher, steps);
  return timeline;
}

}  // namespace

void bench_sweep(const Ranks& ranks, const BenchOptions& options,
                 const std::filesystem::path& trace) {
  if (ranks.size() > 1) {
    refuse_input("--sweep times one device; run it without mpirun");
  }
  if (!trace.empty()) check_trace_file(trace);
  const auto print = [&](const std::string& text) {
    if (!options.json) std::cout << text << '\n' << std::flush;
  };
  const std::unique_ptr<Device> device = open_device(ranks, options.backend);
  const std::vector<int> counts = counts_of(options, device->info());
  const ScheduleChoice best = best_schedule(options, *device);
  const Cases singles = load_drums(counts.back(), options, best);
  print(fmt::format("{}; drums of {} for {}; one after another with the schedule {}",
                    device->info().name, counted(singles[0].particles(), "sphere"),
                    counted(singles[0].steps, "step"), name_of(singles[0].execution.schedule)));
  print("members  in turn, s  at once, s  gain  particle-steps/s  overlap  hashes");

  Json rows = Json::array();
  const Serial alone = one_by_one(singles, *device);
  for (const int count : counts) {
    const double serial = alone.ends[count - 1];
    const Cases members =
        load_drums(count, options, schedule_among(count, {.items = singles[0].particles()}));
    const Stopwatch sharing;
    const bool same =
        std::ranges::equal(at_once(members, ranks, *device), std::span(alone.hashes).first(count));
    const double seconds = sharing.seconds();
    const double speed =
        static_cast<double>(count * members[0].particles() * members[0].steps) / seconds;
    const Timeline timeline = timeline_of(members, ranks, *device);
    if (!trace.empty() && count == counts.back()) write_trace_file(trace, timeline.trace());
    print(fmt::format("{:7}  {:10.3f}  {:10.3f}  {:4.1f}  {:16.3g}  {:7.1f}  {}", count, serial,
                      seconds, serial / seconds, speed, timeline.overlap(),
                      same ? "same" : "DIFFER"));
    rows.push_back({{"members", count},
                    {"seconds_in_turn", serial},
                    {"seconds_at_once", seconds},
                    {"particle_steps_per_second", speed},
                    {"overlap", timeline.overlap()},
                    {"same_hash", same}});
  }
  const Json report{{"device", device->info().name},
                    {"schedule_in_turn", name_of(singles[0].execution.schedule)},
                    {"sweeps", rows}};
  if (options.json) std::cout << report.dump(2) << '\n';
}

}  // namespace saltation
