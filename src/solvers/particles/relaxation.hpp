#pragma once

#include "kernels/particles/seed.hpp"
#include "solvers/particles/grain_system.hpp"

namespace saltation {

/// Pushes filled grains apart until none overlaps anything, then gives them their velocities.
/// Throws a bad-input Error if they jam. Collective.
void relax(GrainSystem& system, const std::vector<Recipe>& recipes);

}  // namespace saltation
