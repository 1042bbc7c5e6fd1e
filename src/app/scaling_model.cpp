#include "app/scaling_model.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "case/shapes.hpp"
#include "case/streams.hpp"
#include "kernels/particles/grains.hpp"

namespace saltation {
namespace {

// Fitted to `saltation bench` on one H100.
constexpr double seconds_per_step = 7e-6;
constexpr double seconds_per_grain = 0.2e-9;  // in a bed, with its walls and rebuilds
constexpr double seconds_per_ghost = 0.14e-9;
constexpr double overlap_penalty = 1.15;
constexpr double memory_bytes_per_second = 2.7e12;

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
    solid += most_of(setup, group) * mean_volume(group.diameter);
    largest = std::max(largest, group.diameter.max);
  }
  if (solid == 0) return 0;
  const double side = std::cbrt(solid / 0.6 / ranks);
  const double faces = std::min(6.0, std::log2(ranks));
  return static_cast<double>(most_particles(setup)) / ranks * faces * 1.25 * largest / side;
}

/// Of the busiest rank, where each prime factor of the ranks cuts the blocks' longest side.
double face_cells_of(const Case& setup, int ranks) {
  Vec3d sides = setup.grid->cells.as<double>();
  Vec3<int> parts{1, 1, 1};
  for (int left = ranks, factor = 2; left > 1; left /= factor) {
    while (left % factor != 0) ++factor;
    const int axis = sides.z >= std::max(sides.x, sides.y) ? 2 : sides.y >= sides.x ? 1 : 0;
    sides[axis] /= factor;
    parts[axis] *= factor;
  }
  double cells = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const int faces =
        parts[axis] > 1 && setup.domain.periodic[axis] ? 2 : std::min(parts[axis] - 1, 2);
    cells += faces * sides[(axis + 1) % 3] * sides[(axis + 2) % 3];
  }
  return cells;
}

/// A step reads and writes 19 populations and a temperature; 5 of those populations cross a face.
Prediction predict_grid(const Case& setup, int ranks, const Link& link) {
  const Grid& grid = *setup.grid;
  const double population = !grid.fluid ? 0 : grid.fluid->storage == Storage::fp16 ? 2 : 4;
  const double temperature = grid.heat ? 4 : 0;
  const double bytes = 2 * (19 * population + temperature) * static_cast<double>(grid.count());
  const double alone = seconds_per_step + bytes / memory_bytes_per_second;
  if (ranks == 1) return {link.name, alone, 1};
  const double face_cells = face_cells_of(setup, ranks);
  const double sweep = bytes / ranks / memory_bytes_per_second;
  const double rim = std::min(1.0, face_cells * ranks / static_cast<double>(grid.count())) * sweep;
  const double exchange =
      link.latency + face_cells * (5 * population + temperature) / link.bytes_per_second;
  // The exchange waits for the rim, and runs beside the interior.
  const double step = 2 * seconds_per_step + std::max(sweep, rim + exchange);
  return {link.name, step, alone / (ranks * step)};
}

std::vector<Prediction> predict_grains(const Case& setup, int ranks) {
  const auto compute_on = [&](int cards) {
    return seconds_per_step +
           seconds_per_grain * static_cast<double>(most_particles(setup)) / cards;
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

}  // namespace

std::vector<Prediction> predict_scaling(const Case& setup, int ranks) {
  if (!setup.grid) return predict_grains(setup, ranks);
  if (!setup.grid->coupling)
    return {predict_grid(setup, ranks, links[0]), predict_grid(setup, ranks, links[1])};
  // A step of the grains, and its share of one of the fluid.
  std::vector<Prediction> predictions = predict_grains(setup, ranks);
  const auto substeps = static_cast<double>(setup.grid->coupling->substeps);
  for (std::size_t k = 0; k < links.size(); ++k) {
    auto& [link, seconds, efficiency] = predictions[k];
    const auto [same_link, fluid, fluid_efficiency] = predict_grid(setup, ranks, links.at(k));
    efficiency =
        (seconds * efficiency + fluid * fluid_efficiency / substeps) / (seconds + fluid / substeps);
    seconds += fluid / substeps;
  }
  return predictions;
}

}  // namespace saltation
