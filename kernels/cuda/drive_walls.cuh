#pragma once

#include "kernels/particles/drive/drive_walls.hpp"

namespace saltation::dem {

__device__ __forceinline__ void run_tile(const DriveWalls& kernel, Index tile, Step step) {
  if (tile == 0) kernel.in_block({blockDim.x, threadIdx.x}, step);
}

}  // namespace saltation::dem
