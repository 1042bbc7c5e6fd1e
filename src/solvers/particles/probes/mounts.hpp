#pragma once

#include "kernels/particles/probes/mount.hpp"
#include "solvers/particles/grain_system.hpp"

namespace saltation::dem {

/// Where the wall that a probe `follows`, if any, has carried it. `centre` is as it is written, in
/// the kernels' units.
Mount mount_of(const GrainSystem& system, std::optional<int> follows, Vec3d centre, Step step);

}  // namespace saltation::dem
