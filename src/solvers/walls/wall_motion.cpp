#include "solvers/walls/wall_motion.hpp"

#include <algorithm>

#include "case/derived/shapes.hpp"

namespace saltation {
namespace {

void add_drive(Move& move, const WallMotion& motion) {
  move.drive = static_cast<Index>(motion.drive);
  move.joint = motion.free ? motion.free->joint : Joint::servo;
  move.direction = motion.free ? motion.free->direction : motion.servo->direction;
  std::tie(move.low, move.high) = motion.stops();
}

/// As though the motion had ended at `cut_off`.
Move move_of(const Wall& wall, const WallMotion& motion, double time, double cut_off) {
  const double until = std::clamp(cut_off, motion.from, motion.until);
  const double now = std::clamp(time, motion.from, until);
  const double pace = time >= motion.from && time < until ? 1 : 0;
  Move move{.travel = motion.velocity.integral(motion.from, now),
            .velocity = pace * motion.velocity.at(now),
            .belt = pace * motion.belt.at(now)};
  if (motion.angular_frequency > 0) {
    const auto [sine, cosine] = sine_cosine(motion.angular_frequency * (now - motion.from));
    move.travel += sine * motion.amplitude;
    move.velocity += pace * motion.angular_frequency * cosine * motion.amplitude;
  }
  if (motion.is_driven()) add_drive(move, motion);
  move.at_work = motion.is_driven() && pace > 0;
  if (!motion.rotate) return move;
  const Rotation& rotation = *motion.rotate;
  move.origin = wall.origin_at_start(motion);
  move.rides = motion.rides;
  move.axis = rotation.axis;
  move.spin = pace * rotation.rate.at(now) * move.axis;
  move.angle = sine_cosine(rotation.rate.integral(motion.from, now));
  return move;
}

RigidMotion after_moves(const Wall& wall, std::span<const Move> moves, const CourseOf& course_of) {
  RigidMotion now = start_of(wall);
  now.add(moves.data(), static_cast<Index>(moves.size()),
          [&](Index drive) { return course_of ? course_of(drive) : Course{}; });
  return now;
}

}  // namespace

std::vector<Move> moves_of(const Wall& wall, double time, const Steering* steering) {
  std::vector<Move> moves;
  moves.reserve(wall.motions.size() + 1);
  int owner = -1;
  for (const WallMotion& motion : wall.motions) {
    const bool is_steered = steering != nullptr && motion.owner == steering->wall;
    moves.push_back(move_of(wall, motion, time, is_steered ? steering->began : motion.until));
    moves.back().is_first = std::exchange(owner, motion.owner) != motion.owner;
  }
  if (steering != nullptr) {
    const Move loose{.origin = steering->origin, .joint = Joint::loose};
    moves.push_back(loose.with(steering->after(1, time - steering->changed)));
  }
  return moves;
}

RigidMotion start_of(const Wall& wall) {
  const Rotation* const own = wall.own_rotation();
  const Vec3d pivot = own != nullptr ? own->origin : Vec3d{};
  return {pivot, wall.start.moved(pivot), wall.start.axes};
}

Placement::Placement(const Wall& wall, double time, const CourseOf& course_of,
                     const Steering* steering)
    : RigidMotion(after_moves(wall, moves_of(wall, time, steering), course_of)),
      tracked_(wall.own_rotation() != nullptr || steering != nullptr ? rest_pivot
                                                                     : wall.start.pivot),
      travel_((wall.start.moved(tracked_) - tracked_) + gone) {}

double joint_offset(const Wall& wall, const WallMotion& joint, double time,
                    const CourseOf& course_of) {
  const Vec3d direction = joint.free->direction;
  double offset = joint.free->offset;
  for (const WallMotion& other : wall.motions) {
    if (&other == &joint || other.owner != joint.owner || other.overlaps(joint)) continue;
    const Course course = other.is_driven() ? course_of(other.drive) : Course{};
    if (!joint.has_hinge()) {
      const Move move = move_of(wall, other, time, other.until);
      offset += dot(direction, (other.is_driven() ? move.with(course) : move).travel);
    } else if (other.rotate && is_parallel(other.rotate->axis, direction)) {
      const double turned =
          other.rotate->rate.integral(other.from, std::clamp(time, other.from, other.until));
      offset += std::copysign(1.0, dot(other.rotate->axis, direction)) *
                (other.has_hinge() ? course.distance : turned);
    }
  }
  return offset;
}

Vec3d centre_of_rotation(const Wall& wall, const std::vector<Move>& moves, std::size_t nth,
                         const CourseOf& course_of) {
  std::size_t first = nth;
  while (moves[nth].rides && !moves[first].is_first) --first;
  const Vec3d written =
      after_moves(wall, std::span(moves).first(first), course_of).unmoved(moves[nth].origin);
  return after_moves(wall, moves, course_of).moved(written);
}

}  // namespace saltation
