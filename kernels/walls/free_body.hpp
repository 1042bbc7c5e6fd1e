#pragma once

// A wall as a rigid body, in SI units. Through an interval of a few steps it keeps the acceleration
// of the interval before. Its speed and place are then corrected by the impulses that it has taken,
// so no momentum is lost. An interval of one step is the leapfrog of the grains.

#include "kernels/walls/drive_sums.hpp"
#include "kernels/walls/placement.hpp"

namespace saltation {

/// What a body carries from one interval to the next, besides its course.
struct Momenta {
  Vec3d linear{}, angular{};  ///< In the middle of the last step; the second about the centre.
  Vec3d along{}, about{};     ///< What a unit of its joint's speed then gave its centre and spin.
  /// Half of the fluid's last impulses, which it takes with the next.
  Vec3d linear_due{}, angular_due{};
  double interval = 1;  ///< The steps that it allows until its next update.
  double heft = 0;      ///< Of the body whose momenta these are; 0 before its first update.

  SALTATION_HD void note(Vec3d momentum, Vec3d about_centre, Vec3d moves_by, Vec3d turns_by) {
    linear = momentum;
    angular = about_centre;
    along = moves_by;
    about = turns_by;
  }
};

/// What a body has taken in an interval. Torques are about its fulcrum.
struct Impulses {
  Vec3d linear, angular;
  /// The part of those that stands for a longer time, and so foretells nothing of the next.
  Vec3d sudden_linear, sudden_angular;
  double vibration, damping;  ///< Means of those of DriveSums, for a step.
};

struct FreeBody {
  Joint joint;
  Vec3d center, buoyancy_center;  ///< As the wall is written, like the axes of the moments.
  Inertia own;
  /// A fluid answers a change of a wall's speed a step late, which would shake a light body to
  /// pieces. This inertia slows such changes, and weighs nothing.
  Inertia ballast;
  Vec3d gravity, buoyancy;
  double spring, damper;

  double reach;  ///< Of its walls, from the fulcrum.
  /// The most steps in an interval, and the same while no grain touches it.
  double longest_interval, untouched_interval;

  /// The body in the world's axes, at some moment.
  struct Posed {
    Vec3d center, fulcrum, along, about;
    Inertia own, ballast;
  };

  [[nodiscard]] SALTATION_HD Posed posed(const RigidMotion& now) const {
    Posed body{now.moved(center),
               now.hinge,
               now.direction,
               {},
               {own.mass, own.moments.turned(now.axes)},
               {ballast.mass, ballast.moments.turned(now.axes)}};
    if (joint == Joint::hinge) {
      body.about = now.direction;
      body.along = cross(body.about, body.center - now.hinge);
    } else {
      body.fulcrum = body.center;
    }
    return body;
  }

  [[nodiscard]] SALTATION_HD Mobility mobility(const RigidMotion& now, const Poser& units) const {
    const Posed body = posed(now);
    const Inertia all = with_ballast(body);
    Symmetric<double> linear{};
    Symmetric<double> angular{};
    if (joint == Joint::loose) {
      linear.diagonal = Vec3d{1, 1, 1} / all.mass;
      angular = all.moments.inverse();
    } else {
      (joint == Joint::hinge ? angular : linear) =
          1 / all.against(body.along, body.about) * dyad(now.direction, now.direction);
    }
    return {(body.fulcrum - units.origin) / units.metres, (units.kilograms * linear).as<float>(),
            (units.kilograms * units.metres * units.metres * angular).as<float>(), true};
  }

  /// An interval that has just ended.
  struct Interval {
    double steps, time_step;
    double seconds;  ///< For which loads have acted: a run's first kick is half a step long.
    double load;
    Vec3d loose_load;
    Impulses taken;

    /// The factor on the inertia of a body that is too light for its contacts at this step.
    [[nodiscard]] SALTATION_HD double crowding() const {
      return greater(1.0, steps * (steps * taken.vibration + 2 * taken.damping) / 1.5);
    }
  };

  /// The course from the end of an interval on. `now` is the wall in the middle of the last step,
  /// with its own joint at rest.
  [[nodiscard]] SALTATION_HD Course advanced(const Course& course, Momenta& momenta,
                                             const RigidMotion& now, const Interval& past) const {
    Course corrected = course;
    Course foretold = course;
    const double seconds = past.steps * past.time_step;
    if (joint == Joint::loose) {
      const Change change = change_of_loose(course, momenta, now, past);
      corrected.linear = change.linear / seconds;
      corrected.angular = change.angular / seconds;
      foretold.linear = change.lasting_linear / past.seconds;
      foretold.angular = change.lasting_angular / past.seconds;
    } else {
      const Change change = change_of_joint(course, momenta, now, past);
      corrected.acceleration = change.linear.x / seconds;
      foretold.acceleration = change.lasting_linear.x / past.seconds;
    }
    momenta.heft = heft();
    Course next = corrected.after(past.steps, past.time_step);
    next.turn = next.turn.unit();
    next.acceleration = foretold.acceleration;
    next.linear = foretold.linear;
    next.angular = foretold.angular;
    return next;
  }

