#pragma once

// For the CPU alone: records laid out so that a loop over them becomes one pass of SIMD code.

#include <array>
#include <cstring>
#include <utility>

#include "kernels/core/elementary.hpp"
#include "kernels/core/vec.hpp"

namespace saltation {

inline constexpr Index lane_count = 8;

template <class T>
using PerLane = std::array<T, lane_count>;

/// Calls `body(lane)` for each lane. The lanes must not depend on one another.
template <class Body>
SALTATION_HD void each_lane(Body body) {
#ifdef __clang__
#pragma clang loop vectorize(assume_safety)
#else
#pragma GCC unroll 1
#pragma GCC ivdep
#endif
  for (std::size_t lane = 0; lane < lane_count; ++lane) body(lane);
}

/// A record for each lane, stored one 32-bit word after another.
template <class T>
class Lanes {
 public:
  SALTATION_HD T operator[](std::size_t lane) const { return get(lane, each_word); }
  SALTATION_HD void set(std::size_t lane, T value) { set(lane, bits_as<Row>(value), each_word); }

  /// Takes `records[indices[lane]]`, four words at a time.
  SALTATION_HD void gather(const T* records, const PerLane<Index>& indices) {
    static_assert(words % 4 == 0);
    for (std::size_t word = 0; word < words; word += 4) {
      const auto pair = [&](std::size_t lane) {
        Quad low = 0;
        Quad high = 0;
        std::memcpy(&low, reinterpret_cast<const char*>(records + indices[lane]) + 4 * word, 16);
        std::memcpy(&high, reinterpret_cast<const char*>(records + indices[lane + 4]) + 4 * word,
                    16);
        return reinterpret_cast<Octet>(TwoQuads{low, high});
      };
      const auto zip = [](Octet a, Octet b) {
        return std::pair{Octet{a[0], b[0], a[1], b[1], a[4], b[4], a[5], b[5]},
                         Octet{a[2], b[2], a[3], b[3], a[6], b[6], a[7], b[7]}};
      };
      const auto [front_even, back_even] = zip(pair(0), pair(2));
      const auto [front_odd, back_odd] = zip(pair(1), pair(3));
      const auto [first, second] = zip(front_even, front_odd);
      const auto [third, fourth] = zip(back_even, back_odd);
      std::memcpy(columns_[word], &first, sizeof first);
      std::memcpy(columns_[word + 1], &second, sizeof second);
      std::memcpy(columns_[word + 2], &third, sizeof third);
      std::memcpy(columns_[word + 3], &fourth, sizeof fourth);
    }
  }

 private:
  /// Four words as one number, which GCC then moves whole.
  using Quad = __int128;
  using TwoQuads = Quad __attribute__((vector_size(32)));
  using Octet = float __attribute__((vector_size(32)));
  static constexpr std::size_t words = sizeof(T) / 4;
  static constexpr std::make_index_sequence<words> each_word{};
  struct Row {
    std::uint32_t word[words];
  };

  template <std::size_t... K>
  SALTATION_HD void set(std::size_t lane, Row row, std::index_sequence<K...> /*words*/) {
    ((columns_[K][lane] = row.word[K]), ...);
  }
  template <std::size_t... K>
  [[nodiscard]] SALTATION_HD T get(std::size_t lane, std::index_sequence<K...> /*words*/) const {
    return bits_as<T>(Row{{columns_[K][lane]...}});
  }

  alignas(32) std::uint32_t columns_[words][lane_count];
};

/// Sums of nearest(v), for each lane.
class LaneSums {
 public:
  /// AVX2 rounds to 32 bits only, so each value is split without error into two that fit.
  SALTATION_HD void add(const Lanes<Vec3f>& values) {
    each_lane([&](auto lane) {
      const auto whole = [](float x) {
        const float high = std::nearbyint(x * 0x1p-31F);
        const float low = std::nearbyint(std::fma(high, -0x1p31F, x));
        return (std::int64_t{static_cast<std::int32_t>(high)} << 31) +
               static_cast<std::int32_t>(low);
      };
      const Vec3f value = values[lane];
      x_[lane] += whole(value.x);
      y_[lane] += whole(value.y);
      z_[lane] += whole(value.z);
    });
  }

  SALTATION_HD Vec3l operator[](std::size_t lane) const { return {x_[lane], y_[lane], z_[lane]}; }

 private:
  PerLane<std::int64_t> x_, y_, z_;
};

}  // namespace saltation
