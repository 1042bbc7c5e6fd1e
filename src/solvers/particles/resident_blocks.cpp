#include "solvers/particles/resident_blocks.hpp"

#include <algorithm>
#include <cmath>

namespace saltation::dem {
namespace {

/// A wall contact takes longer than a grain's, and the grain waits for it.
constexpr double weight_of_a_wall_row = 2.5;
constexpr Index most_team_bits = 3;
/// A block with fewer would leave some of its SM's four schedulers without a warp.
constexpr Index least_grain_rows = 16;
constexpr Index least_wall_rows = 4;  ///< One warp of the largest teams.

/// With teams as large as the blocks have lanes for.
BlockShares shares_of(Index rows, Index least_each, Index first_block, Index most_blocks) {
  if (rows == 0) return {};
  const Index each = std::max((rows + most_blocks - 1) / most_blocks, least_each);
  Index team_bits = most_team_bits;
  while (team_bits > 0 && each > BlockShares::threads >> team_bits) --team_bits;
  return {rows, first_block, (rows + each - 1) / each, each, team_bits};
}

}  // namespace

ResidentBlocks share_blocks(const DeviceInfo& device, Index wall_rows, Index grain_rows) {
  const Index sms = std::max(1, device.sms / device.parts);
  const double walls = weight_of_a_wall_row * wall_rows;
  const auto for_walls = static_cast<Index>(std::ceil(sms * walls / (walls + grain_rows + 1)));
  const BlockShares grains =
      shares_of(grain_rows, least_grain_rows, 0, std::max<Index>(1, sms - for_walls));
  // A single SM takes both.
  const Index first = std::min(grains.blocks, sms - 1);
  return {shares_of(wall_rows, least_wall_rows, first, sms - first), grains};
}

}  // namespace saltation::dem
