#pragma once

#include "case/case.hpp"
#include "solvers/frame.hpp"

namespace saltation {

/// How far a servo has taken its wall, and how fast it is going, in SI units.
struct Stroke {
  double distance = 0, speed = 0;
};

/// How far a wall's motions have taken it, in SI units.
struct Placement {
  Placement(const Wall& wall, double time, Stroke stroke = {});

  Vec3d rest_pivot;  ///< The origin of its own rotation, else of the world.
  Vec3d shift;
  std::array<Vec3d, 3> axes;
  Vec3d velocity, spin;
  Vec3d belt;        ///< The velocity of its surface besides.
  Vec3d pressing{};  ///< The direction of its servo.

  [[nodiscard]] Vec3d moved(Vec3d point) const;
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
