#include "solvers/walls/wall_motion.hpp"

#include <algorithm>

namespace saltation {

Move move_of(const Wall& wall, const WallMotion& motion, double time) {
  const double now = std::clamp(time, motion.from, motion.until);
  const double pace = time >= motion.from && time < motion.until ? 1 : 0;
  Move move{.travel = motion.velocity.integral(motion.from, now),
            .velocity = pace * motion.velocity.at(now),
            .belt = pace * motion.belt.at(now)};
  if (motion.angular_frequency > 0) {
    const auto [sine, cosine] = sine_cosine(motion.angular_frequency * (now - motion.from));
    move.travel += sine * motion.amplitude;
    move.velocity += pace * motion.angular_frequency * cosine * motion.amplitude;
  }
  if (motion.servo) move.pressing = motion.servo->direction;
  if (!motion.rotate) return move;
  const Rotation& rotation = *motion.rotate;
  move.origin =
      &rotation == wall.own_rotation() ? wall.start.moved(rotation.origin) : rotation.origin;
  move.axis = rotation.axis;
  move.spin = pace * rotation.rate.at(now) * move.axis;
  move.angle = sine_cosine(rotation.rate.integral(motion.from, now));
  return move;
}

RigidMotion start_of(const Wall& wall) {
  const Rotation* const own = wall.own_rotation();
  const Vec3d pivot = own != nullptr ? own->origin : Vec3d{};
  return {pivot, wall.start.moved(pivot), wall.start.axes};
}

Placement::Placement(const Wall& wall, double time, Stroke stroke) : RigidMotion(start_of(wall)) {
  for (const WallMotion& motion : wall.motions) add(move_of(wall, motion, time).with(stroke));
  tracked_ = wall.own_rotation() != nullptr ? rest_pivot : wall.start.pivot;
  travel_ = (wall.start.moved(tracked_) - tracked_) + gone;
}

Vec3d centre_of_rotation(const Wall& wall, std::size_t motion, double time, Stroke stroke) {
  Vec3d centre = move_of(wall, wall.motions[motion], time).origin;
  for (; motion < wall.motions.size(); ++motion)
    centre += move_of(wall, wall.motions[motion], time).with(stroke).shift_of(centre);
  return centre;
}

}  // namespace saltation
