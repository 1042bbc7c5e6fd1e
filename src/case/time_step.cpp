#include "case/time_step.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

#include "base/units.hpp"
#include "case/shapes.hpp"
#include "kernels/core/elementary.hpp"

namespace saltation {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double pi = std::numbers::pi;

double distance_from_axis(Vec3d point, const Rotation& rotation) {
  return length(cross(rotation.axis, point - rotation.origin));
}

/// No point of a shape is farther than this from the axis.
struct Reach {
  const Rotation& rotation;
  bool by_vertex;  ///< Else a mesh counts by its bounds, on which the step of stored runs rests.

  double operator()(const Plane& /*plane*/) const { return infinity; }
  double operator()(const Box& box) const {
    double reach = 0;
    for (const Vec3d corner : corners(box))
      reach = std::max(reach, distance_from_axis(corner, rotation));
    return reach;
  }
  double operator()(const Cone& cone) const {
    return std::max(distance_from_axis(cone.from, rotation) + cone.radii[0],
                    distance_from_axis(cone.to, rotation) + cone.radii[1]);
  }
  double operator()(const Disc& disc) const {
    return distance_from_axis(disc.center, rotation) + disc.radius;
  }
  double operator()(const Mesh& mesh) const {
    if (!by_vertex || !mesh.triangles) return (*this)(bounds(mesh));
    double reach = 0;
    for (const Triangle& triangle : *mesh.triangles) {
      for (const Vec3d vertex : triangle)
        reach = std::max(reach, distance_from_axis(vertex, rotation));
    }
    return reach;
  }
};

double fastest_wall(const Case& simulation) {
  double fastest = 0;
  for (const Wall& wall : simulation.walls) {
    if (wall.acts_on_grains) fastest = std::max(fastest, surface_speed(wall, simulation));
  }
  return fastest;
}

double speed_after_fall(const Case& simulation, double initial_speed) {
  const Vec3d sides = simulation.domain.max - simulation.domain.min;
  const Vec3d pull = highest(simulation.gravity, -simulation.gravity);
  return std::sqrt(initial_speed * initial_speed + 2 * dot(pull, sides));
}

/// The smallest radius of each material; infinite, as for a wall, if no grain is made of it.
std::vector<double> smallest_radii(const Case& simulation) {
  std::vector<double> radii(simulation.materials.size(), infinity);
  for (const Group& group : simulation.groups) {
    if (group.has_grains())
      radii[group.material] = std::min(radii[group.material], group.diameter.min / 2);
  }
  return radii;
}

struct Collision {
  double mass, radius, modulus;  ///< Reduced.
};

Collision reduce(const Case& simulation, std::array<int, 2> materials,
                 std::array<double, 2> radii) {
  Collision inverse{};
  for (int side = 0; side < 2; ++side) {
    const Material& material = simulation.materials[materials[side]];
    inverse.mass += 1 / (material.density * sphere_volume(2 * radii[side]));
    inverse.radius += 1 / radii[side];
    inverse.modulus += material.compliance();
  }
  return {1 / inverse.mass, 1 / inverse.radius, 1 / inverse.modulus};
}

double hertz_duration(const Collision& collision, double speed) {
  const double ratio = collision.mass / collision.modulus;
  return speed > 0 ? 2.868 * power(ratio * ratio / (collision.radius * speed), 0.2) : infinity;
}

/// At its surface a sphere that is free to turn resists with 2/7 of its mass.
double linear_duration(const Collision& collision, const ContactPair& pair) {
  return pi * std::sqrt(collision.mass / std::max(pair.stiffness, 3.5 * pair.tangential_stiffness));
}

double shortest_contact(const Case& simulation, const std::vector<double>& radii, double speed) {
  const bool linear = simulation.contacts.law.linear;
  double shortest = infinity;
  for (const ContactPair& pair : simulation.contacts.pairs) {
    const std::array sizes{radii[pair.between[0]], radii[pair.between[1]]};
    if (std::isinf(std::min(sizes[0], sizes[1]))) continue;
    const Collision collision = reduce(simulation, pair.between, sizes);
    shortest = std::min(
        shortest, linear ? linear_duration(collision, pair) : hertz_duration(collision, speed));
  }
  return shortest;
}

Step to_step(double count) { return count < 0x1p62 ? static_cast<Step>(count) : never; }

}  // namespace

double surface_speed(const Wall& wall, const Case& simulation) {
  double speed = 0;
  for (const WallMotion& motion : wall.motions) {
    speed += motion.shifting_speed() + motion.belt.greatest();
    if (!motion.rotate) continue;
    const Reach reach{*motion.rotate, simulation.grid.has_value()};
    const double in_domain = reach(Box{simulation.domain.min, simulation.domain.max});
    // An earlier motion may take the shape anywhere.
    const double own = &motion == wall.motions.data() ? std::visit(reach, wall.shape) : infinity;
    speed += motion.rotate->rate.greatest() * std::min(own, in_domain);
  }
  return speed;
}

double least_rayleigh_time(const Case& simulation) {
  const auto radii = smallest_radii(simulation);
  double least = infinity;
  for (std::size_t i = 0; i < radii.size(); ++i) {
    const Material& material = simulation.materials[i];
    const double shear = material.young / (2 * (1 + material.poisson));
    least = std::min(least, pi * radii[i] * std::sqrt(material.density / shear) /
                                (0.1631 * material.poisson + 0.8766));
  }
  return least;
}

StepLimit step_limit(const Case& simulation, double initial_speed) {
  const auto radii = smallest_radii(simulation);
  StepLimit limit{infinity, ""};
  const double speed = speed_after_fall(simulation, initial_speed) + fastest_wall(simulation);
  // The fastest grain may meet another head on.
  const double contact = shortest_contact(simulation, radii, speed + initial_speed);
  if (simulation.contacts.law.linear && std::isfinite(contact)) {
    limit.apply(contact / 50, "a fiftieth of the shortest contact");
  } else {
    limit.apply(least_rayleigh_time(simulation) / 5, "a fifth of the Rayleigh time");
    limit.apply(contact / 20, "a twentieth of the fastest impact to be expected");
  }
  for (const double radius : radii) {
    if (speed > 0)
      limit.apply(radius / 10 / speed, "the time in which a grain may move a tenth of its radius");
  }
  return limit;
}

double rounded_down(double step) {
  const std::string decimal = fmt::format("{:.12e}", step);
  const int digits = 10 * (decimal[0] - '0') + (decimal[2] - '0');
  const int decade = std::stoi(decimal.substr(decimal.find('e') + 1)) - 1;
  const auto scaled = [&](int value) {
    return parse_number(std::to_string(value), {.decade = decade}).value_or(step);
  };
  for (const int round : {80, 50, 40, 25, 20, 10}) {
    if (round <= digits && scaled(round) >= 0.8 * step) return scaled(round);
  }
  return scaled(digits);
}

Step step_from(double time, double time_step) {
  const double count = time / time_step;
  return to_step(std::ceil(count - std::max(1e-6, 1e-15 * count)));
}

Step step_until(double time, double time_step) {
  const double count = time / time_step;
  return to_step(std::floor(count + std::max(1e-6, 1e-15 * count)));
}

}  // namespace saltation
