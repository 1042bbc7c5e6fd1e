#pragma once

#include "kernels/particles/step/advance.hpp"
#include "kernels/particles/wall_contact/touch_walls.hpp"

namespace saltation::dem {

/// Rows that some blocks share equally, each row with a team of lanes.
struct BlockShares {
  static constexpr Index threads = 384;  ///< With more, the walls' registers spill.

  Index rows = 0;
  Index first_block = 0, blocks = 0;
  Index rows_each = 0;
  Index team_bits = 0;

  [[nodiscard]] SALTATION_HD bool includes(Index block) const {
    return block - first_block < blocks;
  }
};

/// The walls have SMs of their own, as the code of both would not fit in the instruction cache of
/// one. The grains' blocks come first.
struct ResidentBlocks {
  BlockShares walls, grains;
};

/// Wall contacts and the step as one phase of a cooperative kernel, for a GPU alone. Its blocks
/// are in kernels/cuda/resident.cu.
template <class Tier>
struct ResidentStep {
  static constexpr auto name = Advance<Tier>::name;
  static constexpr int tile_threads = BlockShares::threads;
  static constexpr bool only_a_phase = true;

  TouchWalls<Tier> touch;
  Advance<Tier> advance;
  Index facets;  ///< Of all walls.
  ResidentBlocks blocks;

  [[nodiscard]] Index tiles() const {
    const auto& [walls, grains] = blocks;
    return greater(greater(walls.first_block + walls.blocks, grains.blocks), Index{1});
  }
};

}  // namespace saltation::dem
