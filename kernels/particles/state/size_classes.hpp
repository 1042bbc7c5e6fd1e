#pragma once

#include "kernels/core/powers.hpp"
#include "kernels/particles/state/grains.hpp"

namespace saltation::dem {

/// Sieves that widen by a fixed ratio. Number 0 has an opening of a millimetre.
struct SieveSeries {
  float per_radius;  ///< One over the radius that just passes that.
  float per_doubling;

  /// The finest that a sphere passes, but for rounding.
  [[nodiscard]] SALTATION_HD int passed_by(float radius) const {
    return static_cast<int>(
        std::ceil(std::fma(per_doubling, log_two(radius * per_radius), -1e-4F)));
  }

  /// In metres.
  [[nodiscard]] double opening(int number) const {
    const int steps = static_cast<int>(per_doubling);
    const int rest = (number % steps + steps) % steps;
    return std::ldexp(rest == 0 ? 1e-3 : 1e-3 * power(2, 1.0 * rest / steps),
                      (number - rest) / steps);
  }
};

/// The size classes of one group, among those of all groups.
struct GroupClasses {
  int finest, coarsest;  ///< Sieves.
  Index first;
  float real_size;  ///< Of the grains that a coarse one stands for, over its own.

  [[nodiscard]] SALTATION_HD Index of(int sieve) const {
    return first + static_cast<Index>(clamped(sieve, finest, coarsest) - finest);
  }
};

/// Sorts grains by their group, and then by the sieve that their sphere of equal volume passes.
struct SizeClasses {
  SieveSeries sieves;
  const GroupClasses* groups;
  Index count;

  [[nodiscard]] SALTATION_HD Index of(const Grains& grains, Index i, Step step) const {
    return groups[grains.identity[i].group].of(sieves.passed_by(radius(grains, i, step)));
  }
  [[nodiscard]] SALTATION_HD float radius(const Grains& grains, Index i, Step step) const {
    return groups[grains.identity[i].group].real_size * grains.size(i, step);
  }
};

}  // namespace saltation::dem
