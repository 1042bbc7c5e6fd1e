#pragma once

#include "case/case.hpp"

namespace saltation {

/// Bytes of device memory for each rank.
struct MemoryEstimate {
  double least;   ///< A run cannot count on less. Its grains touch six others.
  double likely;  ///< For a packed bed of these sizes, or a grid with its ghosts.
};

/// A rank numbers its cells with an Index.
inline constexpr std::int64_t most_cells_of_a_rank = std::numeric_limits<Index>::max();

MemoryEstimate estimate_memory(const Case& setup, int ranks);

/// Of a checkpoint on the disk. The hosts also hold that much between them while it is written.
double checkpoint_bytes(const Case& setup);

/// Where the device is the host, a checkpoint's copy of the state counts too.
double least_memory_on_cpu(const Case& setup, int ranks);

}  // namespace saltation
