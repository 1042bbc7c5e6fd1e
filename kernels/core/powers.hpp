#pragma once

// Logarithms and powers in FP32, for correlations. Like those of elementary.hpp, they give the same
// bits on every back end.

#include "kernels/core/elementary.hpp"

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

SALTATION_HD float natural_log(float x) { return std::numbers::ln2_v<float> * log_two(x); }
/// e^-x.
SALTATION_HD float decay(float x) { return two_to(-std::numbers::log2e_v<float> * x); }
/// A base of zero counts as 1e-30.
SALTATION_HD float raised(float base, float exponent) {
  return two_to(exponent * log_two(greater(base, 1e-30F)));
}

}  // namespace saltation
