// How a free wall begins: where it is along its joint, and the speeds that it takes over.

#include <algorithm>

#include "base/error.hpp"
#include "case/derived/time_step.hpp"
#include "solvers/walls/drives.hpp"

namespace saltation {
namespace {

/// Of a body's centre.
struct Speeds {
  Vec3d velocity, spin;
};

/// What the wall's own motions that end at `step` had given it.
Speeds speeds_left(const Wall& wall, const WallMotion& motion, Step step, double time_step,
                   const CourseOf& before, const RigidMotion& now) {
  const auto ends_now = [&](const WallMotion& other) {
    return other.owner == motion.owner && other.from < other.until &&
           step_from(other.until, time_step) == step;
  };
  if (std::ranges::none_of(wall.motions, ends_now)) return {};
  const Placement last(wall, static_cast<double>(step - 1) * time_step, before);
  const Vec3d centre = motion.free->center;
  return {last.velocity_at(last.moved(centre)) - now.velocity_at(now.moved(centre)),
          last.spin - now.spin};
}

/// A joint takes the part of the momentum that it allows.
double speed_on_joint(const FreeBody& body, const RigidMotion& now, const Speeds& speeds) {
  const FreeBody::Posed posed = body.posed(now);
  return (posed.own.mass * dot(posed.along, speeds.velocity) +
          dot(posed.about, posed.own.moments * speeds.spin)) /
         posed.own.against(posed.along, posed.about);
}

void require_within_stops(const Wall& wall, const Drive& drive, const Course& course, double time) {
  const double place = course.offset + course.distance;
  const double slack = 1e-6 * (drive.body.joint == Joint::hinge ? 1 : drive.body.reach);
  if (place >= drive.low - slack && place <= drive.high + slack) return;
  refuse_input(
      "walls.{}: at {:.6g} s it is at {:.4g} {}, outside its \"limits\"; they count from where it "
      "is written. "
      "To hold it, give its motion an \"until\"; to shut it, a \"load\"",
      wall.name, time, place, drive.body.joint == Joint::hinge ? "rad" : "m");
}

}  // namespace

void Drives::release(Step step, const std::vector<Course>& before) {
  const double time_step = setup_.time_step;
  const double time = static_cast<double>(step) * time_step;
  std::vector<Course>& courses = courses_.known();
  const auto at_step = [=](const std::vector<Course>& all) {
    return [&all, step, time_step](Index drive) { return all[drive].at(step, time_step); };
  };
  bool any = false;
  for (Index index = 0; index < courses_.count(); ++index) {
    const Drive& drive = courses_.drive(index);
    if (is_servo(index) || !drive.duty.covers(step)) continue;
    const Wall& wall = setup_.walls[courses_.sources()[index].wall];
    const WallMotion& motion = *courses_.sources()[index].motion;
    const Freedom& free = *motion.free;
    Course& course = courses[index];
    if (drive.duty.from == step) {
      any = true;
      course = course.at_rest();
      const Placement now(wall, std::max(time, motion.from), at_step(courses));
      const Speeds speeds = free.coasts
                                ? speeds_left(wall, motion, step, time_step, at_step(before), now)
                                : Speeds{free.velocity, free.spin};
      if (free.joint == Joint::loose) {
        course.velocity = speeds.velocity;
        course.spin = speeds.spin;
      } else {
        course.speed =
            free.coasts
                ? speed_on_joint(drive.body, now, speeds)
                : dot(free.direction, free.joint == Joint::hinge ? speeds.spin : speeds.velocity);
        course.offset = joint_offset(wall, motion, time, at_step(courses));
      }
      course.pace = course.top_speed(free.joint, free.reach, 0);
      if (step == 0)
        courses[courses_.count() + index] = courses[2 * courses_.count() + index] = course;
      momenta_.write(std::vector<Momenta>(1), index);
    }
    // The case has been checked for step 0, which is also where a later stage begins its set-up.
    if (step > 0) require_within_stops(wall, drive, course, time);
  }
  if (any) renew();
}

}  // namespace saltation
