#pragma once

#include "case/case.hpp"
#include "kernels/core/region.hpp"

namespace saltation {

/// The units that the grains' kernels count in. They follow from the physics of a case alone.
struct Scale {
  explicit Scale(const Case& setup);

  Vec3d origin;
  double metres, seconds, kilograms;
  double smallest_diameter;  ///< In these units.
  Space space;

  [[nodiscard]] Vec3d position(Vec3d point) const { return (point - origin) / metres; }
  [[nodiscard]] Vec3d velocity(Vec3d speed) const { return (seconds / metres) * speed; }
  [[nodiscard]] double newtons() const { return kilograms * metres / (seconds * seconds); }
  [[nodiscard]] double joules() const { return newtons() * metres; }
  /// The mass of a sphere of unit radius.
  [[nodiscard]] double density(const Material& material) const;
  [[nodiscard]] Volume volume(const Region& region) const;
};

}  // namespace saltation
