#include "kernels/cuda/drive_walls.cuh"
#include "kernels/cuda/launcher.cuh"
#include "kernels/particles/wall_contact/broad_phase.hpp"

namespace saltation {

template const void* cuda_entry<dem::SeparateFacets>();
template const void* cuda_entry<PoseDrivenWalls>();
template const void* cuda_entry<dem::DriveWalls>();

}  // namespace saltation
