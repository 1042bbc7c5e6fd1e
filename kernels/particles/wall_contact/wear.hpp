#pragma once

// The work with which a contact wears a wall in one step. A coefficient turns it into a volume.

#include "kernels/particles/shapes/kinematics.hpp"

namespace saltation::dem {

/// The load of a contact that slides. One that sticks only flexes, and has none.
SALTATION_HD float sliding_load(const Response& response, Vec3f normal) {
  const float shear = length(across_normal(response.force, normal));
  return shear < 0.999F * response.friction * response.pressing ? 0 : response.pressing;
}

/// Archard (1953): that load times the distance slid.
SALTATION_HD float sliding_work(float load, Vec3f velocity, Vec3f normal) {
  return load * length(across_normal(velocity, normal));
}

/// Finnie (1960), for an impact at the angle a to the surface: m v^2 times sin 2a - 3 sin^2 a up to
/// tan a = 1/3, and times cos^2 a / 3 beyond.
SALTATION_HD float cutting_work(float mass, Vec3f velocity, Vec3f normal) {
  const float into = -dot(velocity, normal);
  if (into <= 0) return 0;
  const float along = length(across_normal(velocity, normal));
  return mass * (3 * into < along ? into * (2 * along - 3 * into) : along * along / 3);
}

}  // namespace saltation::dem
