#pragma once

#include "kernels/grid/block.hpp"
#include "solvers/particles/grain_system.hpp"

namespace saltation {

/// Cuts the domain on cell faces into a box for each rank, and makes the grains keep to those
/// boxes from their next rebuild on. Collective.
std::vector<CellBox> share_domain(GrainSystem& grains, Step step);

}  // namespace saltation
