// A rotation without an origin is about that of the world, which may be far from its wall.

#include <algorithm>

#include "case/derived/shapes.hpp"
#include "case/read/sections.hpp"
#include "kernels/core/elementary.hpp"

namespace saltation {
namespace {

/// A default has the place of the map that lacked it.
bool is_written(const Node& node) {
  const Location& map = node.parent->place;
  return node.vector() != Vec3d{} || node.place.source != map.source ||
         node.place.line != map.line || node.place.column != map.column;
}

bool is_in_domain(Vec3d point, const Domain& domain) {
  return std::ranges::all_of(std::array{0, 1, 2}, [&](int axis) {
    return domain.periodic.at(axis) ||
           (point[axis] >= domain.min[axis] && point[axis] <= domain.max[axis]);
  });
}

/// A blade may well sweep through the domain and out of it. A drum, a roller or a wall that takes
/// up much of the domain is meant to stay.
bool is_meant_to_stay(const Wall& wall, const Box& box, Vec3d axis, const Domain& domain) {
  if (const auto own = axis_of(wall.shape); own && is_parallel(wall.start.turned(*own), axis))
    return true;
  return std::ranges::all_of(std::array{0, 1, 2}, [&](int k) {
    return std::abs(axis[k]) > 0.5 || 3 * (box.max - box.min)[k] > (domain.max - domain.min)[k];
  });
}

/// When a motion first takes a point out of the domain.
std::optional<double> time_of_exit(Vec3d point, const WallMotion& motion, const Rotation& rotation,
                                   const Case& setup) {
  constexpr double most_looks = 1e5;
  const double end = std::min(motion.until, static_cast<double>(setup.steps) * setup.time_step);
  const double gap = std::max(0.01 / rotation.rate.greatest(), (end - motion.from) / most_looks);
  const Vec3d along = dot(rotation.axis, point) * rotation.axis;
  for (int look = 1; motion.from + look * gap <= end; ++look) {
    const double time = motion.from + look * gap;
    const auto [sine, cosine] = sine_cosine(rotation.rate.integral(motion.from, time));
    const Vec3d turned = along + cosine * (point - along) + sine * cross(rotation.axis, point);
    if (!is_in_domain(turned, setup.domain)) return time;
  }
  return std::nullopt;
}

void check_orbit(const Node& motions, const Wall& wall, Draft& draft) {
  if (wall.motions.empty() || motions.children.empty() || std::holds_alternative<Plane>(wall.shape))
    return;
  const WallMotion& motion = wall.motions.front();
  const auto shifts = [](const WallMotion& each) { return each.shifts(); };
  if (!motion.rotate || std::ranges::any_of(wall.motions, shifts)) return;
  const Node& node =
      (motions.kind == Node::Kind::list ? motions.children.front() : motions)["rotate"];
  const Box box = moved_bounds(bounds_of_shape(wall.shape), wall.start);
  const Vec3d centre = 0.5 * (box.min + box.max);
  const Domain& domain = draft.result.domain;
  if (!node.given() || motion.rides || is_written(node["origin"]) ||
      !is_in_domain(centre, domain) || !is_meant_to_stay(wall, box, motion.rotate->axis, domain)) {
    return;
  }
  const std::optional<double> time = time_of_exit(centre, motion, *motion.rotate, draft.result);
  if (!time) return;
  draft.problems.error(node,
                       "has no \"origin\", so the wall orbits [0, 0, 0] at {:.3g} m and leaves the "
                       "domain after {:.3g} s; to spin it in place add \"origin: {}\", or write "
                       "\"origin: [0, 0, 0]\" if the orbit is meant",
                       length(cross(motion.rotate->axis, centre)), *time, point_text(centre));
}

}  // namespace

void check_orbits(Draft& draft) {
  for (const Wall& wall : draft.result.walls)
    check_orbit(draft.node_of(wall)["motion"], wall, draft);
}

}  // namespace saltation
