#pragma once

#include "case/case.hpp"

namespace saltation {

/// What the averages and the contact network add to a snapshot, if all grains are densely packed.
double read_off_file_bytes(const Case& setup);
/// The memory that a rank needs for those, for mixing probes and for residence times.
double read_off_memory_bytes(const Case& setup, int ranks);

}  // namespace saltation
