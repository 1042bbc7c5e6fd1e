#include "app/scaling_model.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "case/shapes.hpp"
#include "kernels/particles/grains.hpp"

namespace saltation {
namespace {

// Fitted to `saltation bench` on one H100.
constexpr double seconds_per_step = 7e-6;
constexpr double seconds_per_grain = 0.2e-9;  // in a bed, with its walls and rebuilds
constexpr double seconds_per_ghost = 0.14e-9;
constexpr double overlap_penalty = 1.15;

struct Link {
  std::string_view name;
  double latency;  ///< Of an exchange, and again of the reduction that ends a step.
  double bytes_per_second;
};

// Assumed: two thirds of NVLink 4's 450 GB/s each way, and four fifths of a 400 Gb/s port.
constexpr std::array<Link, 2> links{{{"NVLink", 13e-6, 300e9}, {"InfiniBand", 25e-6, 40e9}}};

/// Around a cube of packed grains, of whose six faces each halving of the domain exposes one.
double ghosts_of(const Case& setup, int ranks) {
  double solid = 0;
  double largest = 0;
  for (const Group& group : setup.groups) {
    solid += static_cast<double>(group.count) * mean_volume(group.diameter);
    largest = std::max(largest, group.diameter.max);
  }
  if (solid == 0) return 0;
  const double side = std::cbrt(solid / 0.6 / ranks);
  const double faces = std::min(6.0, std::log2(ranks));
  return static_cast<double>(setup.particles()) / ranks * faces * 1.25 * largest / side;
}

}  // namespace

std::vector<Prediction> predict_scaling(const Case& setup, int ranks) {
  const auto compute_on = [&](int cards) {
    return seconds_per_step + seconds_per_grain * static_cast<double>(setup.particles()) / cards;
  };
  const double ghosts = ghosts_of(setup, ranks);
  const double compute = compute_on(ranks) + seconds_per_ghost * ghosts;
  std::vector<Prediction> predictions;
  for (const Link& link : links) {
    const double exchange =
        ranks == 1 ? 0 : link.latency + ghosts * sizeof(Body) / link.bytes_per_second;
    const double agreement = ranks == 1 ? 0 : link.latency;
    // About a quarter of a step is the rim, which an overlapped exchange has to wait for.
    const double overlapped =
        std::max(overlap_penalty * compute, compute / 4 + exchange) + agreement;
    const double step = std::min(compute + exchange + agreement, overlapped);
    predictions.push_back({link.name, step, compute_on(1) / (ranks * step)});
  }
  return predictions;
}

}  // namespace saltation
