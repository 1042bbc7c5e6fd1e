#include "kernels/cuda/launcher.cuh"
#include "kernels/measure/average.hpp"
#include "kernels/measure/mixing.hpp"
#include "kernels/measure/network.hpp"
#include "kernels/measure/residence.hpp"

namespace saltation {

template const void* cuda_entry<BoundCargo>();
template const void* cuda_entry<SpreadCargo>();
template const void* cuda_entry<AverageCell>();
template const void* cuda_entry<TakeSamples>();
template const void* cuda_entry<CompareSamples>();
template const void* cuda_entry<DrawLink>();
template const void* cuda_entry<CollectResidences>();

}  // namespace saltation
