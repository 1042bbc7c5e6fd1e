#include "kernels/core/cycle.hpp"
#include "kernels/cuda/launcher.cuh"

namespace saltation {

template const void* cuda_entry<BeginCycle>();

}  // namespace saltation
