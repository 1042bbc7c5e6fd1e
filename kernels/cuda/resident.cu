#include "kernels/cuda/tuned.cuh"
#include "kernels/particles/step/conduct.hpp"
#include "kernels/particles/step/resident_step.hpp"

namespace saltation::dem {

/// The rows of one block.
struct Share {
  Index first, count;

  __device__ static Share of(Index rows, Index tile) {
    const Index most = (rows + gridDim.x - 1) / gridDim.x;
    const Index first = lesser(tile * most, rows);
    return {first, lesser(most, rows - first)};
  }

  /// In whole warps.
  [[nodiscard]] __device__ Index lanes(Index team_bits) const {
    return ((count << team_bits) + 31) & ~31U;
  }
};

/// A warp takes its walls before its grains, and only grains wait, so all waits end.
template <class Tier>
__device__ __forceinline__ void run_tile(const ResidentStep<Tier>& kernel, Index tile, Step step) {
  constexpr Index threads = ResidentStep<Tier>::tile_threads;
  const Share walls = Share::of(kernel.wall_rows, tile);
  const Share grains = Share::of(kernel.advance.items, tile);
  Index bits = ResidentStep<Tier>::most_team_bits;
  while (bits > 0 && walls.lanes(bits) + grains.lanes(bits) > threads) --bits;
  const Team team = Team::of(threadIdx.x, 1U << bits);
  Index thread = threadIdx.x;
  for (; thread < walls.lanes(bits); thread += threads) {
    const Index row = thread >> bits;
    if (row < walls.count) kernel.touch.template in_team<Team>(walls.first + row, step, team);
  }
  for (thread -= walls.lanes(bits); thread < grains.lanes(bits); thread += threads) {
    const Index row = thread >> bits;
    kernel.advance.in_team(row < grains.count ? grains.first + row : no_index, step, team);
  }
}

}  // namespace saltation::dem

namespace saltation {

#define SALTATION_KERNELS(...) \
  template const void* cuda_loop_entry<dem::ResidentStep<__VA_ARGS__>, dem::ConductGrains>(bool);

SALTATION_EACH_TUNED_MODEL(SALTATION_BOTH_TIERS)

}  // namespace saltation
