#pragma once

// Walls that the grains drive. The host says ahead what does not depend on the grains, in rings
// with a row for each step, and the device does the rest.

#include "kernels/particles/drive/regulator.hpp"
#include "kernels/particles/state/team.hpp"

namespace saltation::dem {

struct DrivenWall {
  Index wall;
  Index first_move, moves;  ///< In a row of the ring.
  RigidMotion at_start;
  Poser poser;
};

/// Completes the poses that the host has written. An item is one wall at one step, from the step
/// of the launch on.
struct PoseDrivenWalls {
  static constexpr auto name = "walls.pose";

  const DrivenWall* driven;
  Regulator* regulators;
  Index count;
  const Setpoint* setpoints;
  const Move* moves;
  Index moves_in_a_row;
  Pose* poses;
  Index walls;
  double time_step;

  [[nodiscard]] SALTATION_HD const Setpoint& setpoint(Index servo, Step step) const {
    return setpoints[ring_row(step) * count + servo];
  }

  SALTATION_HD void operator()(Index item, Step first) const {
    const Index servo = item % count;
    const Step step = first + item / count;
    const DrivenWall own = driven[servo];
    const Stroke stroke = regulators[servo].stroke(step, time_step);
    const bool at_work = setpoint(servo, step).duty.covers(step);
    const Move* const row = moves + (ring_row(step) * moves_in_a_row + own.first_move);
    RigidMotion now = own.at_start;
    SALTATION_UNROLL(1)
    for (Index k = 0; k < own.moves; ++k) now.add(row[k].with(stroke));
    Pose& pose = poses[ring_row(step) * walls + own.wall];
    own.poser.place(pose, now);
    pose.servo = at_work ? servo : no_index;
  }
};

/// After the last step of an interval: updates all servos, and poses their walls for the next.
/// The items are the members of one team.
struct DriveWalls {
  static constexpr auto name = "walls.drive";

  PoseDrivenWalls walls;
  ServoSums felt;
  double newtons, kilograms_a_second;  ///< The units of those sums.
  Index team_size;

  /// It does nothing in the steps before.
  [[nodiscard]] SALTATION_HD Step next_step() const { return walls.regulators->until - 1; }

  SALTATION_HD void operator()(Index item, Step step) const {
    if (step == next_step()) drive(Team::of(item, team_size), step);
  }

 private:
  SALTATION_RARE void drive(Team team, Step step) const {
    team.meet();
    Step own = StepClock::unasked;
    for (Index servo = team.member; servo < walls.count; servo += team.size)
      own = lesser(own, update(servo, step));
    Step until = own;
    team.each(team.member < walls.count, own, [&](Step other) { until = lesser(until, other); });
    for (Index servo = team.member; servo < walls.count; servo += team.size)
      walls.regulators[servo].until = until;
    team.meet();
    const auto steps = static_cast<Index>(lesser(until, ring_end(step)) - (step + 1));
    for (Index item = team.member; item < steps * walls.count; item += team.size)
      walls(item, step + 1);
  }

  /// Returns when that servo wants its next update.
  [[nodiscard]] SALTATION_HD Step update(Index servo, Step step) const {
    Regulator regulator = walls.regulators[servo];
    const Setpoint wanted = walls.setpoint(servo, step);
    const LongSum force = felt.of(servo, ServoSums::force);
    const LongSum resistance = felt.of(servo, ServoSums::resistance);
    const Feedback means{newtons * force.value() / regulator.steps(),
                         kilograms_a_second * resistance.value() / regulator.steps()};
    force.clear();
    resistance.clear();
    regulator.update(wanted, means, walls.time_step);
    walls.regulators[servo] = regulator;
    return regulator.until;
  }
};

}  // namespace saltation::dem
