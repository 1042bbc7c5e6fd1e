#pragma once

#include <span>

#include "solvers/frame.hpp"

namespace saltation {

/// The size that a share of the mass is finer than; NaN without any. Each fraction is spread evenly
/// over the sizes that give it its mean and its deviation, which is exact for a single size.
double size_passing(std::span<const SieveFraction> fractions, double share);

}  // namespace saltation
