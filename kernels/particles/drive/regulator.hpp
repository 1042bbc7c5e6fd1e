#pragma once

#include "kernels/walls/course.hpp"
#include "kernels/walls/drive_sums.hpp"

namespace saltation::dem {

/// What a drive is asked for at the end of a step, in SI units.
struct Setpoint {
  double force;  ///< Of a servo; or the load of a slide or a hinge.
  double depth;  ///< The least at which a servo's wall may meet that force.
  Vec3d load;    ///< On a loose body.
};

/// The state of one servo besides its course, in SI units.
struct Regulator {
  static constexpr double bias_steps = 1024;    ///< In which the bias grows by a lasting error.
  static constexpr double rising_steps = 4096;  ///< In which a deep bed takes up a load.
  static constexpr double memory_steps = 64;    ///< In which a lost contact is forgotten.

  /// What it has felt, as means over an interval.
  struct Feedback {
    double force, resistance;
  };

  double resistance = 0;  ///< The missing force for each unit of speed.
  double bias = 0;        ///< Makes up for what a bed that keeps moving takes away.
  double loaded = 0;      ///< Rises to 1 as it first takes up its load.
  bool adrift = false;    ///< Whether it was at work in the interval before, and met no grain.

  /// The speed after an interval of so many steps. To the grains the wall is a dashpot and a mass
  /// under a constant load, which can feed no oscillation of theirs. As the bias is bounded, the
  /// mean force is the one that is asked for. Returns how many steps that speed may last.
  SALTATION_HD Step regulate(double& speed, const Setpoint& wanted, double max_speed, Feedback felt,
                             double steps, double time_step) {
    const double error = wanted.force - felt.force;
    const double push = error + bias;
    adrift = felt.resistance == 0;
    resistance = greater(felt.resistance, (1 - steps / memory_steps) * resistance);
    const bool flat_out = std::fabs(push) >= max_speed * resistance;
    if (push != 0) speed = flat_out ? std::copysign(max_speed, push) : push / resistance;

    if (!flat_out || error * push <= 0) {
      // What the bias gathered while the load first rose would carry it past its mark.
      loaded = felt.force > 0.8 * wanted.force ? 1 : lesser(1.0, loaded + steps / rising_steps);
      bias += loaded * loaded * error * steps / bias_steps;
    }
    bias = clamped(bias, -wanted.force, wanted.force);

    if (!flat_out || speed <= 0) return DriveSums::servo_interval;
    const double safe = wanted.depth / 2 / (speed * time_step);
    return static_cast<Step>(clamped(safe, 1.0, double{DriveSums::servo_interval}));
  }
};

}  // namespace saltation::dem
