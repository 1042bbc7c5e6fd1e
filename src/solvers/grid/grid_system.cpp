#include "solvers/grid/grid_system.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace saltation {

namespace {

Units lattice_units(const Case& setup, const Grid& grid) {
  const double density = grid.fluid ? grid.fluid->density : grid.heat->density;
  return {setup.domain.min, grid.cell, setup.time_step,
          density * grid.cell * grid.cell * grid.cell};
}

/// A grid that the L2 cache holds gains nothing from fewer passes, unless they save exchanges.
int steps_per_pass_of(const Case& setup, const Machine& machine) {
  if (setup.execution.steps_per_pass > 0) return setup.execution.steps_per_pass;
  const bool gains = setup.cells() >= 1 << 21 || machine.transport || setup.execution.l2_tiles;
  return machine.device.info().gpu && gains ? 3 : 1;
}

/// The fluid alone needs none but for its WallFilm: what comes from another rank goes straight into
/// its slot.
Cell ghosts_of(const GridSystem& system) {
  if (system.pure_conduction) return {4, system.steps_per_pass, system.steps_per_pass};
  const int depth = std::max(system.shared_ghosts, !system.grid.heat   ? (system.has_film() ? 1 : 0)
                                                   : system.grid.fluid ? 2
                                                                       : 1);
  // Cells are collided in pairs along x.
  return {system.grid.fluid ? depth + depth % 2 : depth, depth, depth};
}

}  // namespace

GridSystem::GridSystem(const Case& setup, Machine& machine, const GridShare& share)
    : setup(setup),
      grid(*setup.grid),
      machine(machine),
      units(lattice_units(setup, grid)),
      pure_conduction(!grid.fluid && grid.heat->sources.empty() &&
                      std::ranges::none_of(setup.walls, &Wall::acts_on_grid)),
      steps_per_pass(pure_conduction ? steps_per_pass_of(setup, machine) : 1),
      shared_ghosts(share.ghosts),
      partition(grid.cells,
                {setup.domain.periodic[0], setup.domain.periodic[1], setup.domain.periodic[2]},
                share.boxes.empty() ? equal_boxes(grid.cells, machine.ranks.size()) : share.boxes,
                ghosts_of(*this), machine.transport && machine.ranks.size() == 1),
      block(partition.block(machine.ranks.rank())) {
  for (int rank = 0; rank < partition.ranks(); ++rank) {
    // With room for the seam, and for rounding up to whole blocks of threads.
    const Cell size = partition.stored(rank).size();
    if ((size.x + 1.0) * size.y * size.z < 0x1p32 - 0x1p12) continue;
    refuse_input("grid.cell: a rank holds fewer than 2^32 cells, ghosts included; use more ranks");
  }
}

}  // namespace saltation