  /// How many steps the next interval may have: few enough for its contacts and for its turning. It
  /// grows slowly from a first touch, so that it stays short throughout an impact.
  [[nodiscard]] SALTATION_HD Step interval_after(const Interval& past, const Course& next,
                                                 double& allowed) const {
    const double turning = joint == Joint::hinge ? std::fabs(next.speed) : length(next.spin);
    const double rate =
        greater(greater(std::sqrt(past.taken.vibration) / 0.5, past.taken.damping / 0.4),
                turning * past.time_step / 0.02);
    allowed = past.taken.vibration > 0 ? lesser(longest_interval, allowed + past.steps / 64)
                                       : untouched_interval;
    allowed = greater(1.0, rate * allowed > 1 ? 1 / rate : allowed);
    return static_cast<Step>(allowed);
  }

  /// After a stop has changed the speed of its joint.
  SALTATION_HD void take_blow(Momenta& momenta, const RigidMotion& now, double change) const {
    const Posed body = posed(now);
    momenta.linear += change * own.mass * body.along;
    momenta.angular += change * (body.own.moments * body.about);
  }

 private:
  /// Tells whether a stage has changed its inertia, which keeps its speeds and not its momenta.
  [[nodiscard]] SALTATION_HD double heft() const {
    return own.mass + own.moments.trace() + dot(center, center);
  }

  /// Of the speeds. Those of a joint are the first numbers.
  struct Change {
    Vec3d linear, angular, lasting_linear, lasting_angular;
  };

  [[nodiscard]] SALTATION_HD static Inertia with_ballast(const Posed& body) {
    Inertia all = body.own;
    all.mass += body.ballast.mass;
    all.moments += body.ballast.moments;
    return all;
  }

  /// Of buoyancy, about the centre.
  [[nodiscard]] SALTATION_HD Vec3d righting(const RigidMotion& now, Vec3d centre) const {
    return cross(now.moved(buoyancy_center) - centre, buoyancy);
  }

  /// The share of the damper's load that is taken at the new speed, so that it never overshoots.
  [[nodiscard]] SALTATION_HD static double implicit_part(double dashpot, double inertia) {
    return greater(dashpot / 2, dashpot - inertia);
  }

  /// The balance of momentum along the joint, which also holds where other motions carry that.
  [[nodiscard]] SALTATION_HD Change change_of_joint(const Course& course, Momenta& before,
                                                    const RigidMotion& now,
                                                    const Interval& past) const {
    const Posed body = posed(now);
    const Vec3d linear = own.mass * (now.velocity_at(body.center) + course.speed * body.along);
    const Vec3d angular = body.own.moments * (now.spin + course.speed * body.about);
    if (before.heft != heft()) before.note(linear, angular, body.along, body.about);
    const Vec3d along = 0.5 * (body.along + before.along);
    const Vec3d about = 0.5 * (body.about + before.about);
    const auto on_joint = [&](Vec3d force, Vec3d torque) {
      return joint == Joint::hinge ? dot(about, torque) : dot(along, force);
    };

    const double stretch =
        course.offset +
        (course.distance + course.after(past.steps - 1, past.time_step).distance) / 2;
    const double force = dot(along, own.mass * gravity + buoyancy) +
                         dot(about, righting(now, body.center)) + past.load - spring * stretch -
                         damper * course.speed;

    const double impulse = on_joint(past.taken.linear, past.taken.angular) + past.seconds * force -
                           dot(along, linear - before.linear) -
                           dot(about, angular - before.angular);

    const double inertia = past.crowding() * (own.mass * dot(along, body.along) +
                                              dot(about, body.own.moments * body.about) +
                                              body.ballast.against(body.along, body.about));
    const double all = inertia + implicit_part(damper * past.seconds, inertia);
    const double change = impulse / all;
    before.note(linear + change * own.mass * body.along,
                angular + change * (body.own.moments * body.about), body.along, body.about);

    const double sudden = on_joint(past.taken.sudden_linear, past.taken.sudden_angular);
    return {{change}, {}, {change - sudden / all}, {}};
  }

  [[nodiscard]] SALTATION_HD Change change_of_loose(const Course& course, Momenta& before,
                                                    const RigidMotion& now,
                                                    const Interval& past) const {
    const Posed body = posed(now);
    const Inertia all = with_ballast(body);
    const Vec3d angular = body.own.moments * course.spin;
    if (before.heft != heft()) before.angular = angular;
    const Vec3d stretch =
        0.5 * (course.travel + course.after(past.steps - 1, past.time_step).travel);
    const Vec3d force = own.mass * gravity + buoyancy + past.loose_load - spring * stretch -
                        damper * course.velocity;

    const double inertia = past.crowding() * all.mass;
    const double mass = inertia + implicit_part(damper * past.seconds, inertia);
    const Symmetric<double> yielding = 1 / past.crowding() * all.moments.inverse();
    Change change{(past.taken.linear + past.seconds * force) / mass,
                  yielding * (past.taken.angular + past.seconds * righting(now, body.center) +
                              (before.angular - angular))};
    change.lasting_linear = change.linear - past.taken.sudden_linear / mass;
    change.lasting_angular = change.angular - yielding * past.taken.sudden_angular;
    before.angular = angular + body.own.moments * change.angular;
    return change;
  }
};

}  // namespace saltation
