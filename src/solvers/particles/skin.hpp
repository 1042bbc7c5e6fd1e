#pragma once

#include <algorithm>
#include <optional>

#include "kernels/particles/grains.hpp"
#include "solvers/particles/scale.hpp"

namespace saltation {

/// How much further than contact the lists reach. It changes the speed of a run and nothing else.
class Skin {
 public:
  Skin(const Scale& scale, std::optional<double> metres)
      : diameter_(std::min(2 * scale.smallest_diameter,
                           (scale.smallest_diameter + largest_diameter) / 2)),
        fixed_(metres.has_value()),
        // The low words of a position tell neighbours apart only up to a skin of one diameter.
        width_(metres ? std::clamp(*metres / scale.metres, 4096.0, 1.0 * largest_diameter)
                      : 0.15 * diameter_) {}

  [[nodiscard]] std::uint32_t width() const { return static_cast<std::uint32_t>(width_); }
  /// How far a grain or a wall may move.
  [[nodiscard]] double range() const { return 0.499 * width(); }

  /// A step costs more in proportion to the skin, and rebuilds less in proportion to its inverse,
  /// so the best goes as the root of the speed that the last lists' life implies.
  void adapt(Step lasted) {
    if (fixed_) return;
    const double stride = range() / static_cast<double>(lasted);
    const double best = std::max(std::sqrt(20 * stride * diameter_), 0.1 * diameter_);
    width_ =
        std::min({std::clamp(best, width_ / 2, width_ * 2), diameter_, 1.0 * largest_diameter});
  }

 private:
  double diameter_;
  bool fixed_;
  double width_;
};

}  // namespace saltation
