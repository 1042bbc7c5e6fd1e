#include "solvers/memory_estimate.hpp"

#include <algorithm>
#include <cmath>

#include "case/coupling_numbers.hpp"
#include "case/streams.hpp"
#include "kernels/heat/face_flows.hpp"
#include "kernels/particles/cells.hpp"
#include "kernels/particles/neighbours.hpp"
#include "kernels/walls/tiles.hpp"
#include "kernels/walls/walls.hpp"
#include "solvers/coupling/model.hpp"
#include "solvers/particles/columns.hpp"
#include "solvers/particles/pairings.hpp"
#include "solvers/particles/probes/read_off_bytes.hpp"
#include "solvers/particles/skin.hpp"

namespace saltation {
namespace {

double bytes_of_walls(const Case& setup) {
  double bytes = 0;
  for (const Wall& wall : setup.walls) {
    const auto* mesh = std::get_if<Mesh>(&wall.shape);
    const double facets = mesh != nullptr ? static_cast<double>(mesh->triangles->size()) : 12;
    bytes += facets * (sizeof(Facet) + 2 * sizeof(TreeNode)) + ring_steps * sizeof(Pose);
    if (wall.mapped) bytes += facets * (sizeof(Tiling) + int{TileSums::sums} * sizeof(WideSum));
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

  // Streamed grains may leave as fast as they come.
  return {static_cast<double>(setup.particles()) / ranks * (state + 6 * (slot + stashed)),
          1.1 * (grains / ranks) * (state + width * slot + 6 * stashed) +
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
  return {bytes / ranks, bytes / ranks + ghosts * state};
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

}  // namespace saltation
