#pragma once

#include "case/case.hpp"
#include "kernels/core/long_sum.hpp"

namespace saltation::dem {

/// What the averages and the contact network add to a snapshot, if all grains are densely packed.
double read_off_file_bytes(const Case& setup);
/// The memory that a rank needs for those, for mixing probes and for residence times.
double read_off_memory_bytes(const Case& setup, int ranks);

/// The memory that each rank needs for the probes and the sinks of the series.
double probe_memory_bytes(const Case& setup);

/// What an exact sum takes: its words on the device, and its joined digits there and on the host.
inline constexpr double bytes_of_a_sum =
    (1.0 * ExactSums::copies * ExactSums::digits + 4 * LongSum::length) * sizeof(std::int64_t);

}  // namespace saltation::dem
