#include "case/derived/free_walls.hpp"

#include <numbers>

#include "case/derived/constants.hpp"
#include "case/derived/shapes.hpp"
#include "case/grain_shapes/mass_properties.hpp"

namespace saltation {
namespace {

/// Of a free wall's hinge, in the axes in which the wall is written.
Vec3d written_axis(const Freedom& free, const Wall& wall) {
  return wall.start.unturned(free.direction);
}

/// From its hinge to its centre of mass.
double arm_of(const Freedom& free, const Wall& wall) {
  return length(cross(written_axis(free, wall), free.center - free.fulcrum));
}

double fluid_density(const Case& setup) {
  return setup.grid && setup.grid->fluid ? setup.grid->fluid->density : 0;
}

/// The most force, or torque, that weight and buoyancy put on the joint.
double weight_on_joint(const Freedom& free, const Wall& wall, const Case& setup) {
  const double lifted = fluid_density(setup) * free.displaced;
  if (free.joint != Joint::hinge) return length(setup.gravity) * std::abs(free.own.mass - lifted);
  const Vec3d moment = free.own.mass * (free.center - free.fulcrum) -
                       lifted * (free.displaced_center - free.fulcrum);
  return length(setup.gravity) * length(cross(written_axis(free, wall), moment));
}

double greatest_load(const Freedom& free) {
  return free.load.greatest() + free.loose_load.greatest();
}

/// Of its fastest swing under its spring, gravity and its other motions; infinite if it has none.
double swing_period(const Freedom& free, const Wall& wall, const Case& setup) {
  const double stiffness =
      free.spring + (free.joint == Joint::hinge ? weight_on_joint(free, wall, setup) : 0);
  double rate = std::sqrt(stiffness / inertia_on_joint(free, wall));
  for (const WallMotion& motion : wall.motions)
    rate += motion.angular_frequency + (motion.rotate ? 2 * motion.rotate->rate.greatest() : 0);
  return rate > 0 ? 2 * pi / rate : infinity;
}

}  // namespace

bool fluid_meets_driven_walls(const Case& setup) {
  return setup.grid && setup.grid->fluid && std::ranges::any_of(setup.walls, [](const Wall& wall) {
           return wall.acts_on_grid && wall.is_driven();
         });
}

double reach_of(const Case& setup, std::size_t index, Vec3d point, std::optional<Vec3d> axis) {
  const Box domain{setup.domain.min, setup.domain.max};
  const auto furthest = [&](const Box& box) {
    return std::ranges::max(vector_of(corners(box), [&](Vec3d corner) {
      return length(axis ? cross(*axis, corner - point) : corner - point);
    }));
  };
  const double anywhere = furthest(domain) + length(domain.max - domain.min);
  double reach = 0;
  for (const Wall& wall : setup.walls) {
    if (!setup.carries(index, wall)) continue;
    // Another motion may take the shape anywhere.
    const bool strays = std::holds_alternative<Plane>(wall.shape) ||
                        std::ranges::count_if(wall.motions, &WallMotion::moves) > 1;
    reach = std::max(reach, strays ? anywhere : furthest(bounds_of_shape(wall.shape)));
  }
  return reach;
}

double inertia_on_joint(const Freedom& free, const Wall& wall) {
  if (free.joint != Joint::hinge) return free.own.mass;
  return free.own.against({arm_of(free, wall), 0, 0}, written_axis(free, wall));
}

double expected_speed(const Freedom& free, const Wall& wall, const Case& setup) {
  const bool hinged = free.joint == Joint::hinge;
  // It is the wall's own extent that moves, even if its reach is that of the domain.
  double lever = 1;
  if (hinged) {
    lever = 0;
    for (const Vec3d corner : corners(bounds_of_shape(wall.shape)))
      lever = std::max(lever, length(cross(written_axis(free, wall), corner - free.fulcrum)));
    if (!(lever < free.reach)) lever = free.reach;
  }
  const Vec3d side = setup.domain.max - setup.domain.min;
  const Vec3d way = free.joint == Joint::slide  ? free.direction
                    : length(setup.gravity) > 0 ? normalized(setup.gravity)
                                                : normalized(side);
  const double range =
      std::min(free.high - free.low, hinged ? 2 * pi : dot(highest(way, -way), side));
  double weight = weight_on_joint(free, wall, setup);
  if (free.joint == Joint::slide && weight > 0 && wall.motions.size() == 1)
    weight *= std::abs(dot(way, normalized(setup.gravity)));
  const double force = weight + greatest_load(free) + free.spring * std::abs(free.offset);
  const double inertia = inertia_on_joint(free, wall);

  double speed = std::sqrt(
      2 * (weight * (hinged ? std::min(range, 2.0) : range) + (force - weight) * range) / inertia);
  if (free.spring > 0) speed = std::min(speed, force / std::sqrt(free.spring * inertia));
  if (free.damping > 0) speed = std::min(speed, force / free.damping);
  speed *= lever;
  if (free.wetted.area() > 0) {
    // With the drag of a sphere in Newton's range, on a quarter of the surface.
    const double drag = 0.44 * fluid_density(setup) / 2 * free.wetted.area() / 4;
    speed = std::min(speed, std::sqrt((hinged ? 2 * force / lever : force) / drag));
  }
  return speed + length(free.velocity) + length(free.spin) * (hinged ? lever : free.reach);
}

double expected_force(const Freedom& free, const Wall& wall, const Case& setup) {
  const double load = weight_on_joint(free, wall, setup) + greatest_load(free);
  return free.joint == Joint::hinge ? 2 * load / free.reach : load;
}

double least_mass(const Freedom& free, const Wall& wall) {
  const double square = free.reach * free.reach;
  if (free.joint == Joint::slide) return free.own.mass;
  if (free.joint == Joint::hinge) return inertia_on_joint(free, wall) / square;
  return 1 / (1 / free.own.mass + square / principal_axes(free.own.moments).moments.x);
}

StepLimit free_wall_step(const Case& setup) {
  StepLimit limit{infinity, ""};
  each_freedom(setup, [&](const Freedom& free, const Wall& wall) {
    limit.apply(swing_period(free, wall, setup) / 200, "1/200 of the swing of a free wall");
  });
  return limit;
}

Intervals intervals_of(const Freedom& free, const Wall& wall, const Case& setup) {
  double longest = std::min(64.0, swing_period(free, wall, setup) / 300 / setup.time_step);
  double untouched = longest;
  const Box domain{setup.domain.min, setup.domain.max};
  const Vec3d side = highest(shared_sides(bounds_of_shape(wall.shape), domain), Vec3d{});
  const double face = std::max({side.x * side.y, side.y * side.z, side.z * side.x});
  // A contact lasts twenty steps or more, and its grain moves a heavy wall so much less.
  for (const Group& group : setup.groups) {
    if (!group.has_grains() || group.fixed) continue;
    const double size = group.diameter.max;
    const double ratio =
        least_mass(free, wall) / (setup.materials[group.material].density * sphere_volume(size));
    const double layer =
        std::min(face / (size * size),
                 group.stream() != nullptr ? infinity : static_cast<double>(group.count));
    longest = std::min(longest, 1.5 * std::sqrt(ratio));
    untouched = std::min(untouched, 1.5 * std::sqrt(ratio / std::max(layer, 1.0)));
  }
  return {std::max(1.0, std::floor(longest)), std::max(1.0, std::floor(untouched))};
}

}  // namespace saltation
