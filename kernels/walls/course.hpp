#pragma once

// A drive is a motion that follows from the loads on a wall: a servo, or the freedom of a body.

#include "kernels/core/clock.hpp"
#include "kernels/core/elementary.hpp"
#include "kernels/core/symmetric.hpp"

namespace saltation {

/// How a drive lets its wall move. A `loose` body may move and turn in any way.
enum class Joint : std::uint8_t { servo, slide, hinge, loose };

/// A mass, and its moments of inertia about the body's centre.
struct Inertia {
  double mass;
  Symmetric<double> moments;

  /// Against a freedom that moves the centre by `along` and turns the body by `about`.
  [[nodiscard]] SALTATION_HD double against(Vec3d along, Vec3d about) const {
    return mass * dot(along, along) + dot(about, moments * about);
  }
};

/// About the direction of a vector, by its length.
SALTATION_HD Quaternion<double> turn_by(Vec3d rotation) {
  const double angle = length(rotation);
  if (angle == 0) return {};
  const auto [sine, cosine] = sine_cosine(angle / 2);
  return {cosine, sine / angle * rotation};
}

/// How far a drive has taken its wall at the step `since`, and how it goes on before `until`, in SI
/// units. Speeds are half a step behind, as those of grains are.
struct Course {
  Step since = 0, until = 1;
  double distance = 0, speed = 0, acceleration = 0;  ///< Along a direction, or about a hinge.
  Vec3d travel{}, velocity{}, linear{};              ///< The same three, of a loose body's centre.
  Quaternion<double> turn{};                         ///< And the same for its turning.
  Vec3d spin{}, angular{};
  double offset = 0;  ///< How far along its joint the wall was when it was let go.
  double pace = 0;    ///< No point of its walls is faster on its account.

  [[nodiscard]] SALTATION_HD double steps() const { return static_cast<double>(until - since); }

  /// The same course from a later step on, as leapfrog steps would reach it.
  [[nodiscard]] SALTATION_HD Course after(double steps, double time_step) const {
    const double seconds = steps * time_step;
    const double gained = seconds * (seconds + time_step) / 2;
    Course later = hastened(seconds);
    later.distance = distance + seconds * speed + gained * acceleration;
    later.travel += seconds * velocity + gained * linear;
    later.turn = turn_by(seconds * spin + gained * angular) * turn;
    return later;
  }
  [[nodiscard]] SALTATION_HD Course at(Step step, double time_step) const {
    return after(static_cast<double>(step - since), time_step);
  }

  /// In the same place, with the speeds that it will have some seconds later.
  [[nodiscard]] SALTATION_HD Course hastened(double seconds) const {
    Course later = *this;
    later.speed += seconds * acceleration;
    later.velocity += seconds * linear;
    later.spin += seconds * angular;
    return later;
  }
  /// At the speed that it has.
  [[nodiscard]] SALTATION_HD Course steady() const {
    Course same = *this;
    same.acceleration = 0;
    same.linear = same.angular = {};
    return same;
  }
  [[nodiscard]] SALTATION_HD Course at_rest() const {
    Course same = steady();
    same.speed = 0;
    same.velocity = same.spin = {};
    return same;
  }

  /// A stop takes all the speed of a wall that reaches it.
  SALTATION_HD void stop_within(double low, double high) {
    if (distance <= low - offset) speed = greater(speed, 0.0);
    if (distance >= high - offset) speed = lesser(speed, 0.0);
    distance = clamped(distance, low - offset, high - offset);
  }

  /// The furthest that a point of its walls lies from its place on another course, if none is more
  /// than `reach` from the hinge or the centre.
  [[nodiscard]] SALTATION_HD double gap_to(const Course& other, Joint joint, double reach) const {
    if (joint != Joint::loose)
      return (joint == Joint::hinge ? reach : 1) * std::fabs(distance - other.distance);
    return length(travel - other.travel) + 2 * reach * length((turn * other.turn.inverse()).v);
  }
  /// The same for the top speed within some seconds.
  [[nodiscard]] SALTATION_HD double top_speed(Joint joint, double reach, double seconds) const {
    if (joint != Joint::loose)
      return (joint == Joint::hinge ? reach : 1) *
             (std::fabs(speed) + seconds * std::fabs(acceleration));
    return length(velocity) + seconds * length(linear) +
           reach * (length(spin) + seconds * length(angular));
  }
};

}  // namespace saltation
