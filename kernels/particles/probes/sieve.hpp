#pragma once

#include "kernels/core/exact_sums.hpp"
#include "kernels/particles/probes/selection.hpp"
#include "kernels/particles/state/sinks.hpp"
#include "kernels/particles/state/size_classes.hpp"

namespace saltation::dem {

/// The sums behind some sieve curves.
struct SieveSums {
  /// For each curve and class. The sizes are weighted by mass, and are over the largest.
  enum Sum { count, mass, size, size_squared, sums };

  SizeClasses sizes;
  ExactSums exact_sums;

  /// `weight` is how often the grain counts.
  SALTATION_HD void add(std::uint64_t curve, const Selection& selection, Index i, Step step,
                        float weight) const {
    if (weight == 0) return;
    const Grains& grains = selection.grains;
    const int first = static_cast<int>(curve * sizes.count + sizes.of(grains, i, step)) * sums;
    const double own = weight * selection.mass(i, step);
    const double diameter = 2.0 * sizes.radius(grains, i, step) / largest_diameter;
    exact_sums.add(first + count, i, weight);
    exact_sums.add(first + mass, i, own);
    exact_sums.add(first + size, i, own * diameter);
    exact_sums.add(first + size_squared, i, own * diameter * diameter);
  }
};

/// Weighs the grains by their size class: those that sinks have taken and CollectResidences has yet
/// to count, or those that are `held` in the run.
struct SieveGrains {
  static constexpr auto name = "output.sieve";

  Selection selection;
  SieveSums sieve;  ///< With a curve for each sink, or with one.
  bool held;

  SALTATION_HD void operator()(Index i, Step step) const {
    const Grains& grains = selection.grains;
    const Tag tag = grains.tag(i, step);
    if (tag.any(Tag::ghost) || tag.live() != held) return;
    const std::uint64_t sink = held ? 0 : bits_as<OutflowRecord>(grains.compensation[i]).sink;
    if (sink != no_index) sieve.add(sink, selection, i, step, 1);
  }
};

}  // namespace saltation::dem
