#pragma once

#include "kernels/particles/wall_contact/servo_sums.hpp"
#include "kernels/walls/placement.hpp"

namespace saltation::dem {

/// The steps in which a servo is at work: it would feel nothing while its wall is not active.
struct Duty {
  Step from, until;

  [[nodiscard]] SALTATION_HD bool covers(Step step) const { return step >= from && step < until; }
};

/// What a servo is asked for at the end of a step, in SI units.
struct Setpoint {
  double force;
  double depth;  ///< The least at which its wall may meet that force.
  double max_speed;
  Duty duty;
};

/// What a servo has felt, as means over an interval, in SI units.
struct Feedback {
  double force, resistance;
};

/// The state of one servo, in SI units. It keeps its speed for the steps [since, until).
struct Regulator {
  static constexpr double bias_steps = 1024;    ///< In which the bias grows by a lasting error.
  static constexpr double rising_steps = 4096;  ///< In which a deep bed takes up a load.
  static constexpr double memory_steps = 64;    ///< In which a lost contact is forgotten.

  double distance = 0, speed = 0;  ///< At `since`.
  double resistance = 0;           ///< The missing force for each unit of speed.
  double bias = 0;                 ///< Makes up for what a bed that keeps moving takes away.
  double loaded = 0;               ///< Rises to 1 as it first takes up its load.
  Step since = 0, until = 1;
  bool adrift = false;  ///< Whether it was at work in the interval before, and met no grain.

  [[nodiscard]] SALTATION_HD Stroke stroke(Step step, double time_step) const {
    return Stroke{distance, speed}.after(static_cast<double>(step - since) * time_step);
  }
  [[nodiscard]] SALTATION_HD double steps() const { return static_cast<double>(until - since); }

  /// Begins the next interval, and makes it as long as may be.
  SALTATION_HD void update(const Setpoint& wanted, Feedback felt, double time_step) {
    const Duty duty = wanted.duty;
    const Step step = until;
    distance = stroke(step, time_step).distance;
    speed = 0;
    // In its first step it only feels, since the wall may start under its load.
    const bool has_felt = duty.covers(since) && duty.covers(step);
    const Step length = has_felt ? regulate(wanted, felt, time_step) : 1;
    adrift = has_felt && felt.resistance == 0;
    since = step;
    until = step < duty.from ? duty.from : lesser(duty.until, step + length);
    if (until <= step) until = StepClock::unasked;
  }

 private:
  /// To the grains the wall is a dashpot and a mass under a constant load, which can feed no
  /// oscillation of theirs. As the bias is bounded, the mean force is the one that is asked for.
  /// Returns how many steps the new speed may last.
  SALTATION_HD Step regulate(const Setpoint& wanted, Feedback felt, double time_step) {
    const double error = wanted.force - felt.force;
    const double push = error + bias;
    resistance = greater(felt.resistance, (1 - steps() / memory_steps) * resistance);
    const bool flat_out = std::fabs(push) >= wanted.max_speed * resistance;
    if (push != 0) speed = flat_out ? std::copysign(wanted.max_speed, push) : push / resistance;

    if (!flat_out || error * push <= 0) {
      // What the bias gathered while the load first rose would carry it past its mark.
      loaded = felt.force > 0.8 * wanted.force ? 1 : lesser(1.0, loaded + steps() / rising_steps);
      bias += loaded * loaded * error * steps() / bias_steps;
    }
    bias = clamped(bias, -wanted.force, wanted.force);

    if (!flat_out || speed <= 0) return ServoSums::longest_interval;
    const double safe = wanted.depth / 2 / (speed * time_step);
    return static_cast<Step>(clamped(safe, 1.0, double{ServoSums::longest_interval}));
  }
};

}  // namespace saltation::dem
