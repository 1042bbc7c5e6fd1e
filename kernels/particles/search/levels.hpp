#pragma once

// Grains of widely different sizes are searched in levels, each with cells that suit it
// (Ogarko and Luding 2012). Levels change the speed of a run and nothing else.

#include "kernels/core/atomic.hpp"
#include "kernels/particles/shapes/sphere.hpp"

namespace saltation::dem {

/// Ranges of radius, the finest first.
struct SizeLevels {
  static constexpr Index most = 12;

  Index count = 1;
  std::uint32_t radius[most]{largest_diameter / 2};  ///< The largest in each.

  [[nodiscard]] SALTATION_HD Index of(std::uint32_t size) const {
    Index level = 0;
    while (level + 1 < count && size > radius[level]) ++level;
    return level;
  }
  [[nodiscard]] SALTATION_HD std::uint32_t largest() const { return radius[count - 1]; }
};

/// How far apart two surfaces may be, and still be listed.
struct Margin {
  std::uint32_t skin;
  float swelling = 0;  ///< A share of the two radii.

  [[nodiscard]] SALTATION_HD std::uint32_t between(std::uint32_t one, std::uint32_t other) const {
    return skin + static_cast<std::uint32_t>(swelling * static_cast<float>(one + other));
  }
  /// The same for their centres.
  [[nodiscard]] SALTATION_HD std::int64_t reach(std::uint32_t one, std::uint32_t other) const {
    return std::int64_t{one} + other + between(one, other);
  }
};

/// The grains in a quarter of an octave of sizes. Bins run from the largest down.
struct SizeBin {
  static constexpr Index bins = 48;

  Index count;
  std::uint32_t largest;

  SALTATION_HD static Index of(std::uint32_t radius) {
    const auto bits = [](std::uint32_t r) { return bits_as<Index>(static_cast<float>(r)); };
    return lesser((bits(largest_diameter / 2) - bits(radius)) >> 21, bins - 1);
  }
};

struct SurveySizes {
  static constexpr auto name = "rebuild.survey_sizes";
  static constexpr Index copies = 32;  ///< Of the bins, lest all threads queue at one.

  Grains grains;
  SizeBin* bins;

  SALTATION_HD void operator()(Index i, Step step) const {
    if (!grains.tag(i, step).live()) return;
    const std::uint32_t radius = Sphere::bound(grains.position(grains.at(step) + i));
    SizeBin& bin = bins[i / 1024 % copies * SizeBin::bins + SizeBin::of(radius)];
    claim(&bin.count);
    atomic_max(&bin.largest, radius);
  }
};

/// One of the few grains that are far larger than the rest of their rank's.
struct LargeGrain {
  Vec3l position;
  std::int64_t radius;
};

struct FindLargeGrains {
  static constexpr auto name = "rebuild.find_giants";

  Grains grains;
  std::uint32_t common;  ///< The largest radius that is not a large grain's.
  LargeGrain* large_grains;
  Index* count;

  SALTATION_HD void operator()(Index i, Step step) const {
    const std::uint32_t radius = Sphere::bound(grains.position(grains.at(step) + i));
    if (radius <= common || !grains.tag(i, step).live()) return;
    large_grains[claim(count)] = {grains.absolute_position(i, step), radius};
  }
};

}  // namespace saltation::dem
