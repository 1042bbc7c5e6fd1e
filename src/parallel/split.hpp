#pragma once

#include <vector>

#include "kernels/core/region.hpp"
#include "kernels/halo/work_sample.hpp"

namespace saltation {

/// Cuts `whole` into a box for each rank, again and again in two, so that each holds the same share
/// of the samples' work. Boxes may be thinner than a halo, and may be empty.
std::vector<Extent> split_by_work(const Extent& whole, std::vector<WorkSample> samples, int ranks);

}  // namespace saltation
