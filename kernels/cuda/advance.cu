#include "kernels/cuda/tuned.cuh"
#include "kernels/particles/step/advance_in_blocks.hpp"

namespace saltation::dem {

template <class Tier, class Fetch>
__device__ void run_tile(const TouchAndAdvance<Tier, Fetch>& kernel, Index /*tile*/, Step step) {
  const Index wall_blocks = kernel.blocks_for(kernel.rows);
  if (blockIdx.x < wall_blocks) {
    const Index row = blockIdx.x * kernel.tile_threads + threadIdx.x;
    if (row < kernel.rows) kernel.touch(row, step);
    return;
  }
  const Index block =
      kernel.advance.backwards(step) ? gridDim.x - 1 - blockIdx.x : blockIdx.x - wall_blocks;
  const Index item = block * kernel.tile_threads + threadIdx.x;
  if (item < kernel.advance.items) kernel.advance(item, step);
}

}  // namespace saltation::dem

namespace saltation {

#define SALTATION_KERNELS(...)                                                           \
  template const void* cuda_entry<dem::TouchAndAdvance<__VA_ARGS__, dem::PlainFetch>>(); \
  template const void* cuda_entry<dem::TouchAndAdvance<__VA_ARGS__, dem::BareFetch>>();

SALTATION_EACH_TUNED_MODEL(SALTATION_BOTH_TIERS)

}  // namespace saltation
