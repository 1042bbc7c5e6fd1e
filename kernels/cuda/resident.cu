#include "kernels/cuda/drive_walls.cuh"
#include "kernels/cuda/preload.cuh"
#include "kernels/cuda/tuned.cuh"
#include "kernels/particles/step/conduct.hpp"
#include "kernels/particles/step/resident_step.hpp"

namespace saltation::dem {

constexpr Index table_preloads = 4;
constexpr Index row_preloads = 5;
using Preload = Preloader<BlockShares::threads, table_preloads + row_preloads>;

/// A wall contact would wait for each of these in turn.
template <class Tier>
__device__ __forceinline__ void preload_tables(Preload& preload, const ResidentStep<Tier>& kernel,
                                               Step step) {
  const TouchWalls<Tier>& touch = kernel.touch;
  const Index nth = BlockShares::threads - 1 - threadIdx.x;  // the last warps have the least to do
  preload(&touch.walls.pose(0, step), touch.walls.count, nth);
  preload(touch.pair_table, touch.materials * touch.materials, nth);
  preload(touch.walls.facets, kernel.facets, nth);
  if (touch.near.elements.layouts != nullptr)
    preload(touch.near.elements.layouts, kernel.facets, nth);
}

template <class Tier>
__device__ __forceinline__ void preload_row(Preload& preload, const TouchWalls<Tier>& touch,
                                            Index row, Step step, Index member) {
  const NearWalls& near = touch.near;
  preload(near.memories.row(near.memory(row, member, step)));
  const WallRow mine = near.rows[row];
  preload(&touch.grains.spin(touch.grains.at(step) + mine.grain));
  if (member >= mine.candidates) return;
  preload(near.candidates + mine.first_candidate + member);
  if (near.planes == nullptr) return;
  preload(near.anchors + mine.first_candidate + member);
  preload(near.planes + mine.first + member);
}

/// What a grain at a wall reads once its load has come, which is the last to come of a step.
template <class Tier>
__device__ __forceinline__ void preload_finish(Preload& preload, const Advance<Tier>& advance,
                                               Index item, Step step, Index member) {
  const Grains& grains = advance.forces.grains;
  const Index i = advance.forces.grain_of(advance.first_row + item);
  const Tag tag = grains.tag(i, step);
  if (!tag.any(Tag::near_wall)) return;
  preload(grains.identity + i);
  const Sinks& sinks = advance.watch.departures.sinks;
  if (tag.any(Tag::near_exit)) preload(sinks.volumes, sinks.count, member);
  if (!tag.any(Tag::has_ghosts)) return;
  const Ghosting& ghosting = advance.ghosting;
  const Index k = lesser(ghosting.first_of[i] + member, ghosting.count - 1);
  preload(ghosting.exports + k);
  preload(ghosting.targets + k);
}

/// Calls `work(row, team)` in whole warps. A team without a row has no_index.
template <class Work>
__device__ __forceinline__ void each_row(const BlockShares& shares, Index block, Work work) {
  const Index first = (block - shares.first_block) * shares.rows_each;
  const Index count = lesser(shares.rows_each, shares.rows - first);
  const Team team = Team::of(threadIdx.x, 1U << shares.team_bits);
  for (Index lane = threadIdx.x; (lane & ~31U) < count << shares.team_bits;
       lane += BlockShares::threads) {
    const Index row = lane >> shares.team_bits;
    work(row < count ? first + row : no_index, team);
  }
}

/// A block with both takes its walls first, and only grains wait, so all waits end.
template <class Tier>
__device__ __forceinline__ void run_tile(const ResidentStep<Tier>& kernel, Index tile, Step step) {
  if (kernel.blocks.walls.includes(tile)) {
    Preload tables(0);
    preload_tables(tables, kernel, step);
    each_row(kernel.blocks.walls, tile, [&](Index row, Team team) {
      if (row == no_index) return;
      Preload preload(table_preloads);
      preload_row(preload, kernel.touch, row, step, team.member);
      kernel.touch.template in_team<Team>(row, step, team);
    });
  }
  if (kernel.blocks.grains.includes(tile)) {
    each_row(kernel.blocks.grains, tile, [&](Index row, Team team) {
      Preload preload(0);
      if (row != no_index && team.size > 1)
        preload_finish(preload, kernel.advance, row, step, team.member);
      kernel.advance.in_team(row, step, team);
    });
  }
}

/// The grains wait for their loads themselves, and the walls' totals and maps hold up nobody.
template <class Tier>
__device__ __forceinline__ bool may_arrive_early(const ResidentStep<Tier>& kernel, Index tile) {
  return !kernel.blocks.grains.includes(tile);
}

}  // namespace saltation::dem

namespace saltation {

#define SALTATION_KERNELS(...) \
  template const void*         \
  cuda_loop_entry<dem::ResidentStep<__VA_ARGS__>, dem::ConductGrains, dem::DriveWalls>(bool);

SALTATION_EACH_TUNED_MODEL(SALTATION_BOTH_TIERS)

}  // namespace saltation
