#include "solvers/particles/scale.hpp"

#include <algorithm>

#include "case/shapes.hpp"
#include "kernels/particles/grains.hpp"

namespace saltation {

Scale::Scale(const Case& setup)
    : origin(setup.domain.min), metres(0), seconds(setup.time_step), kilograms(0) {
  double smallest = std::numeric_limits<double>::infinity();
  double largest = 0;
  for (const Group& group : setup.groups) {
    if (group.count == 0) continue;
    smallest = std::min(smallest, group.diameter.min);
    largest = std::max(largest, group.diameter.max);
    kilograms = std::max(
        kilograms, setup.materials[group.material].density * sphere_volume(group.diameter.max));
  }
  const Vec3d side = setup.domain.max - setup.domain.min;
  if (largest == 0) {
    smallest = largest = std::min({side.x, side.y, side.z}) / 4;
    kilograms = 1;
  }
  metres = largest / largest_diameter;
  smallest_diameter = smallest / metres;
  const auto [x, y, z] = setup.domain.periodic;
  // A centre on a face that is not periodic is still inside.
  space = {nearest(side / metres) + Vec3l{x ? 0 : 1, y ? 0 : 1, z ? 0 : 1}, {x, y, z}};
}

double Scale::density(const Material& material) const {
  return material.density * sphere_volume(2 * metres) / kilograms;
}

Volume Scale::volume(const Region& region) const {
  if (const auto* box = std::get_if<Box>(&region)) {
    return {Volume::Kind::box, position(0.5 * (box->min + box->max)),
            (box->max - box->min) / (2 * metres)};
  }
  if (const auto* cylinder = std::get_if<Cylinder>(&region)) {
    const Vec3d axis = cylinder->to - cylinder->from;
    return {Volume::Kind::cylinder, position(0.5 * (cylinder->from + cylinder->to)),
            Vec3d{cylinder->radius, cylinder->radius, length(axis) / 2} / metres, normalized(axis)};
  }
  const auto& ball = std::get<Sphere>(region);
  return {Volume::Kind::ball, position(ball.center), (ball.radius / metres) * Vec3d{1, 1, 1}};
}

}  // namespace saltation
