#include "kernels/cuda/techniques/advance_variant.hpp"
#include "kernels/cuda/tuned.cuh"

namespace saltation::dem {

/// A block that has more to do draws the first share that none has taken. With a fixed stride the
/// warps drift so far apart that a grain's neighbours have left the L2 cache before it reads them.
template <class Tier>
__device__ void run_tile(const AdvanceVariant<Tier>& kernel, Index /*tile*/, Step step) {
  __shared__ Index drawn;
  const Index blocks = (kernel.advance.items + blockDim.x - 1) / blockDim.x;
  for (Index nth = blockIdx.x; nth < blocks; nth = gridDim.x + drawn) {
    const Index block = kernel.advance.backwards(step) ? blocks - 1 - nth : nth;
    const Index item = block * blockDim.x + threadIdx.x;
    if (item < kernel.advance.items) kernel.advance(item, step);
    if (gridDim.x == blocks) return;
    __syncthreads();
    if (threadIdx.x == 0) drawn = atomicInc(kernel.tickets, blocks - 1);
    __syncthreads();
  }
}

}  // namespace saltation::dem

namespace saltation {

#define SALTATION_KERNELS(...) template const void* cuda_entry<dem::AdvanceVariant<__VA_ARGS__>>();

SALTATION_EACH_TUNED_MODEL(SALTATION_BOTH_TIERS)

}  // namespace saltation
