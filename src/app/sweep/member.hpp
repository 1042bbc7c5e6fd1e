#pragma once

#include <map>

#include "app/sweep/places.hpp"
#include "output/results/sweep_table.hpp"
#include "run/run.hpp"
#include "run/run_plan.hpp"

namespace saltation {

/// The folder under a sweep's that holds a folder for each member.
inline constexpr auto members_folder = "members";

/// Removes the files that a sweep and its members wrote into `folder`, and no others.
void clear_sweep(const std::filesystem::path& folder);

/// One variant of a sweep's case, as a run of one rank. Any thread may have one.
class Member {
 public:
  /// Refuses what `run` would refuse. `options` are those of all members, with the sweep's folder.
  Member(const Sweep& sweep, std::size_t index, RunOptions options);

  [[nodiscard]] const RunPlan& plan() const { return *plan_; }
  /// As earlier sweeps have left it.
  [[nodiscard]] MemberRow row() const;
  /// Goes on to the end, a stop or a failure, and tells `note` the share of its steps that are
  /// done.
  MemberRow run(Device& device, const std::function<void(double)>& note);

 private:
  [[nodiscard]] MemberRow row(MemberStatus status, const std::string& error = {}) const;

  const Sweep& sweep_;
  std::size_t index_;
  Stopwatch since_start_;
  Ranks alone_{MPI_COMM_SELF};
  RunOptions options_;
  std::optional<RunPlan> plan_;
  std::vector<Measure> measures_;
};

/// What is known of a sweep's members before any of them runs.
struct Survey {
  std::vector<MemberRow> rows;
  Demand demand;  ///< Of those that are left to run.
  /// By folder, the measures of the case for the finished members whose summaries have others.
  std::map<std::filesystem::path, std::vector<Measure>> new_measures;
};

/// Checks every member, and throws one Error with all that is wrong. Changes no result.
Survey survey(const Sweep& sweep, const RunOptions& options, const Device& device);

}  // namespace saltation
