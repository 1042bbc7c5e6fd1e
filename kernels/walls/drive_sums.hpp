#pragma once

#include "kernels/core/clock.hpp"
#include "kernels/core/long_sum.hpp"
#include "kernels/core/symmetric.hpp"

namespace saltation {

/// How the wall of a drive yields at one step, in a solver's units.
struct Mobility {
  Vec3d fulcrum;                     ///< A point of its hinge, or else its centre of mass.
  Symmetric<float> linear, angular;  ///< What a force and a torque about that accelerate it by.
  bool free;                         ///< A servo's wall does not yield.

  /// Of the wall and a grain of this mass that meet at a point.
  [[nodiscard]] SALTATION_HD float reduced_mass(float mass, Vec3d point, Vec3f normal) const {
    if (!free) return mass;
    const Vec3f lever = cross((point - fulcrum).as<float>(), normal);
    const float yields = dot(normal, linear * normal) + dot(lever, angular * lever);
    return mass * reciprocal(std::fma(mass, yields, 1.0F));
  }

  /// The acceleration of a point under a unit of force there, summed over three directions.
  [[nodiscard]] SALTATION_HD float at(Vec3f arm) const {
    return linear.trace() + (angular.trace() * dot(arm, arm) - dot(arm, angular * arm));
  }
};

/// What each drive feels between two of its updates.
struct DriveSums {
  /// Of a free wall: the impulses on it, and how fast its contacts would make it vibrate and stop.
  enum Sum { force = 0, torque = 3, vibration = 6, damping, sums };
  /// A servo has these in their place.
  enum ServoSum { push, resistance, servo_sums };

  static constexpr int servo_interval = 16;  ///< The longest, in steps.
  static constexpr Index most_copies = 16;

  std::int64_t* digits;
  Index drives;
  Index copies;  ///< A power of two. Where many threads add, they would queue for a single one.
  const Mobility* mobilities;  ///< A ring with a row for each step.

  [[nodiscard]] SALTATION_HD Index words() const { return drives * sums * LongSum::length; }
  [[nodiscard]] SALTATION_HD LongSum of(Index drive, int sum, Index item = 0) const {
    return LongSum::among(digits, ((item & (copies - 1)) * drives + drive) * sums + sum);
  }
  [[nodiscard]] SALTATION_HD const Mobility& mobility(Index drive, Step step) const {
    return mobilities[ring_row(step) * drives + drive];
  }

  /// A wall that moves at the missing force over the sum of `resistance` makes good at most half of
  /// it in an interval, whatever is behind the grains that it touches.
  SALTATION_HD void add_to_servo(Index drive, Index item, float pushed, float stiffness,
                                 float dashpot) const {
    of(drive, push, item).add(pushed);
    of(drive, resistance, item).add(2 * std::fma(float{servo_interval}, stiffness, dashpot));
  }

  /// The torque is about the fulcrum.
  SALTATION_HD void add_load(Index drive, Index item, Vec3f linear, Vec3f angular) const {
    SALTATION_UNROLL_FULLY
    for (int axis = 0; axis < 3; ++axis) {
      of(drive, force + axis, item).add(linear[axis]);
      of(drive, torque + axis, item).add(angular[axis]);
    }
  }

  /// The sum of a word over all copies, which it clears.
  [[nodiscard]] SALTATION_HD std::int64_t take(Index word) const {
    std::int64_t total = 0;
    SALTATION_UNROLL(16)
    for (Index copy = 0; copy < copies; ++copy) total += digits[copy * words() + word];
    for (Index copy = 0; copy < copies; ++copy) digits[copy * words() + word] = 0;
    return total;
  }
};

}  // namespace saltation
