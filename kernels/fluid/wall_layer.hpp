#pragma once

#include "kernels/fluid/flow.hpp"
#include "kernels/fluid/wall_law.hpp"
#include "kernels/grid/scene.hpp"

namespace saltation::lbm {

/// The nearest piece of wall that a cell's cut links meet, and the flow along it.
struct WallLayer {
  float distance = 2, roughness = 0;
  Vec3f normal{}, heading{};  ///< The second is that of the fluid against the wall.
  float speed = 0;

  SALTATION_HD WallLayer(const Scene& scene, const BoundaryNodes& nodes, Index row, Cell cell,
                         Vec3f velocity, Step step) {
    int nearest = -1;
    each_link(nodes.rows[row].cuts, [&](int link) {
      const CutLink cut = nodes.cuts[nodes.at(row, link)];
      if (!cut.holds()) return;
      const float height = cut.length() * std::fabs(dot(direction(link).as<float>(),
                                                        nodes.normals[nodes.at(row, link)]));
      if (height > distance - 1e-3F) return;
      distance = height;
      nearest = link;
    });
    if (nearest < 0) return;
    const CutLink cut = nodes.cuts[nodes.at(row, nearest)];
    normal = nodes.normals[nodes.at(row, nearest)];
    distance = greater(distance, 0.01F);
    roughness = cut.rule == CutLink::Rule::wall ? scene.substances[cut.owner + 1].roughness : 0;
    const Vec3f along =
        across_normal(velocity - scene.velocity_of(cut, cell, nearest, step), normal);
    speed = length(along);
    if (flows()) heading = along / speed;
  }

  [[nodiscard]] SALTATION_HD bool is_at_a_wall() const { return distance < 2; }
  [[nodiscard]] SALTATION_HD bool flows() const { return speed > 1e-9F; }

  /// Of the speed away from the wall, where `strain` is twice the rate of strain.
  [[nodiscard]] SALTATION_HD float rise(const Tensor& strain) const {
    const Tensor along = symmetric_product(heading, normal);
    return std::fma(2.0F, dot(along.shear, strain.shear), dot(along.normal, strain.normal));
  }

  /// With the mean of that rise all the cells along a slanting wall find the same speed at the
  /// matching height, and so slip alike.
  [[nodiscard]] SALTATION_HD float matched_speed(const Turbulence& turbulence, Index index) const {
    const float mean = clamped(turbulence.rises[index], -0.5F * speed, speed / distance);
    return std::fma(WallDistance::matching - distance, mean, speed);
  }

  [[nodiscard]] SALTATION_HD WallLaw law(const Turbulence& turbulence, Index index) const {
    const WallDistance wall = turbulence.walls[index];
    return {matched_speed(turbulence, index),
            turbulence.true_height(wall),
            turbulence.viscosity,
            roughness,
            turbulence.mixing_at_wall(index),
            1 - lesser(distance / wall.half_width, 0.5F)};
  }

  /// That which gives the law's stress. A wall never drives the flow.
  [[nodiscard]] SALTATION_HD float slip(const Turbulence& turbulence, Index index) const {
    const WallDistance wall = turbulence.walls[index];
    return lesser(
        law(turbulence, index).slip(turbulence.stiffening(wall) / turbulence.driven_share(wall)),
        speed);
  }
};

/// What grains make of a cell beside a wall.
struct WallPacking {
  float voids = 1;
  float packed = 0;  ///< From 0 in clear fluid to 1 in a bed, whose boundary layer no cell holds.
  Vec3f sliding{};   ///< The part of the flow that the wall therefore does not hold.
};

/// The share of a bed's motion along a wall that the fluid there has to shear for. It is left out
/// where neither the cells nor a wall law hold its layer.
SALTATION_HD float sheared_share(Vec3f velocity, const Turbulence& turbulence, std::size_t index) {
  const float layer = 400 * turbulence.viscosity * turbulence.viscosity;
  return greater(layer / (layer + dot(velocity, velocity)),
                 turbulence.onset(turbulence.wall_at(index)));
}

}  // namespace saltation::lbm
