#pragma once

#include <span>

#include "solvers/frame.hpp"

namespace saltation {

/// The grains of one size class. Their sizes are weighted by mass.
struct SieveFraction {
  GrainClass grains;
  std::int64_t count;
  double mass;
  double mean_size, deviation;
};

/// What has passed the plane or entered the sink of that name.
struct SieveCurve {
  std::string name;
  std::vector<SieveFraction> fractions;
};

/// The size that a share of the mass is finer than; NaN without any. Each fraction is spread evenly
/// over the sizes that give it its mean and its deviation, which is exact for a single size.
double size_passing(std::span<const SieveFraction> fractions, double share);

}  // namespace saltation
