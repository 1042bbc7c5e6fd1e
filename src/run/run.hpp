#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "base/stopwatch.hpp"
#include "device/card_record.hpp"
#include "parallel/machine.hpp"

namespace saltation {

struct RunOptions {
  std::filesystem::path case_file;
  std::vector<std::string> overrides;
  std::filesystem::path output;  ///< Empty for output/NAME.
  BackendChoice backend = BackendChoice::automatic;
  bool overwrite = false;
  bool resume = false;
  bool writes = true;  ///< Else the run has no folder, and can neither resume nor be resumed.
  std::optional<double> max_wall;                       ///< In seconds.
  ScheduleChoice schedule = ScheduleChoice::automatic;  ///< For a case that leaves it open.
};

/// Throws an Error with ExitCode::stopped if it leaves the run to be resumed.
void run(const Ranks& ranks, const RunOptions& options);

class RunPlan;

/// Refuses a run that will not fit, and measures the card while that is still empty. Collective.
Ceilings ready_device(const RunPlan& plan, Device& device);

/// What a run is given besides its plan.
struct JobSegment {
  Device& device;
  const Stopwatch& since_start;
  Ceilings ceilings{};
  /// Is told the step after each batch.
  std::function<void(Step)> reached = [](Step) {};
};

/// The part of `run` that sets up, steps and writes. It may give the plan a higher `fluid.speed`.
void carry_out(RunPlan& plan, const JobSegment& job_segment);

}  // namespace saltation
