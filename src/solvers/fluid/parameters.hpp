#pragma once

#include <array>

#include "kernels/fluid/collide.hpp"
#include "kernels/heat/warmth.hpp"
#include "solvers/grid/mixing.hpp"

namespace saltation {

// The fluid of a case, in lattice units.

Model model_of(const GridSystem& system);
Relaxation relaxation_of(const GridSystem& system);
Forcing forcing_of(const GridSystem& system, const Warmth& warmth);
Sponge sponge_of(const GridSystem& system);

/// The faces of which some part has this rule.
std::array<bool, 6> faces_with(FlowRule rule, const Grid& grid);

}  // namespace saltation
