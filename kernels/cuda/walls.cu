#include "kernels/cuda/launcher.cuh"
#include "kernels/walls/sift.hpp"

namespace saltation {

template const void* cuda_entry<FenceFacets>();

}  // namespace saltation
