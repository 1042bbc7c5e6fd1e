#include "solvers/walls/wall_motion.hpp"

#include <algorithm>

#include "kernels/core/elementary.hpp"

namespace saltation {
namespace {

/// What one of a wall's motions has done by some time, and is doing then.
struct Move {
  Move(const Wall& wall, const WallMotion& motion, double time, Stroke stroke) {
    const double now = std::clamp(time, motion.from, motion.until);
    const double pace = time >= motion.from && time < motion.until ? 1 : 0;
    travel = motion.velocity.integral(motion.from, now);
    velocity = pace * motion.velocity.at(now);
    belt = pace * motion.belt.at(now);
    if (motion.angular_frequency > 0) {
      const auto [sine, cosine] = sine_cosine(motion.angular_frequency * (now - motion.from));
      travel += sine * motion.amplitude;
      velocity += pace * motion.angular_frequency * cosine * motion.amplitude;
    }
    if (motion.servo) {
      pressing = motion.servo->direction;
      travel += stroke.distance * pressing;
      velocity += stroke.speed * pressing;
    }
    if (!motion.rotate) return;
    const Rotation& rotation = *motion.rotate;
    origin = &rotation == wall.own_rotation() ? wall.start.moved(rotation.origin) : rotation.origin;
    axis = rotation.axis;
    spin = pace * rotation.rate.at(now) * axis;
    angle = sine_cosine(rotation.rate.integral(motion.from, now));
  }

  [[nodiscard]] Vec3d turned(Vec3d arm) const {
    const auto [sine, cosine] = angle;
    return cosine * arm + sine * cross(axis, arm) + (1 - cosine) * dot(axis, arm) * axis;
  }
  /// Exactly `travel` for the origin.
  [[nodiscard]] Vec3d shift_of(Vec3d point) const {
    return (turned(point - origin) - (point - origin)) + travel;
  }

  Vec3d origin{}, axis{};
  SineCosine angle{0, 1};
  Vec3d travel{}, velocity{}, spin{}, belt{}, pressing{};
};

}  // namespace

Placement::Placement(const Wall& wall, double time, Stroke stroke)
    : rest_pivot{}, axes(wall.start.axes), velocity{}, spin{}, belt{} {
  const Rotation* const own = wall.own_rotation();
  if (own != nullptr) rest_pivot = own->origin;
  const Vec3d started = wall.start.moved(rest_pivot);
  Vec3d gone{};
  for (const WallMotion& motion : wall.motions) {
    const Move move(wall, motion, time, stroke);
    const Vec3d arm = move.turned(started + gone - move.origin);
    gone += move.shift_of(started + gone);
    velocity = move.turned(velocity) + cross(move.spin, arm) + move.velocity;
    spin = move.turned(spin) + move.spin;
    belt = move.turned(belt + move.belt);
    pressing = move.turned(pressing) + move.pressing;
    for (Vec3d& unit : axes) unit = move.turned(unit);
  }
  shift = (started - rest_pivot) + gone;
  tracked_ = own != nullptr ? rest_pivot : wall.start.pivot;
  travel_ = (wall.start.moved(tracked_) - tracked_) + gone;
}

Vec3d centre_of_rotation(const Wall& wall, std::size_t motion, double time, Stroke stroke) {
  Vec3d centre = Move(wall, wall.motions[motion], time, stroke).origin;
  for (; motion < wall.motions.size(); ++motion)
    centre += Move(wall, wall.motions[motion], time, stroke).shift_of(centre);
  return centre;
}

Vec3d Placement::moved(Vec3d point) const { return WallPose{rest_pivot, shift, axes}.moved(point); }

}  // namespace saltation
