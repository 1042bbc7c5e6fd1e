#pragma once

#include <filesystem>
#include <string>

#include "case/case.hpp"
#include "device/device.hpp"
#include "parallel/ranks.hpp"

namespace saltation {

/// Refuses, as bad input, a case that cannot fit into the ranks' memory. Collective.
void require_fit(const Case& setup, const std::filesystem::path& file, const Ranks& ranks,
                 const Device& device);

/// Warns if ranks share a GPU that runs one process at a time. Collective.
void warn_if_taking_turns(const Ranks& ranks, const Device& device);

/// How often something is written in a run of this many steps.
double count_due(const Cadence& cadence, Step steps);

/// Bytes of all that a run writes.
struct DiskEstimate {
  double least = 0;   ///< With the grains of step 0 alone; nothing if `stop_when` may end the run.
  double likely = 0;  ///< With all grains, and the most checkpoints that there are at one time.

  DiskEstimate& operator+=(DiskEstimate other) {
    least += other.least;
    likely += other.likely;
    return *this;
  }
};

/// Of what comes after the step `done`, if that is given.
DiskEstimate estimate_disk(const Case& setup, int ranks, std::optional<Step> done = {});

class RunPlan;

/// Less what the run has written already, and what it replaces.
DiskEstimate disk_still_needed(const RunPlan& plan);

/// Says that results of this size will not fit into `folder`, which need not exist; or is empty.
std::string disk_shortage(double bytes, const std::filesystem::path& case_file,
                          const std::filesystem::path& folder);

/// Refuses, as bad input, results that cannot fit, and warns of those that may not.
void require_disk(DiskEstimate needed, const std::filesystem::path& case_file,
                  const std::filesystem::path& folder);

}  // namespace saltation
