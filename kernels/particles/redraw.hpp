#pragma once

#include "kernels/core/atomic.hpp"
#include "kernels/particles/neighbours.hpp"
#include "kernels/particles/seed.hpp"

namespace saltation {

/// Gives a new random place to each filled grain that overlaps one which stays put. Pushing cannot
/// free a grain that was dropped into the middle of a bed.
struct Redraw {
  static constexpr auto name = "setup.redraw";

  Grains grains;
  Neighbours neighbours;
  bool rolling;
  Walls walls;
  Space space;
  const Recipe* recipes;
  std::uint64_t draw;      ///< From 1; 0 only counts.
  std::int64_t* overlaps;  ///< With grains that stay put.

  SALTATION_HD void operator()(Index row, Step step) const {
    const Index now = grains.at(step);
    const Index i = neighbours.grain_of(row);
    Label& label = grains.label[i];
    const Tag tag = neighbours.tag_in(row, grains.tag(i, step));
    if (!tag.live() || !recipes[label.group].is_fill()) return;
    Place& place = grains.place(now + i);
    const NeighbourList list = neighbours.of(row, rolling);
    std::int64_t found = 0;
    for (Index k = 0; k < tag.neighbours(); ++k) {
      const Index j = list[k].entry();
      if (!recipes[grains.label[j].group].is_fill() && within(place, grains.place(now + j), 2)) {
        ++found;
      }
    }
    if (!neighbours.join(row, found) || found == 0) return;
    claim(overlaps, found);

    const Recipe& recipe = recipes[label.group];
    const Random random(combine(recipe.seed, draw), Purpose::position, label.id);
    Vec3d point{};
    if (draw > 0 &&
        find_room(recipe.volume, recipe.room, walls, place.radius, random, step, point)) {
      set_position(place, label, space.admitted(point));
    }
  }
};

}  // namespace saltation
