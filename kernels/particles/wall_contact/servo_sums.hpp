#pragma once

#include "kernels/core/long_sum.hpp"

namespace saltation::dem {

/// What each servo feels between two of its updates.
struct ServoSums {
  enum Sum { force, resistance, sums };

  static constexpr int longest_interval = 16;  ///< In steps.

  std::int64_t* digits;

  [[nodiscard]] SALTATION_HD LongSum of(Index servo, Sum sum) const {
    return LongSum::among(digits, servo * sums + sum);
  }

  /// A wall that moves at the missing force over the sum of `resistance` makes good at most half of
  /// it in an interval, whatever is behind the grains that it touches.
  SALTATION_HD void add(Index servo, float push, float stiffness, float damping) const {
    of(servo, force).add(push);
    of(servo, resistance).add(2 * std::fma(float{longest_interval}, stiffness, damping));
  }
};

}  // namespace saltation::dem
