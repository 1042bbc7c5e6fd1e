#pragma once

// What a fluid does to a sphere among others. `solid` is the solid fraction, and a Reynolds number
// is that of the superficial slip speed.

#include "kernels/core/elementary.hpp"
#include "kernels/grid/rules.hpp"

namespace saltation {

/// For positive x, within 1e-7.
SALTATION_HD float log_two(float x) {
  // The mantissa is taken between the roots of one half and of two.
  const int exponent = (bits_as<std::int32_t>(x) - 0x3f3504f3) >> 23;
  const auto mantissa = bits_as<float>(bits_as<std::int32_t>(x) - exponent * (1 << 23));
  const float ratio = (mantissa - 1) * reciprocal(mantissa + 1);
  const float square = ratio * ratio;
  const float series =
      std::fma(square, std::fma(square, std::fma(square, 1.0F / 7, 0.2F), 1.0F / 3), 1.0F);
  return std::fma(2 * std::numbers::log2e_v<float> * ratio, series, static_cast<float>(exponent));
}

/// 2^x, within 3e-7 of itself.
SALTATION_HD float two_to(float x) {
  x = clamped(x, -100.0F, 100.0F);
  const float whole = (x + 0x1.8p23F) - 0x1.8p23F;
  const float rest = (x - whole) * std::numbers::ln2_v<float>;
  float series = 1;
  SALTATION_UNROLL_FULLY
  for (int k = 6; k > 0; --k)
    series = std::fma(rest * (1.0F / static_cast<float>(k)), series, 1.0F);
  return series * bits_as<float>((static_cast<int>(whole) + 127) << 23);
}

/// The drag, without the force of the pressure gradient, over Stokes's at the superficial speed.
SALTATION_HD float drag_factor(DragLaw law, float solid, float reynolds) {
  constexpr float log_of_ten = 3.321928095F;
  reynolds = greater(reynolds, 1e-12F);
  const float voids = 1 - solid;
  const float per_voids = reciprocal(voids);
  const float log_reynolds = log_two(reynolds);
  if (law == DragLaw::beetstra) {  // Beetstra, van der Hoef and Kuipers (2007)
    const float inertia =
        (per_voids + 3 * solid * voids + 8.4F * two_to(-0.343F * log_reynolds)) *
        reciprocal(1 + two_to(3 * log_of_ten * solid - (0.5F + 2 * solid) * log_reynolds));
    return (10 * solid + (0.413F / 24) * reynolds * inertia) * per_voids * per_voids +
           voids * voids * (1 + 1.5F * std::sqrt(solid));
  }
  if (law == DragLaw::gidaspow) {  // Gidaspow (1994): Ergun when dense, else Wen and Yu
    if (solid > 0.2F) return (150 * solid + 1.75F * reynolds) * per_voids * per_voids * (1.0F / 18);
    const float alone =
        reynolds < 1000 ? 1 + 0.15F * two_to(0.687F * log_reynolds) : (0.44F / 24) * reynolds;
    return alone * two_to(-3.65F * log_two(voids));
  }
  const float root = 0.63F * std::sqrt(reynolds) + 4.8F;  // Di Felice (1994)
  const float off = 1.5F - log_reynolds * (1 / log_of_ten);
  const float exponent = 3.7F - 0.65F * two_to(-0.5F * std::numbers::log2e_v<float> * off * off);
  return (1.0F / 24) * root * root * two_to(-exponent * log_two(voids));
}

/// Gunn (1978).
SALTATION_HD float nusselt(float solid, float reynolds, float cube_root_of_prandtl) {
  const float voids = 1 - solid;
  const float log_reynolds = log_two(greater(reynolds, 1e-30F));
  return (7 - 10 * voids + 5 * voids * voids) *
             (1 + 0.7F * cube_root_of_prandtl * two_to(0.2F * log_reynolds)) +
         (1.33F - 2.4F * voids + 1.2F * voids * voids) * cube_root_of_prandtl *
             two_to(0.7F * log_reynolds);
}

}  // namespace saltation
