#include "solvers/memory_estimate.hpp"

#include <algorithm>
#include <cmath>

#include "case/coupling_numbers.hpp"
#include "case/streams.hpp"
#include "kernels/coupling/unresolved/observe.hpp"
#include "kernels/fluid/boundary.hpp"
#include "kernels/heat/face_flows.hpp"
#include "kernels/particles/cells.hpp"
#include "kernels/particles/neighbours.hpp"
#include "kernels/particles/save.hpp"
#include "kernels/walls/tiles.hpp"
#include "kernels/walls/walls.hpp"
#include "solvers/coupling/model.hpp"
#include "solvers/particles/columns.hpp"
#include "solvers/particles/pairings.hpp"
#include "solvers/particles/probes/read_off_bytes.hpp"
#include "solvers/particles/skin.hpp"
#include "solvers/walls/map_size.hpp"

namespace saltation {
namespace {

double bytes_of_walls(const Case& setup) {
  double bytes = 0;
  for (const Wall& wall : setup.walls) {
    const auto* mesh = std::get_if<Mesh>(&wall.shape);
    const double facets = mesh != nullptr ? static_cast<double>(mesh->triangles->size()) : 12;
    bytes += facets * (sizeof(Facet) + 2 * sizeof(TreeNode)) + ring_steps * sizeof(Pose);
    // Its load and its running totals, of which the host copies one at a time.
    bytes += 1.5 * bytes_of_a_sum * int{WallSums::sums};
    if (!wall.mapped) continue;
    // A snapshot adds up the ranks' sums in two copies.
    const double tiles = facets + tiles_of(setup, &wall - setup.walls.data());
    bytes += tiles * (sizeof(Tiling) + 3 * sizeof(WideSum) * int{TileSums::sums});
  }
  return bytes;
}

MemoryEstimate for_grains(const Case& setup, int ranks) {
  const bool rolling = has_rolling_friction(setup.contacts);
  const auto grains = static_cast<double>(most_particles(setup));
  const double slot = 4.0 * words_per_slot(rolling);
  const double stashed = slot + 4;
  const double snapshot = setup.output.snapshots.interval > 0 ? 68 : 0;
  const double state =
      2 * (sizeof(Grain) + 4.0 * columns_of(setup).width) + sizeof(Seat) + sizeof(Index) + snapshot;

  const Scale scale(setup);
  const double width = std::min(grains, Skin(scale, setup.execution.skin).likely_slots(scale));

  const auto pairs = static_cast<double>(setup.materials.size() * setup.materials.size());
  const double tables = pairs * sizeof(Pairing) + probe_memory_bytes(setup);

  // Streamed grains may leave as fast as they come.
  return {tables + static_cast<double>(setup.particles()) / ranks * (state + 6 * (slot + stashed)),
          tables + 1.1 * (grains / ranks) * (state + width * slot + 6 * stashed) +
              read_off_memory_bytes(setup, ranks)};
}

double state_of_a_cell(const Case& setup, const Grid& grid) {
  const bool walls = std::ranges::any_of(setup.walls, &Wall::acts_on_grid);
  double bytes = walls ? 1 : 0;
  if (grid.fluid) bytes += grid.fluid->storage == Storage::fp16 ? 38 : 76;
  const bool turbulent = grid.fluid && grid.fluid->smagorinsky > 0;
  if (turbulent) bytes += sizeof(WallDistance) + (walls ? 3 : 1) * sizeof(float);
  if (grid.heat) {
    const bool sources = !grid.heat->sources.empty();
    bytes += (grid.fluid || walls || sources ? 20 : 8) + (sources ? 4 : 0);
    if (grid.fluid) bytes += sizeof(float) * int{FaceFlows::planes};
    if (std::ranges::any_of(setup.walls, &Wall::conducts)) bytes += 4;
    if (grid.fluid && walls && (turbulent || std::ranges::any_of(setup.walls, &Wall::moves)))
      bytes += 8;
  }
  return bytes;
}

double snapshot_of_a_cell(const Output& output) {
  if (output.snapshots.interval == 0) return 0;
  double bytes = 0;
  for (const std::string& field : output.fields) bytes += field == "velocity" ? 12 : 4;
  return bytes;
}

/// Each rank holds the eight cells round every sample, but of one line at a time.
double bytes_of_samples(const Grid& grid) {
  constexpr double per_cell = 200;
  auto samples = std::ssize(grid.points);
  for (const LineProbe& line : grid.lines)
    samples = std::max<std::ptrdiff_t>(samples, line.samples);
  return 8 * per_cell * static_cast<double>(samples);
}

MemoryEstimate for_grid(const Case& setup, const Grid& grid, int ranks) {
  const bool normals = grid.porous() || (grid.fluid && grid.fluid->smagorinsky > 0);
  const double on_a_face =
      230.0 + (grid.heat ? 72 : 0) + (normals ? 216 : 0) + (grid.porous() ? 108 : 0);
  const auto cells = static_cast<double>(grid.count());
  const double state = state_of_a_cell(setup, grid);
  double bytes = cells * (state + snapshot_of_a_cell(setup.output));
  for (int axis = 0; axis < 3; ++axis) {
    if (!setup.domain.periodic.at(axis)) bytes += 2 * on_a_face * cells / grid.cells[axis];
  }
  const double ghosts = ranks > 1 ? 6 * std::pow(cells / ranks, 2.0 / 3) : 0;
  const double own = static_cast<double>(grid.borders.size() * RimSums::sums) * bytes_of_a_sum +
                     bytes_of_samples(grid);
  return {own + bytes / ranks, own + bytes / ranks + ghosts * state};
}

double saved_of_a_grain(const Case& setup) {
  const std::size_t springs = has_rolling_friction(setup.contacts) ? 2 : 1;
  const std::size_t contact = sizeof(SavedContact::key) + springs * sizeof(PackedStretch);
  return static_cast<double>(sizeof(SavedGrain) + sizeof(float) * columns_of(setup).width +
                             6 * contact);
}

double saved_of_a_cell(const Grid& grid) {
  double bytes = grid.heat ? sizeof(float) : 0;
  if (grid.fluid) bytes += grid.fluid->storage == Storage::fp16 ? 38 : 76;
  if (grid.fluid && grid.heat) bytes += sizeof(double);
  if (grid.porous()) bytes += sizeof(float) * PoreWords::of_pores;
  return bytes;
}

double saved_bytes(const Case& setup, std::int64_t grains) {
  return (grains > 0 ? static_cast<double>(grains) * saved_of_a_grain(setup) : 0) +
         (setup.grid ? static_cast<double>(setup.cells()) * saved_of_a_cell(*setup.grid) : 0);
}

}  // namespace

MemoryEstimate estimate_memory(const Case& setup, int ranks) {
  const double walls = bytes_of_walls(setup);
  if (setup.grid && setup.grid->coupling) {
    const Case seen = on_grid(setup);
    const MemoryEstimate grid = for_grid(seen, *seen.grid, ranks);
    const MemoryEstimate grains = for_grains(setup, ranks);
    const double both = 2 * walls + model_bytes(setup) / ranks;
    return {both + grid.least + grains.least, both + grid.likely + grains.likely};
  }
  const auto [least, likely] =
      setup.grid ? for_grid(setup, *setup.grid, ranks) : for_grains(setup, ranks);
  return {walls + least, walls + likely};
}

double checkpoint_bytes(const Case& setup) { return saved_bytes(setup, most_particles(setup)); }

double least_memory_on_cpu(const Case& setup, int ranks) {
  // Streamed grains may leave as fast as they come.
  const double copy = setup.output.checkpoints.enabled ? saved_bytes(setup, setup.particles()) : 0;
  return estimate_memory(setup, ranks).least + copy / ranks;
}

}  // namespace saltation
