#include "solvers/walls/periodic_window.hpp"

#include <algorithm>

#include "case/derived/shapes.hpp"

namespace saltation {
namespace {

bool travels_along(const Wall& wall, int axis) {
  return std::ranges::any_of(wall.motions, [&](const WallMotion& motion) {
    const bool orbits =
        motion.rotate && &motion != wall.motions.data() && std::abs(motion.rotate->axis[axis]) < 1;
    const bool slides = motion.free && motion.free->joint != Joint::hinge &&
                        (motion.free->joint == Joint::loose || motion.free->direction[axis] != 0);
    return orbits || slides || motion.velocity.has_part_along(axis) ||
           motion.amplitude[axis] != 0 || (motion.servo && motion.servo->direction[axis] != 0);
  });
}

}  // namespace

PeriodicWindow periodic_window(const Wall& wall, const Domain& domain, bool steered) {
  if (std::holds_alternative<Plane>(wall.shape)) return {};
  const auto [min, max] = bounds_of_shape(wall.shape);
  PeriodicWindow window;
  window.anchor = 0.5 * (min + max);
  if (const Rotation* rotation = wall.own_rotation()) {
    window.anchor = scale_add(dot(window.anchor - rotation->origin, rotation->axis), rotation->axis,
                              rotation->origin);
  }
  for (int axis = 0; axis < 3; ++axis) {
    window.along[axis] = domain.periodic.at(axis) &&
                         (steered || travels_along(wall, axis) || wall.start.shift[axis] != 0);
    // A wall that does not span the domain is taken whole, wherever it is written.
    const bool spans = min[axis] <= domain.min[axis] && max[axis] >= domain.max[axis];
    window.home[axis] = spans ? window.anchor[axis] : (domain.min[axis] + domain.max[axis]) / 2;
  }
  return window;
}

}  // namespace saltation
