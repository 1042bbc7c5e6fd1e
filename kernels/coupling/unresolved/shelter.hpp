#pragma once

// A grain is offered the mean flow of some cells. Where that flow runs along a wall or a bed, it
// slows to nothing within a layer that is thinner than they are, and a grain in it feels less.

#include "kernels/coupling/unresolved/forces.hpp"
#include "kernels/grid/room.hpp"

namespace saltation::coupling {

/// A bed's sharp surface is smoothed on the way to the cells and back, into nearly a logistic curve
/// of this width.
SALTATION_HD float surface_width(const GrainInFlow& grain, float spread) {
  return (1 / 1.6F) * std::sqrt(2 * spread * spread + 0.1F * grain.width * grain.width);
}

/// The solid fraction that a flow through the surface of a bed at rest meets, where the cells show
/// a looser one. It is the top of the curve that has their value and slope. A slope that the
/// packing's own scatter may give is left out.
SALTATION_HD float solid_in_surface(const GrainInFlow& grain, const Ambient& ambient, float solid,
                                    Vec3f slip, float spread) {
  const float speed = length(slip);
  const float resting = speed - 10 * length(grain.velocity);
  if (solid < 0.05F || resting <= 0) return solid;
  const float rise =
      surface_width(grain, spread) * std::fabs(dot(ambient.solid_slope, slip)) / (speed * solid);
  const float top =
      clamped(solid / (1 - clamped(rise - 0.02F, 0.0F, 0.9F)), solid, greater(solid, packed_solid));
  return std::fma(clamped(10 * top - 3, 0.0F, 1.0F) * (resting / speed), top - solid, solid);
}

/// The solid fraction that is offered tells how deep a grain lies in the surface of a bed. A buried
/// grain feels the seepage in the bed, which the fluid fields give when they are carried on to its
/// solid fraction. So the grains that stand out bear the stress of a current, as real ones do.
SALTATION_HD Shelter shelter_in_bed(const GrainInFlow& grain, const Ambient& ambient,
                                    float spread) {
  const float full = ambient.drive.scalar * (1 / packed_solid);
  if (full < 0.1F || full > 0.99F) return {};
  const float width = surface_width(grain, spread);
  const float steepness = length(ambient.solid_slope) * (1 / packed_solid);
  const float sharp = clamped(2.5F * width * steepness / (full * (1 - full)) - 1, 0.0F,
                              lesser(10 * full - 1, 1.0F));
  if (sharp == 0) return {};
  const float height = width * natural_log((1 - full) / full);
  // The flow rises evenly through the roughness (Nikora et al. 2001).
  const float share = sharp * clamped(0.5F - height / grain.width, 0.0F, 1.0F);
  const Vec3f normal = (-1 / (packed_solid * steepness)) * ambient.solid_slope;
  const Vec3f current =
      ((1 - full) / steepness) * across_normal(ambient.change_along(normal), normal);
  const float through = dot(ambient.motion.vector - grain.velocity, normal);
  const float along = dot(current, current) / (dot(current, current) + through * through + 1e-20F);
  return {share * current, share * along, sharp * along};
}

/// The nearest wall or face that holds the fluid.
struct WallBeside {
  static constexpr float reach = 1.5F;

  Vec3f normal{}, velocity{};
  float distance = reach, roughness = 0;

  SALTATION_HD WallBeside(const Scene& scene, Vec3d point, Step step) {
    scene.nearest_face(point, distance, [&](int face, const FacePatch& patch) {
      normal = direction(face).as<float>();
      velocity = patch.velocity;
    });
    const NearestWall found = scene.nearest_wall(point, distance, step);
    if (found.direction == Vec3d{}) return;
    normal = found.direction.as<float>();
    velocity = scene.walls.pose(found.wall, step)
                   .velocity_at(scale_add(-found.distance, found.direction, point));
    distance = static_cast<float>(found.distance);
    roughness = scene.substances[found.wall + 1].roughness;
  }

  /// The grain is `apart` from the centre of its cell, and mapped from `offset`. In a bed the fluid
  /// slides. The `eddies` and their slope become those of the grain's height: weaker as the flow
  /// is, and as much shorter lived as it is lower.
  [[nodiscard]] SALTATION_HD Shelter shelter(Vec3f motion, Vec3f& eddies, Vec3f& gust_slope,
                                             Vec3f apart, Vec3f offset, float solid,
                                             const FluidForces& forces) const {
    const Vec3f flow = across_normal(motion - velocity, normal);
    const float speed = length(flow);
    if (normal == Vec3f{} || speed < 1e-9F) return {};
    // The mean height of the cells whose flow is offered.
    const float centre = greater(distance - dot(apart, normal), 0.01F);
    const Vec3f weights = spline_weights(clamped(dot(offset, normal), -0.5F, 0.5F));
    const float mapped = centre + weights.z - (centre > 1 ? weights.x : 0);
    const float smoothed = greater(0.64F * forces.spread * forces.spread - 0.16F, 0.0F);
    const float height = greater(
        std::sqrt(std::fma(1 - distance / reach, smoothed, mapped * mapped)), forces.stiff_height);
    const float lowness = lesser(distance / height, 1.0F);
    lbm::WallLaw::Share below{lowness, 1};
    if (forces.turbulent)
      below = lbm::WallLaw::share_of_speed(lowness, speed, forces.viscosity / height,
                                           roughness / height);
    const float clear = clamped(1.5F - 10 * solid, 0.0F, 1.0F);
    const float left = std::fma(clear, below.value - 1, 1.0F);
    const float rise = lowness < 1 ? clear * eddies.x * below.slope / height : 0;
    gust_slope = scale_add(left, gust_slope, rise * normal);
    eddies.x *= left;
    eddies.y *= left * left * std::fma(clear, lowness - 1, 1.0F);
    return {(1 - left) * flow};
  }
};

}  // namespace saltation::coupling
