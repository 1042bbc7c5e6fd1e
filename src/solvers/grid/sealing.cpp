#include "solvers/grid/sealing.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>

#include "base/error.hpp"

namespace saltation {

namespace {

/// Spreads from cell to cell over the axis links that are not cut, across all ranks.
class Flood {
 public:
  Flood(const Block& block, const std::vector<Edge>& edges)
      : block_(block), marks_(block.owned.count()) {
    for (const Edge& edge : edges) {
      if (edge.owned)
        marks_[block.owned.index(block.stored.cell(edge.cell))] = edge.cuts & (wet - 1);
    }
  }

  [[nodiscard]] bool reaches(Cell cell) const {
    return (marks_[block_.owned.index(cell)] & wet) != 0;
  }

  void spread(std::vector<Cell> seeds, const Ranks& ranks) {
    do {
      std::erase_if(seeds, [&](Cell cell) { return !block_.owned.box().contains(cell); });
      std::vector<Cell> abroad;
      while (!seeds.empty()) {
        const Cell seed = seeds.back();
        seeds.pop_back();
        if (!reaches(seed)) fill_row(seed, seeds, abroad);
      }
      seeds = ranks.concatenate(abroad);
    } while (!seeds.empty());
  }

 private:
  static constexpr int wet = 1 << axis_links;

  /// Wets the whole stretch of a row that holds `cell`, and seeds each stretch that opens onto it.
  void fill_row(Cell cell, std::vector<Cell>& seeds, std::vector<Cell>& abroad) {
    const CellBox& box = block_.owned.box();
    std::uint8_t* mark = &marks_[block_.owned.index(cell)];
    for (; cell.x > box.min.x && !has(*mark, 1); --cell.x) --mark;
    std::array<Cell, axis_links> beside{};
    std::array<const std::uint8_t*, axis_links> rows{};  // null where another rank has them
    for (int link = 2; link < axis_links; ++link) {
      beside[link] = block_.wrapped(cell + direction(link));
      if (box.contains(beside[link])) rows[link] = &marks_[block_.owned.index(beside[link])];
    }
    const auto seed_end = [&](int link, int k) {
      const Cell next = block_.wrapped(cell + Cell{k, 0, 0} + direction(link));
      if (!has(mark[k], link)) (box.contains(next) ? seeds : abroad).push_back(next);
    };
    seed_end(1, 0);
    for (int k = 0;; ++k) {
      mark[k] |= wet;
      for (int link = 2; link < axis_links; ++link) {
        if (has(mark[k], link)) continue;
        if (rows[link] == nullptr) {
          abroad.push_back(beside[link] + Cell{k, 0, 0});
          continue;
        }
        const int other = rows[link][k];
        const bool seeded = k > 0 && !has(mark[k - 1], link) && !has(other, 1);
        if ((other & wet) == 0 && !seeded) seeds.push_back(beside[link] + Cell{k, 0, 0});
      }
      if (cell.x + k + 1 == box.max.x || has(mark[k], 0)) return seed_end(0, k);
    }
  }

  Block block_;
  std::vector<std::uint8_t> marks_;
};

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
  Flood flood(system.block, edges);
  flood.spread(exits, ranks);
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
