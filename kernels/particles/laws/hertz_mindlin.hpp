#pragma once

#include "kernels/particles/contact.hpp"
#include "kernels/particles/laws/coefficients.hpp"

namespace saltation {

/// Elastic spheres (Hertz; Mindlin 1949), damped so that the restitution is the same at any speed.
struct HertzMindlin {
  static Coefficients coefficients(const PairProperties& pair) {
    return {2 * pair.young, 8 * pair.shear, std::sqrt(5.0 / 6), 1};
  }

  /// The tangential force follows the contact radius down as the contact unloads, and does not
  /// follow it up (Thornton et al. 2011), so the spring gives back no more than it was given.
  SALTATION_HD static Patch patch(float radius, float overlap, float approach) {
    const float area = radius * overlap;
    const float per_size = inverse_root(area);
    const float growth = (approach * per_size) * (radius * per_size);
    return {area * per_size, 2.0F / 3, clamped(std::fma(-0.5F, growth, 1.0F), 0.0F, 1.0F)};
  }
};

}  // namespace saltation
