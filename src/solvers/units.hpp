#pragma once

#include "case/region.hpp"
#include "kernels/core/quantity.hpp"
#include "kernels/core/region.hpp"

namespace saltation {

/// What a solver's kernels count in.
struct Units {
  Vec3d origin;
  double metres, seconds, kilograms;

  [[nodiscard]] Vec3d position(Vec3d point) const { return (point - origin) / metres; }
  [[nodiscard]] Vec3d velocity(Vec3d speed) const { return (seconds / metres) * speed; }
  [[nodiscard]] double newtons() const { return kilograms * metres / (seconds * seconds); }
  [[nodiscard]] double joules() const { return newtons() * metres; }
  /// One unit of this dimension.
  [[nodiscard]] double in_si(Dimension of) const {
    return whole_power(kilograms, of.mass) * whole_power(metres, of.length) *
           whole_power(seconds, of.time);
  }
  [[nodiscard]] Volume volume(const Region& region) const {
    if (const auto* box = std::get_if<Box>(&region)) {
      return {Volume::Kind::box, position(0.5 * (box->min + box->max)),
              (box->max - box->min) / (2 * metres)};
    }
    if (const auto* cylinder = std::get_if<Cylinder>(&region)) {
      const Vec3d axis = cylinder->to - cylinder->from;
      return {Volume::Kind::cylinder, position(0.5 * (cylinder->from + cylinder->to)),
              Vec3d{cylinder->radius, cylinder->radius, length(axis) / 2} / metres,
              normalized(axis)};
    }
    const auto& ball = std::get<Sphere>(region);
    return {Volume::Kind::ball, position(ball.center), (ball.radius / metres) * Vec3d{1, 1, 1}};
  }
};

}  // namespace saltation
