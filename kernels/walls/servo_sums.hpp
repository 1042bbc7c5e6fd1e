#pragma once

#include "kernels/measure/tally.hpp"

namespace saltation {

/// What each servo feels between two of its turns.
struct ServoSums {
  enum Sum { force, resistance, sums };

  static constexpr int longest_turn = 16;  ///< In steps.

  Tally tally;

  /// A wall that moves at the missing force over the sum of `resistance` makes good at most half of
  /// it in a turn, whatever is behind the grains that it touches.
  SALTATION_HD void add(Index servo, Index item, float push, float stiffness, float damping) const {
    const int first = static_cast<int>(servo) * sums;
    tally.add(first + force, item, push);
    tally.add(first + resistance, item, 2 * std::fma(float{longest_turn}, stiffness, damping));
  }
};

}  // namespace saltation
