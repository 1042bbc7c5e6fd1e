#pragma once

#include "kernels/particles/step/advance.hpp"
#include "kernels/particles/wall_contact/touch_walls.hpp"

namespace saltation::dem {

/// Wall contacts and the step as one phase of a cooperative kernel, for a GPU alone. Each block has
/// an equal share of the rows of both, and gives each row as large a team as it has lanes for. Its
/// blocks are in kernels/cuda/resident.cu.
template <class Tier>
struct ResidentStep {
  static constexpr auto name = Advance<Tier>::name;
  static constexpr int tile_threads = 384;  // with more, the walls' registers spill
  static constexpr Index most_team_bits = 3;
  static constexpr bool only_a_phase = true;

  TouchWalls<Tier> touch;
  Index wall_rows;
  Advance<Tier> advance;

  /// At most: each then has a warp of grains for each of its SM's four schedulers.
  [[nodiscard]] Index tiles() const { return advance.items / 16 + 1; }
};

}  // namespace saltation::dem
