#pragma once

#include "kernels/core/atomic.hpp"
#include "kernels/core/elementary.hpp"
#include "kernels/core/vec.hpp"

namespace saltation {

/// Sums floats without rounding, and so in any order. A float is a whole number times a power of
/// two: it goes into the 64-bit digit that serves its exponent, which has room for 2^31 of them.
struct Tally {
  static constexpr int digits = 32;    ///< Each is worth 256 times the one before.
  static constexpr int unit = -150;    ///< The first is worth 2^unit.
  static constexpr Index copies = 64;  ///< So that threads seldom meet.

  std::int64_t* words;
  int sums;

  SALTATION_HD void add(int sum, Index item, float value) const {
    if (value == 0) return;
    const auto bits = bits_as<std::uint32_t>(value);
    const std::uint32_t exponent = bits >> 23 & 255;
    const std::int64_t whole =
        exponent == 0 ? (bits & 0x7fffff) << 1 : ((bits & 0x7fffff) | 0x800000) << (exponent & 7);
    atomic_add(words + (std::size_t{copy_for(item)} * sums + sum) * digits + (exponent >> 3),
               value < 0 ? -whole : whole);
  }

  /// Keeps 48 bits of the double.
  SALTATION_HD void add(int sum, Index item, double value) const {
    const auto head = static_cast<float>(value);
    add(sum, item, head);
    add(sum, item, static_cast<float>(value - head));
  }

  template <class T>
  SALTATION_HD void add(int first_sum, Index item, Vec3<T> value) const {
    add(first_sum, item, value.x);
    add(first_sum + 1, item, value.y);
    add(first_sum + 2, item, value.z);
  }

 private:
  SALTATION_HD static Index copy_for(Index item) {
#ifdef __CUDA_ARCH__
    return item % copies;
#else
    return item / 128 % copies;  // a CPU thread takes long runs of items
#endif
  }
};

}  // namespace saltation
