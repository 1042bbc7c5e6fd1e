#pragma once

#include "kernels/core/region.hpp"
#include "kernels/particles/search/levels.hpp"

namespace saltation::dem {

using SearchCell = Vec3<Index>;

/// Cubic cells, each as wide as the longest reach of a list. They are numbered along x, then across
/// a band of rows in y, then along z, so that a sweep finds its neighbours in cache however large
/// the grid. A space with far more cells than grains is folded: distant cells share a number.
struct CellGrid {
  Vec3l origin;
  double cells_per_unit;
  SearchCell size;  ///< At least 3 on each axis.
  Index band_bits;
  bool folded;

  [[nodiscard]] SALTATION_HD Index cells() const {
    return size.x * size.z * ((((size.y - 1) >> band_bits) + 1) << band_bits);
  }

  [[nodiscard]] SALTATION_HD SearchCell cell_of(Vec3l position) const {
    const auto cell = (cells_per_unit * (position - origin).as<double>()).as<Index>();
    return folded ? SearchCell{cell.x % size.x, cell.y % size.y, cell.z % size.z} : cell;
  }

  /// The number of the first cell in a row.
  [[nodiscard]] SALTATION_HD Index row(Index y, Index z) const {
    const Index in_band = y & ((1U << band_bits) - 1);
    return ((((y >> band_bits) * size.z + z) << band_bits) + in_band) * size.x;
  }

  [[nodiscard]] SALTATION_HD Index number(SearchCell cell) const {
    return row(cell.y, cell.z) + cell.x;
  }

  /// Calls `visit(first, end)` for runs of cell numbers that cover `home` and the 26 around it.
  template <class Visit>
  SALTATION_HD void each_run(SearchCell home, Visit visit) const {
    const auto beside = [](Index at, Index offset, Index period) {
      const Index moved = at + offset;  // offsets 0, 1 and 2 stand for -1, 0 and 1
      return moved == 0 ? period - 1 : moved > period ? 0 : moved - 1;
    };
    const bool wraps = home.x == 0 || home.x + 1 == size.x;
    for (Index dz = 0; dz < 3; ++dz) {
      for (Index dy = 0; dy < 3; ++dy) {
        const Index first = row(beside(home.y, dy, size.y), beside(home.z, dz, size.z));
        for (Index dx = 0; dx < (wraps ? 3U : 1U); ++dx) {
          const Index start = first + beside(home.x, dx, size.x);
          visit(start, start + (wraps ? 1 : 3));
        }
      }
    }
  }

  /// The same for the cells within any `reach` of any position, each once.
  template <class Visit>
  SALTATION_HD void each_run(Vec3l position, std::int64_t reach, Visit visit) const {
    const Vec3l from = position - origin;
    const Span x = span(from.x, reach, size.x);
    const Span y = span(from.y, reach, size.y);
    const Span z = span(from.z, reach, size.z);
    const auto wrapped = [](Index at, Index period) { return at < period ? at : at - period; };
    for (Index dz = 0; dz < z.count; ++dz) {
      for (Index dy = 0; dy < y.count; ++dy) {
        const Index first = row(wrapped(y.first + dy, size.y), wrapped(z.first + dz, size.z));
        for (Index dx = 0, length = 0; dx < x.count; dx += length) {
          const Index start = wrapped(x.first + dx, size.x);
          length = lesser(x.count - dx, size.x - start);
          visit(first + start, first + start + length);
        }
      }
    }
  }

 private:
  struct Span {
    Index first, count;
  };

  [[nodiscard]] SALTATION_HD Span span(std::int64_t at, std::int64_t reach, Index period) const {
    const auto cell = [&](std::int64_t x) {
      return static_cast<std::int64_t>(cells_per_unit *
                                       static_cast<double>(greater(x, std::int64_t{0})));
    };
    const std::int64_t first = cell(at - reach);
    const std::int64_t end = lesser(cell(at + reach) + 1, folded ? first + period : period);
    return {folded ? static_cast<Index>(first) % period : static_cast<Index>(first),
            static_cast<Index>(greater(end - first, std::int64_t{0}))};
  }
};

/// A grid for each level of size. Their cells are numbered one after another, so that a sort leaves
/// the grains of each level together, the finest first.
struct LevelGrids {
  SizeLevels levels;
  CellGrid grids[SizeLevels::most];
  Index first_cell[SizeLevels::most + 1];

  [[nodiscard]] SALTATION_HD Index cells() const { return first_cell[levels.count]; }

  [[nodiscard]] SALTATION_HD Index cell_of(Vec3l position, std::uint32_t radius) const {
    const Index level = levels.of(radius);
    return first_cell[level] + grids[level].number(grids[level].cell_of(position));
  }

  /// Calls `visit(first, end)` for the runs of a level's cells that may be within `reach`.
  template <class Visit>
  SALTATION_HD void each_run(Index level, Vec3l position, std::int64_t reach, Visit visit) const {
    grids[level].each_run(position, reach, [&](Index first, Index end) {
      visit(first_cell[level] + first, first_cell[level] + end);
    });
  }

  /// Calls `visit(k)` for the sorted items in those.
  template <class Visit>
  SALTATION_HD void each_near(Index level, const Index* starts, Vec3l position, std::int64_t reach,
                              Visit visit) const {
    each_run(level, position, reach, [&](Index first, Index end_cell) {
      const Index end = starts[end_cell];
      for (Index k = starts[first]; k < end; ++k) visit(k);
    });
  }
};

struct SortIndex {
  Index cell;   ///< no_index for a grain that is gone.
  Index place;  ///< Within the cell; after the sort, the grain's new index.
};

/// The ghosts of other ranks' grains. They stay in the order in which they arrive, so that the
/// exchange can write them in place, and only their seats are sorted.
struct Inbox {
  Index count;
  Extent clear;   ///< No grain in here has a neighbour among them.
  Index* starts;  ///< For each bucket, which holds several cells, since most have no ghost.
  SortIndex* sort_indices;

  SALTATION_HD static Index bucket_of(Index cell) { return cell == no_index ? 0 : cell / 16; }

  /// Calls `visit(j)` for those in a run of cells.
  template <class Visit>
  SALTATION_HD void each_in(Index first_cell, Index end_cell, Visit visit) const {
    const Index end = starts[bucket_of(end_cell - 1) + 1];
    for (Index k = starts[bucket_of(first_cell)]; k < end; ++k) {
      const SortIndex sort_index = sort_indices[k];
      if (sort_index.cell >= first_cell && sort_index.cell < end_cell) visit(sort_index.place);
    }
  }
};

}  // namespace saltation::dem
