#pragma once

// What can be told of free walls before a run.

#include "case/derived/time_step.hpp"

namespace saltation {

/// Whether a fluid sees a wall that a servo or its own freedom moves.
bool fluid_meets_driven_walls(const Case& setup);

/// How far a wall and those that follow it can matter from a point, or from an axis through that,
/// as they are written.
double reach_of(const Case& setup, std::size_t wall, Vec3d point, std::optional<Vec3d> axis = {});

/// The mass that a slide moves, or the moment about a hinge.
double inertia_on_joint(const Freedom& free, const Wall& wall);

/// The speed that weight and load alone can give a point of a free wall.
double expected_speed(const Freedom& free, const Wall& wall, const Case& setup);

/// The force with which its weight and load can press on grains.
double expected_force(const Freedom& free, const Wall& wall, const Case& setup);

/// The least mass that a grain can meet, at any point of it.
double least_mass(const Freedom& free, const Wall& wall);

/// The longest step that resolves the swinging of all free walls.
StepLimit free_wall_step(const Case& setup);

/// The most steps for which its acceleration may be taken as constant, from 1 to 64.
struct Intervals {
  double longest;
  double untouched;  ///< While no grain touches it, so that a whole layer may strike it unforeseen.
};
Intervals intervals_of(const Freedom& free, const Wall& wall, const Case& setup);

/// Calls `visit(free, wall)` for each freedom, with the wall whose own it is.
template <class Visit>
void each_freedom(const Case& setup, Visit visit) {
  for (const Wall& wall : setup.walls) {
    for (const WallMotion& motion : wall.motions) {
      if (motion.free && &setup.walls[motion.owner] == &wall) visit(*motion.free, wall);
    }
  }
}

}  // namespace saltation
