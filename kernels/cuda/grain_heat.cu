#include "kernels/cuda/launcher.cuh"
#include "kernels/particles/conduct.hpp"

namespace saltation {

template const void* cuda_entry<ConductGrains>();
template const void* cuda_entry<UnpackWarmth>();
template const void* cuda_entry<MeasureHeat>();

}  // namespace saltation
