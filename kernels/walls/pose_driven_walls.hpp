#pragma once

// The host says ahead what does not depend on the loads, in rings with a row for each step, and the
// device does the rest.

#include "kernels/walls/free_body.hpp"

namespace saltation {

/// A wall with a drive among its motions, be it its own or that of a wall which it follows.
struct DrivenWall {
  Index wall;
  Index first_move, moves;  ///< In a row of the ring.
  RigidMotion at_start;
  Poser poser;
};

/// What a case says of a drive.
struct Drive {
  /// It would feel nothing while its wall is not active.
  struct Duty {
    Step from, until;

    [[nodiscard]] SALTATION_HD bool covers(Step step) const { return step >= from && step < until; }
  };

  Index wall;  ///< Its own, among the DrivenWalls.
  Duty duty;
  FreeBody body;  ///< Of a servo, only `joint` and `reach`.
  double low, high;
  double max_speed;  ///< Of a servo.
};

/// Completes the poses that the host has written. An item is one wall at one step, from the step
/// of the launch on.
struct PoseDrivenWalls {
  static constexpr auto name = "walls.pose";

  const DrivenWall* driven;
  Index count;
  const Drive* drives;
  Index drive_count;
  Course* courses;
  bool alternates;  ///< Whether even and odd steps have courses of their own.
  const Move* moves;
  Index moves_in_a_row;
  Pose* poses;
  Index walls;
  Mobility* mobilities;
  double time_step;
  /// A fluid is given the speeds that the walls will have so many seconds later. Its load reaches
  /// them that late, which would otherwise feed its sound.
  double lead;
  double allowed_pace;  ///< The lists of what is near the walls hold up to this.

  [[nodiscard]] SALTATION_HD Course& course(Index drive, Step step) const {
    return courses[drive + (alternates && (step & 1) != 0 ? drive_count : 0)];
  }

  template <class CourseOf>
  [[nodiscard]] SALTATION_HD RigidMotion motion(Index nth, Step step, CourseOf course_of) const {
    const DrivenWall& own = driven[nth];
    RigidMotion now = own.at_start;
    now.add(moves + (ring_row(step) * moves_in_a_row + own.first_move), own.moves, course_of);
    return now;
  }

  SALTATION_HD void operator()(Index item, Step first) const {
    const Index nth = item % count;
    const Step step = first + item / count;
    const RigidMotion now = motion(nth, step, [&](Index drive) {
      return course(drive, step).at(step, time_step).hastened(lead);
    });
    const DrivenWall& own = driven[nth];
    Pose& pose = poses[ring_row(step) * walls + own.wall];
    own.poser.place(pose, now);
    pose.drive = now.drive;
    if (now.drive == no_index || drives[now.drive].wall != nth) return;
    const FreeBody& body = drives[now.drive].body;
    mobilities[ring_row(step) * drive_count + now.drive] =
        body.joint == Joint::servo ? Mobility{} : body.mobility(now, own.poser);
  }
};

}  // namespace saltation
