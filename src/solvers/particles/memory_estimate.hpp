#pragma once

#include "case/case.hpp"

namespace saltation {

/// Bytes of device memory for each rank.
struct MemoryEstimate {
  double least;   ///< For grains that touch six others: a run cannot count on less.
  double likely;  ///< For a packed bed of these sizes.
};

MemoryEstimate estimate_memory(const Case& setup, int ranks);

}  // namespace saltation
