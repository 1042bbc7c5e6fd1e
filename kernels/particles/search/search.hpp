#pragma once

#include "kernels/core/region.hpp"
#include "kernels/particles/contact/neighbours.hpp"
#include "kernels/particles/search/sort.hpp"
#include "kernels/particles/state/sinks.hpp"

namespace saltation::dem {

struct ListStatistics {
  Index widest;   ///< Of the fine grains' lists. If more than the width, they are incomplete.
  Index indexed;  ///< The saved contacts that are looked up through an index.
  Index slots;    ///< For history, of all bundles.
  std::uint64_t close_and_listed;  ///< Two sums over every `sample`th row, in the two halves.

  static constexpr Index sample = 61;
};

/// What the kernels that make the lists share.
struct Listing {
  Grains grains;
  LevelGrids grids;
  CellMembers members;
  Inbox inbox;
  Neighbours neighbours;
  Space space;
  Sinks sinks;
  Margin margin;
  ListStatistics* statistics;

  /// A grain that is looking for its neighbours.
  struct Seeker {
    Index i, now;
    Position local;
    Vec3l position;
    bool near_inbox;
  };

  [[nodiscard]] SALTATION_HD Seeker seeker(Index i, Step step) const {
    const Vec3l position = grains.absolute_position(i, step);
    return {i, grains.at(step), grains.position(grains.at(step) + i), position,
            inbox.count > 0 && !inbox.clear.contains(position)};
  }

  /// Calls `visit(j)` for the grains and ghosts in a run of a level's cells that are within `gap`.
  template <class Visit>
  SALTATION_HD void each_in(Index first_cell, Index end_cell, const Seeker& own, std::uint32_t gap,
                            bool folded, Visit visit) const {
    const auto meet = [&](Index j, Position other) {
      // Cells that share a number may hold grains whose low words are close by chance.
      if (j != own.i && (!folded || Extent{own.position, own.position}
                                        .grown(4 * largest_diameter)
                                        .contains(absolute_position(other, grains.identity[j]))))
        visit(j);
    };
    const Index end = members.first_in(end_cell);
    for (Index k = members.first_in(first_cell); k < end; ++k) {
      const Position other = members.positions[k];
      if (Sphere::within(own.local, other, gap)) meet(members.grains[k], other);
    }
    if (!own.near_inbox) return;
    inbox.each_in(first_cell, end_cell, [&](Index j) {
      const Position other = grains.position(own.now + j);
      if (Sphere::within(own.local, other, gap)) meet(j, other);
    });
  }

  /// Calls `visit(j, level)` for the neighbours in the level `first` and in coarser ones.
  template <class Visit>
  SALTATION_HD void each_neighbour_from(Index first, const Seeker& own, Visit visit) const {
    for (Index level = first; level < grids.levels.count; ++level) {
      const std::uint32_t largest = grids.levels.radius[level];
      const std::uint32_t gap = margin.between(Sphere::bound(own.local), largest);
      const std::int64_t reach = margin.reach(Sphere::bound(own.local), largest);
      grids.each_run(level, own.position, reach, [&](Index first_cell, Index end_cell) {
        each_in(first_cell, end_cell, own, gap, grids.grids[level].folded,
                [&](Index j) { visit(j, level); });
      });
    }
  }

  /// Clears all that the last rebuild left in a grain's tag.
  SALTATION_HD void retag(const Seeker& own, Tag listed) const {
    Tag& tag = grains.spin(own.now + own.i).tag;
    const std::int64_t reach = std::int64_t{margin.skin} + Sphere::bound(own.local);
    const bool may_leave =
        space.near_exit(own.position, reach) || sinks.in_reach(space, own.position, reach);
    tag = {tag.material() | listed.bits | (may_leave ? Tag::near_exit : 0)};
  }
};

/// Makes the list of each grain of the finest level. segments.hpp makes the others.
struct ListNeighbours : Listing {
  static constexpr auto name = "rebuild.list_neighbours";

  SALTATION_HD void operator()(Index i, Step step) const {
    if (grains.tag(i, step).any(Tag::ghost)) return;
    const Seeker own = seeker(i, step);
    const NeighbourList list = neighbours.of(i);
    Index count = 0;
    const auto add = [&](Index j, Index /*level*/) {
      if (count < neighbours.width) list[count].entry() = j;
      ++count;
    };

    const CellGrid& grid = grids.grids[0];
    const std::uint32_t gap = margin.between(Sphere::bound(own.local), grids.levels.radius[0]);
    grid.each_run(grid.cell_of(own.position), [&](Index first_cell, Index end_cell) {
      each_in(first_cell, end_cell, own, gap, grid.folded, [&](Index j) { add(j, 0); });
    });
    each_neighbour_from(1, own, add);
    atomic_max(&statistics->widest, count);
    retag(own, Tag{}.listed(0, lesser(count, neighbours.width)));
  }
};

}  // namespace saltation::dem
