#pragma once

// Two counting sorts in one: of the grains into the order in which they are stored, and of their
// positions into cells. The order among equals is left to chance: no result depends on it.

#include "kernels/particles/search/cells.hpp"

namespace saltation::dem {

/// The order of the grains: by level, by brick of 8 x 4 x 4 cells, and then by their count of
/// contacts. So a block finds most neighbours in its own cache, and a warp's lanes have equal work.
struct Bricks {
  static constexpr Index loads = 16;
  static constexpr Index layers = 4;

  CellGrid grids[SizeLevels::most]{};  ///< They number the bricks.
  Index first_key[SizeLevels::most + 1]{};

  explicit Bricks(const LevelGrids& cells) {
    for (Index level = 0; level < cells.levels.count; ++level) {
      const CellGrid& fine = cells.grids[level];
      grids[level] = {.size = brick_of(fine.size - SearchCell{1, 1, 1}) + SearchCell{1, 1, 1},
                      .band_bits = greater(fine.band_bits, Index{2}) - 2};
      first_key[level + 1] = first_key[level] + grids[level].cells() * loads * layers;
    }
  }

  SALTATION_HD static SearchCell brick_of(SearchCell cell) {
    return {cell.x / 8, cell.y / 4, cell.z / layers};
  }

  [[nodiscard]] SALTATION_HD Index key(Index level, SearchCell cell, Index load) const {
    const Index brick = grids[level].number(brick_of(cell));
    load = lesser(load, loads - 1);
    // Up and down by turns, for the warps that hold the ends of two bricks.
    if (brick % 2 != 0) load = loads - 1 - load;
    return first_key[level] + (brick * loads + load) * layers + cell.z % layers;
  }
};

/// The grains of this rank and their images, cell by cell.
struct CellMembers {
  Index* starts;  ///< For each cell. They count on from the number of grains.
  Position* positions;
  Index* grains;

  [[nodiscard]] SALTATION_HD Index first_in(Index cell) const { return starts[cell] - starts[0]; }
};

/// What both halves share.
struct Sorting {
  Grains grains;
  Grains aside;   ///< With the same bodies, and room for a copy of the rest.
  Inbox inbox;    ///< The last of the grains. Those of it that are gone keep their room.
  Index* starts;  ///< For each key of the order.
  CellMembers members;
  SortIndex *in_order, *in_cell;
};

struct CountCells : Sorting {
  static constexpr auto name = "rebuild.count_cells";

  LevelGrids grids;
  Bricks bricks;

  SALTATION_HD void operator()(Index i, Step step) const {
    const Position own = grains.position(grains.at(step) + i);
    const Identity identity = aside.identity[i] = grains.identity[i];
    aside.compensation[i] = grains.compensation[i];
    aside.attached.copy(i, grains.attached.words, i);
    const Tag tag = grains.tag(i, step);
    const bool gone = tag.any(Tag::gone);
    const Index level = grids.levels.of(Sphere::bound(own));
    const CellGrid& grid = grids.grids[level];
    const SearchCell at = gone ? SearchCell{} : grid.cell_of(absolute_position(own, identity));
    const Index cell = gone ? no_index : grids.first_cell[level] + grid.number(at);
    if (i >= grains.count - inbox.count) {
      in_order[i] = {cell, atomic_add(inbox.starts + Inbox::bucket_of(cell), 1)};
    } else if (gone) {
      in_order[i] = {no_index, no_index};
    } else {
      const Index key = bricks.key(level, at, tag.live() ? 1 + identity.contacts : 0);
      in_order[i] = {key, claim(starts + key)};
      in_cell[i] = {cell, atomic_add(members.starts + cell, 1)};
    }
  }
};

/// Leaves the bodies in their other copy.
struct SortGrains : Sorting {
  static constexpr auto name = "rebuild.sort";

  SALTATION_HD void operator()(Index i, Step step) const {
    const auto [key, place] = in_order[i];
    if (place == no_index) return;
    Grain grain = aside.grain(i, step);
    if (!grains.is_precise()) {
      grain.body.motion.travelled = 0;
    } else if (!grain.body.spin.tag.any(Tag::ghost)) {
      grain.body.motion.set_fraction(grain.compensation.linear);
    }
    const Index first_ghost = grains.count - inbox.count;
    const Index sorted = i < first_ghost ? starts[key] + place : i - first_ghost;
    if (i < first_ghost) {
      const Index member = members.first_in(in_cell[i].cell) + in_cell[i].place;
      members.positions[member] = grain.body.position;
      members.grains[member] = sorted;
    } else {
      inbox.sort_indices[inbox.starts[Inbox::bucket_of(key)] + place] = {key, sorted};
    }
    grains.set_grain(sorted, step + 1, grain);
    grains.attached.copy(sorted, aside.attached.words, i);
    if (grains.is_precise()) grains.attached(grains.attached.travelled, sorted) = 0;
    in_order[i].place = sorted;
  }
};

}  // namespace saltation::dem
