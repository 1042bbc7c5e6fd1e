#pragma once

#include <functional>

#include "case/case.hpp"
#include "kernels/walls/placement.hpp"

namespace saltation {

/// The velocity and the spin that a caller has given a wall, in place of its own motions.
struct Steering : Course {
  std::int32_t wall = 0;
  double began = 0, changed = 0;  ///< When it first did so, and last. The course is as of then.
  Vec3d origin{};                 ///< Where the wall's pivot was at first.
};

/// Gives the course of a drive at the time in question.
using CourseOf = std::function<Course(Index drive)>;

/// One for each of a wall's motions, without what drives add, and one for any steering of the wall
/// that it follows in the end.
std::vector<Move> moves_of(const Wall& wall, double time, const Steering* steering);
/// Before any of its motions.
RigidMotion start_of(const Wall& wall);

/// How far a wall's motions have taken it. Without their courses, drives have done nothing.
struct Placement : RigidMotion {
  Placement(const Wall& wall, double time, const CourseOf& course_of = {},
            const Steering* steering = nullptr);

  /// About the origin of its rotation, else about the one that it had in an earlier run.
  [[nodiscard]] WallPose pose() const { return {tracked_, travel_, axes}; }

 private:
  Vec3d tracked_, travel_;
};

/// How far a wall is along one of its hinges or slides on account of all else: an earlier run, and
/// its own motions before and after that one.
double joint_offset(const Wall& wall, const WallMotion& joint, double time,
                    const CourseOf& course_of);

/// Where the origin of the rotation of one of a wall's moves is.
Vec3d centre_of_rotation(const Wall& wall, const std::vector<Move>& moves, std::size_t nth,
                         const CourseOf& course_of);

/// Where a wall is and how it moves, in SI units. The velocity is that of its pivot.
struct WallState {
  Vec3d pivot, shift;
  std::array<Vec3d, 3> axes;
  Vec3d velocity, spin;
};

}  // namespace saltation
