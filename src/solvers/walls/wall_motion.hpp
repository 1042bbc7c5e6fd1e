#pragma once

#include "case/case.hpp"
#include "kernels/walls/placement.hpp"
#include "solvers/frame.hpp"

namespace saltation {

/// Without the stroke of a servo.
Move move_of(const Wall& wall, const WallMotion& motion, double time);
/// Before any of its motions.
RigidMotion start_of(const Wall& wall);

/// How far a wall's motions have taken it.
struct Placement : RigidMotion {
  Placement(const Wall& wall, double time, Stroke stroke = {});

  /// About the origin of its rotation, else about the one that it had in an earlier run.
  [[nodiscard]] WallPose pose() const { return {tracked_, travel_, axes}; }

 private:
  Vec3d tracked_, travel_;
};

/// Where the origin of the rotation of one of a wall's motions is.
Vec3d centre_of_rotation(const Wall& wall, std::size_t motion, double time, Stroke stroke);

/// The walls that are active at a step, in their pose, as triangles to look at.
WallFrame draw_walls(const Case& setup, Step step);

}  // namespace saltation
