#pragma once

#include "device/device.hpp"
#include "kernels/particles/step/resident_step.hpp"

namespace saltation::dem {

/// Deals out the SMs of a GPU, or of a part of one, to the rows of the walls and of the grains.
ResidentBlocks share_blocks(const DeviceInfo& device, Index wall_rows, Index grain_rows);

}  // namespace saltation::dem
