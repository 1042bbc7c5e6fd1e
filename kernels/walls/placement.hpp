#pragma once

// From the motions of a wall to its pose. The host does this for prescribed walls, and the device
// for those that the grains drive.

#include <array>

#include "kernels/walls/course.hpp"
#include "kernels/walls/walls.hpp"

namespace saltation {

/// What one of a wall's motions has done by some time, and is doing then, in SI units.
struct Move {
  Vec3d origin{}, axis{};
  SineCosine angle{0, 1};
  Vec3d travel{}, velocity{}, spin{}, belt{};
  Vec3d direction{};       ///< Of its servo, slide or hinge.
  Index drive = no_index;  ///< Of one that the loads decide.
  Joint joint{};
  bool at_work = false;
  bool is_first = false;     ///< Of those of one wall, which another may follow.
  bool rides = false;        ///< Whether its origin has gone along with that wall's earlier moves.
  double low = 0, high = 0;  ///< The stops of its joint.

  /// With what its drive has done.
  [[nodiscard]] SALTATION_HD Move with(Course course) const {
    Move driven = *this;
    if (joint == Joint::loose) {
      const double sine = length(course.turn.v);
      const double cosine = course.turn.w;
      if (sine > 0) driven.axis = course.turn.v / sine;
      driven.angle = {2 * sine * cosine, 1 - 2 * sine * sine};
      driven.travel = course.travel;
      driven.velocity = course.velocity;
      driven.spin = course.spin;
      return driven;
    }
    course.stop_within(low, high);
    if (joint == Joint::hinge) {
      driven.angle = sine_cosine(course.distance);
      driven.spin = course.speed * axis;
    } else {
      driven.travel += course.distance * direction;
      driven.velocity += course.speed * direction;
    }
    return driven;
  }
  [[nodiscard]] SALTATION_HD Vec3d turned(Vec3d arm) const {
    const auto [sine, cosine] = angle;
    return cosine * arm + sine * cross(axis, arm) + (1 - cosine) * dot(axis, arm) * axis;
  }
  /// Exactly `travel` for the origin.
  [[nodiscard]] SALTATION_HD Vec3d shift_of(Vec3d point) const {
    return (turned(point - origin) - (point - origin)) + travel;
  }
};

/// Where moves, one after another, have taken a wall, in SI units.
struct RigidMotion {
  Vec3d rest_pivot;  ///< The origin of its own rotation, else of the world.
  Vec3d started;     ///< Where that was at time 0.
  std::array<Vec3d, 3> axes;
  Vec3d gone{};  ///< Since then.
  Vec3d velocity{}, spin{};
  Vec3d belt{};            ///< The velocity of its surface besides.
  Vec3d direction{};       ///< Of the servo, slide or hinge that is at work.
  Vec3d hinge{};           ///< A point of that hinge.
  Index drive = no_index;  ///< The one at work.

  SALTATION_HD void add(const Move& move) {
    const Vec3d arm = move.turned(started + gone - move.origin);
    gone += move.shift_of(started + gone);
    velocity = move.turned(velocity) + cross(move.spin, arm) + move.velocity;
    spin = move.turned(spin) + move.spin;
    belt = move.turned(belt + move.belt);
    direction = move.at_work ? move.direction : move.turned(direction);
    hinge = move.at_work ? move.origin + move.travel : hinge + move.shift_of(hinge);
    if (move.at_work) drive = move.drive;
    for (Vec3d& unit : axes) unit = move.turned(unit);
  }

  /// Adds some moves in turn. `course_of` gives that of a drive.
  template <class CourseOf>
  SALTATION_HD void add(const Move* moves, Index count, CourseOf course_of) {
    RigidMotion base = *this;
    SALTATION_UNROLL(1)
    for (const Move* own = moves; own < moves + count; ++own) {
      Move move = own->drive == no_index ? *own : own->with(course_of(own->drive));
      if (move.is_first) base = *this;
      if (move.rides) move.origin = moved(base.unmoved(move.origin));
      add(move);
    }
  }

  [[nodiscard]] SALTATION_HD Vec3d shift() const { return (started - rest_pivot) + gone; }
  [[nodiscard]] SALTATION_HD Vec3d moved(Vec3d point) const {
    const Vec3d arm = point - rest_pivot;
    return rest_pivot + shift() + (arm.x * axes[0] + arm.y * axes[1] + arm.z * axes[2]);
  }
  [[nodiscard]] SALTATION_HD Vec3d unmoved(Vec3d point) const {
    const Vec3d arm = point - (started + gone);
    return rest_pivot + Vec3d{dot(axes[0], arm), dot(axes[1], arm), dot(axes[2], arm)};
  }
  [[nodiscard]] SALTATION_HD Vec3d velocity_at(Vec3d point) const {
    return velocity + cross(spin, point - (started + gone));
  }
};

/// Along a periodic axis grains feel one period of a wall, repeated. That is the domain for a wall
/// that stays in place, and it travels with one that does not.
struct PeriodicWindow {
  Vec3d anchor{};  ///< A point of the shape, as it is written, that its own rotation leaves be.
  Vec3d home{};    ///< Where that is when the window is the domain.
  Vec3<bool> along{};

  [[nodiscard]] SALTATION_HD bool travels() const { return along.x || along.y || along.z; }
  /// Where the window is, against the domain.
  [[nodiscard]] SALTATION_HD Vec3d shift(const RigidMotion& now) const {
    const Vec3d gone = now.moved(anchor) - home;
    return {along.x ? gone.x : 0, along.y ? gone.y : 0, along.z ? gone.z : 0};
  }
};

/// Puts the motion of one wall into a solver's units.
struct Poser {
  Vec3d origin;
  double metres, seconds, kilograms;
  Vec3l period;
  PeriodicWindow window;
  Vec3d torque_about;
  bool about_pivot;  ///< Whether torques are taken about that instead.

  SALTATION_HD void place(Pose& pose, const RigidMotion& now) const {
    pose.x_axis = now.axes[0];
    pose.y_axis = now.axes[1];
    pose.z_axis = now.axes[2];
    pose.pivot = (now.rest_pivot + now.shift() - origin) / metres;
    pose.torque_about = about_pivot ? pose.pivot : torque_about;
    pose.velocity = (seconds / metres * now.velocity).as<float>();
    pose.spin = (seconds * now.spin).as<float>();
    pose.belt = (seconds / metres * now.belt).as<float>();
    pose.pressing = now.direction.as<float>();
    if (!window.travels()) return;
    const Vec3l corner = nearest(window.shift(now) / metres);
    pose.window = corner;
    pose.wrapped_window = {corner.x % period.x, corner.y % period.y, corner.z % period.z};
  }
};

}  // namespace saltation
