#pragma once

#include "kernels/core/exact_sums.hpp"

namespace saltation::dem {

/// What each servo feels between two of its updates.
struct ServoSums {
  enum Sum { force, resistance, sums };

  static constexpr int longest_interval = 16;  ///< In steps.

  ExactSums exact_sums;

  /// A wall that moves at the missing force over the sum of `resistance` makes good at most half of
  /// it in an interval, whatever is behind the grains that it touches.
  SALTATION_HD void add(Index servo, Index item, float push, float stiffness, float damping) const {
    const int first = static_cast<int>(servo) * sums;
    exact_sums.add(first + force, item, push);
    exact_sums.add(first + resistance, item,
                   2 * std::fma(float{longest_interval}, stiffness, damping));
  }
};

}  // namespace saltation::dem
