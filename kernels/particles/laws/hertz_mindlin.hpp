#pragma once

#include "kernels/particles/contact.hpp"
#include "kernels/particles/laws/coefficients.hpp"

namespace saltation {

/// Elastic spheres (Hertz; Mindlin 1949), damped so that the restitution is the same at any speed.
struct HertzMindlin {
  static Coefficients coefficients(const PairProperties& pair) {
    return {2 * pair.young, 8 * pair.shear, std::sqrt(5.0 / 6), 1};
  }

  SALTATION_HD static Patch patch(const Pairing& /*pair*/, const Touch& touch, float approach) {
    const float area = touch.radius * touch.overlap;
    const float per_size = inverse_root(area);
    return {area * per_size, 2.0F / 3, kept(touch.radius, per_size, approach)};
  }

  /// The tangential force follows the contact radius down as the contact unloads, and does not
  /// follow it up (Thornton et al. 2011), so the spring gives back no more than it was given.
  SALTATION_HD static float kept(float radius, float per_size, float approach) {
    const float growth = (approach * per_size) * (radius * per_size);
    return clamped(std::fma(-0.5F, growth, 1.0F), 0.0F, 1.0F);
  }
};

}  // namespace saltation
