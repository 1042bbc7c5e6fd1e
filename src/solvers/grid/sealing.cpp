#include "solvers/grid/sealing.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "base/error.hpp"
#include "solvers/grid/flood.hpp"

namespace saltation {

namespace {

bool opens(const Border& border) {
  return border.flow == FlowRule::inlet || border.flow == FlowRule::outlet;
}

bool walls_can_be_judged(const Case& setup) {
  const auto changes = [](const Wall& wall) {
    return wall.acts_on_grid &&
           (wall.moves() || wall.active_from > 0 || wall.active_until != never);
  };
  return std::ranges::any_of(setup.walls, &Wall::acts_on_grid) &&
         std::ranges::none_of(setup.walls, changes);
}

/// For each rim, this rank's cells through which fluid passes it.
std::vector<std::vector<Cell>> mouths_of(const GridSystem& system, const Boundaries& boundaries,
                                         const std::vector<Edge>& edges) {
  std::vector<std::vector<Cell>> mouths(system.grid.borders.size());
  std::vector<Cut> cuts(edges.size());
  for (int link = 0; link < axis_links; ++link) {
    const Edges table = boundaries.edges();
    system.machine.device.fetch(cuts.data(), table.cuts + table.at(0, link),
                                cuts.size() * sizeof(Cut), Lane::main);
    for (std::size_t row = 0; row < edges.size(); ++row) {
      const Edge& edge = edges[row];
      if (edge.owned && edge.solid == 0 && has(edge.cuts, link) && cuts[row].opens()) {
        mouths[cuts[row].owner].push_back(system.block.stored.cell(edge.cell));
      }
    }
  }
  return mouths;
}

}  // namespace

void require_open(const GridSystem& system, const Boundaries& boundaries) {
  const std::vector<Border>& borders = system.grid.borders;
  if (std::ranges::none_of(borders, opens) || !walls_can_be_judged(system.setup)) return;
  const Ranks& ranks = system.machine.ranks;
  const std::vector<Edge> edges = boundaries.read_edges();
  const auto mouths = mouths_of(system, boundaries, edges);
  const Scene faces = boundaries.faces_on_host();
  std::vector<Cell> exits;
  std::vector<int> entries;
  for (int rim = 0; rim < faces.rim_count; ++rim) {
    const Border& border = borders[rim];
    if (!opens(border)) continue;
    if (!ranks.any(!mouths[rim].empty())) {
      throw Error(
          ExitCode::bad_input,
          fmt::format("{}: the walls seal it: no fluid lies against it; move the wall, open "
                      "it there, or give it \"acts_on: grains\"",
                      border.origin));
    }
    const bool blows = border.flow == FlowRule::inlet &&
                       carried_along(facing(border.face), faces.rims[rim].velocity) != 0;
    if (blows) entries.push_back(rim);
    if (border.flow == FlowRule::outlet)
      exits.insert(exits.end(), mouths[rim].begin(), mouths[rim].end());
  }
  if (entries.empty()) return;
  // With no outlet, inlets that blow and suck must reach one another.
  if (!ranks.any(!exits.empty())) exits = mouths[entries.front()];
  Flood flood(system, edges);
  flood.spread(exits);
  for (const int rim : entries) {
    const std::int64_t all = ranks.sum(std::ssize(mouths[rim]));
    const std::int64_t shut = ranks.sum(
        std::ranges::count_if(mouths[rim], [&](Cell cell) { return !flood.reaches(cell); }));
    if (shut == 0) continue;
    throw Error(
        ExitCode::bad_input,
        fmt::format("{}: the walls seal {} of its {} cells from every way out; {}",
                    borders[rim].origin, shut, all,
                    shut == all ? "open a way, or make grid.cell smaller than the gap that there is"
                                : "make the inlet a patch that fits the opening"));
  }
}

}  // namespace saltation
