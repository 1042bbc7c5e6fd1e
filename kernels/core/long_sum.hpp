#pragma once

#include "kernels/core/exact_sums.hpp"

namespace saltation {

/// One sum in the digits of ExactSums, with more of them for its carries. The last has the sign.
struct LongSum {
  static constexpr int length = ExactSums::digits + 8;

  std::int64_t* digits;

  /// The nth of several that lie in a row.
  SALTATION_HD static LongSum among(std::int64_t* digits, std::size_t nth) {
    return {digits + nth * length};
  }

  /// Many threads may add at once.
  SALTATION_HD void add(float value) const {
    const ExactSums::Part part = ExactSums::part_of(value);
    if (part.whole != 0) atomic_add(digits + part.digit, part.whole);
  }

  SALTATION_HD void clear() const {
    SALTATION_UNROLL(8)
    for (int k = 0; k < length; ++k) digits[k] = 0;
  }

  /// Leaves all digits but the last between 0 and 255.
  void carry() const {
    for (int k = 0; k + 1 < length; ++k) {
      digits[k + 1] += digits[k] >> 8;
      digits[k] &= 255;
    }
  }

  /// The same whether or not it has been carried.
  [[nodiscard]] SALTATION_HD double value() const {
    std::int64_t top = 0;
    SALTATION_UNROLL(20)
    for (int k = 0; k < length; ++k) top = (top >> 8) + digits[k];
    const std::int64_t sign = top < 0 ? -1 : 1;
    double size = 0;
    top = 0;
    SALTATION_UNROLL(4)
    for (int k = 0; k < length; ++k) {
      top = (top >> 8) + sign * digits[k];
      size = size / 256 + static_cast<double>(k + 1 < length ? top & 255 : top);
    }
    return std::ldexp(static_cast<double>(sign) * size, ExactSums::unit + 8 * (length - 1));
  }
};

/// Joins the copies of ExactSums into a LongSum each. An item is a digit of those.
struct JoinCopies {
  static constexpr auto name = "output.join_sums";

  ExactSums from;
  std::int64_t* digits;

  SALTATION_HD void operator()(Index item) const {
    constexpr Index in_half_a_word = 4;
    const Index sum = item / LongSum::length;
    const Index digit = item % LongSum::length;
    const bool low = digit < ExactSums::digits;
    const bool high = digit - in_half_a_word < ExactSums::digits;
    std::int64_t total = 0;
    SALTATION_UNROLL(16)
    for (std::size_t copy = 0; copy < ExactSums::copies; ++copy) {
      const std::int64_t* words = from.words + (copy * from.sums + sum) * ExactSums::digits;
      total +=
          (low ? words[digit] & 0xffffffff : 0) + (high ? words[digit - in_half_a_word] >> 32 : 0);
    }
    digits[item] = total;
  }
};

}  // namespace saltation
