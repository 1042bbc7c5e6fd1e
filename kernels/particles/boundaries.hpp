#pragma once

#include "kernels/halo/ghosts.hpp"
#include "kernels/walls/touch_walls.hpp"

namespace saltation {

/// What comes before a step: wall contacts and periodic images. Neither needs the other, so they
/// share a launch, or one phase of the cooperative kernel.
template <class Rule>
struct Boundaries {
  static constexpr auto name = "particles.boundaries";
  static constexpr int min_blocks = 4;

  TouchWalls<Rule> touch_walls;
  Index wall_rows;
  CopyImages copy_images;

  SALTATION_HD void operator()(Index item, Step step) const {
    if (item < wall_rows) {
      touch_walls(item, step);
    } else {
      copy_images(item - wall_rows, step);
    }
  }
};

}  // namespace saltation
