#include "solvers/walls/strays.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "case/derived/shapes.hpp"

namespace saltation {
namespace {

/// Whether all of a wall is behind a plane. `bounds` are those of its shape.
bool is_behind(const Wall& wall, const Box& bounds, const WallPose& pose, const Plane& limit) {
  const auto behind = [&](Vec3d point) {
    return dot(pose.moved(point) - limit.point, limit.normal) < 0;
  };
  const auto* plane = std::get_if<Plane>(&wall.shape);
  if (plane == nullptr) return std::ranges::all_of(corners(bounds), behind);
  return length(cross(pose.turned(plane->normal), limit.normal)) < 1e-9 && behind(plane->point);
}

/// Whether a wall has passed all of the domain that lies along `direction`.
bool has_left(const Wall& wall, const Box& bounds, const WallPose& pose, Vec3d direction,
              const Domain& domain) {
  if (const auto* plane = std::get_if<Plane>(&wall.shape)) {
    const Vec3d normal = pose.turned(plane->normal);
    direction = dot(normal, direction) < 0 ? -normal : normal;
  }
  // Only a way that does not wrap round leads out.
  for (int axis = 0; axis < 3; ++axis) {
    if (domain.periodic.at(axis) && std::abs(direction[axis]) > 1e-9) return false;
  }
  const Box box{domain.min, domain.max};
  return is_behind(wall, bounds, pose, {reach_along(box, direction) * direction, -direction});
}

}  // namespace

std::optional<std::string> where_astray(const Case& setup, const PosedWalls& walls,
                                        std::size_t driven, const Box& bounds, Step step) {
  const Wall& wall = setup.walls[driven];
  const Placement now = walls.placement(driven, step);
  const WallPose undriven = Placement(wall, static_cast<double>(step) * setup.time_step).pose();
  for (std::size_t index = 0; index < setup.walls.size(); ++index) {
    const Wall& other = setup.walls[index];
    const auto* plane = std::get_if<Plane>(&other.shape);
    if (plane == nullptr || &other == &wall || (setup.has_grains() && !other.acts_on_grains))
      continue;
    if (step < other.active_from || step >= other.active_until) continue;
    const WallPose pose = walls.placement(index, step).pose();
    const Plane limit{pose.moved(plane->point), pose.turned(plane->normal)};
    if (is_behind(wall, bounds, now.pose(), limit) && !is_behind(wall, bounds, undriven, limit))
      return fmt::format("through the wall \"{}\"", other.name);
  }
  const Vec3d gone = now.pose().shift - undriven.shift;
  Domain domain = setup.domain;
  if (setup.grid && wall.acts_on_grid) domain.periodic = {};  // to a grid no wall comes back
  if (gone != Vec3d{} && has_left(wall, bounds, now.pose(), normalized(gone), domain))
    return "out of the domain";
  return std::nullopt;
}

}  // namespace saltation
