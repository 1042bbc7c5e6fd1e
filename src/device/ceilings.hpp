#pragma once

#include "device/card_record.hpp"
#include "device/device.hpp"

namespace saltation {

/// Bytes read and written each second by copies of this size, on any device.
double copy_rate(Device& device, std::size_t bytes);

/// Takes a few milliseconds on a GPU, and measures nothing on the CPU. The copy needs 256 MiB for a
/// moment, which the device's peak forgets, and is left out if that is much of a rank's memory.
Ceilings measure_ceilings(Device& device, int ranks_sharing);

}  // namespace saltation
