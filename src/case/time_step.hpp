#pragma once

#include <string_view>

#include "case/case.hpp"

namespace saltation {

struct StepLimit {
  double step;  ///< Infinite without grains.
  std::string_view reason;

  void apply(double other, std::string_view why) {
    if (other < step) *this = {other, why};
  }
};

/// No point of the wall within the domain moves faster.
double surface_speed(const Wall& wall, const Case& simulation);

/// The least of any grain; infinite without grains.
double least_rayleigh_time(const Case& simulation);

/// The longest step that resolves every contact to be expected, where no grain's surface starts
/// faster than `initial_speed`. It does not depend on how long the run is or on what it writes.
StepLimit step_limit(const Case& simulation, double initial_speed);

/// Down to 1, 2, 2.5, 4, 5 or 8 times a power of ten; to two digits if that would lose over a
/// fifth.
double rounded_down(double step);

/// The first step at or after `time`, and the last at or before it, rounding errors aside.
Step step_from(double time, double time_step);
Step step_until(double time, double time_step);

}  // namespace saltation
