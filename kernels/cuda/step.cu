#include "kernels/core/long_sum.hpp"
#include "kernels/cuda/tuned.cuh"
#include "kernels/particles/step/advance_in_blocks.hpp"

namespace saltation {

#define SALTATION_KERNELS(...)                                     \
  template const void* cuda_entry<dem::TouchWalls<__VA_ARGS__>>(); \
  template const void* cuda_entry<dem::Advance<__VA_ARGS__>>();    \
  template const void* cuda_entry<dem::AdvanceBare<__VA_ARGS__>>();

SALTATION_EACH_TUNED_MODEL(SALTATION_BOTH_TIERS)

template const void* cuda_entry<Tick>();
template const void* cuda_entry<Mark>();
template const void* cuda_entry<JoinCopies>();

}  // namespace saltation
