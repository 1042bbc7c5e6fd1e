#include "kernels/cuda/launcher.cuh"
#include "kernels/particles/strands.hpp"

namespace saltation {

template const void* cuda_entry<SurveySizes>();
template const void* cuda_entry<FindGiants>();
template const void* cuda_entry<MeetCoarse>();
template const void* cuda_entry<CountStrands>();
template const void* cuda_entry<LayStrands>();
template const void* cuda_entry<OrderStrands>();
template const void* cuda_entry<ReserveStash>();
template const void* cuda_entry<StashStrands>();

}  // namespace saltation
