#pragma once

#include <array>
#include <vector>

#include "kernels/grid/block.hpp"
#include "kernels/grid/edges.hpp"
#include "parallel/ranks.hpp"

namespace saltation {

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

  /// Of this rank's cells.
  [[nodiscard]] std::int64_t count() const { return count_; }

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
      if ((mark[k] & wet) == 0) ++count_;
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
  std::int64_t count_ = 0;
};

}  // namespace saltation
