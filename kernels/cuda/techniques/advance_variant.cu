#include "kernels/cuda/techniques/advance_variant.hpp"
#include "kernels/cuda/tuned.cuh"

namespace saltation::dem {

template <class Tier>
__device__ void run_tile(const AdvanceVariant<Tier>& kernel, Index /*tile*/, Step step) {
  const Index blocks = (kernel.advance.items + blockDim.x - 1) / blockDim.x;
  for (Index nth = blockIdx.x; nth < blocks; nth += gridDim.x) {
    const Index block = kernel.advance.backwards(step) ? blocks - 1 - nth : nth;
    const Index item = block * blockDim.x + threadIdx.x;
    if (item < kernel.advance.items) kernel.advance(item, step);
  }
}

}  // namespace saltation::dem

namespace saltation {

#define SALTATION_KERNELS(...) template const void* cuda_entry<dem::AdvanceVariant<__VA_ARGS__>>();

SALTATION_EACH_TUNED_MODEL(SALTATION_BOTH_TIERS)

}  // namespace saltation
