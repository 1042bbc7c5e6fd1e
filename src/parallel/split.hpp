#pragma once

#include <functional>
#include <span>
#include <vector>

#include "kernels/core/region.hpp"
#include "kernels/core/work_sample.hpp"
#include "parallel/ranks.hpp"

// A split is a list of boxes, made by cutting again and again in two: the first half of the list,
// rounded down, lies below the cut. Boxes may be thinner than a halo, and may be empty.

namespace saltation {

/// The last, of sides that are equal.
int longest_axis(const Extent& box);

struct CutPlane {
  int axis;
  std::int64_t at;
};

/// Says where to cut a box so that a share of the work lies below. Each of the ranks has some of
/// the samples in that box. Collective.
using Cutter = std::function<CutPlane(const Extent& box, std::span<const WorkSample> samples,
                                      double share, const Ranks& ranks)>;

/// The Cutter that minds only the samples' work.
CutPlane cut_by_work(const Extent& box, std::span<const WorkSample> samples, double share,
                     const Ranks& ranks);

/// A box, and the work of the samples in it.
struct Lot {
  Extent box;
  std::int64_t work;
};

/// Splits `whole` into `count` boxes, at least one for each rank, and returns this rank's run of
/// them. They owe nothing to which rank has which samples. Collective.
///
/// After each cut half of the ranks go on with each side, and hand the other side's samples over.
std::vector<Lot> bisect(const Extent& whole, std::vector<WorkSample> samples, int count,
                        const Ranks& ranks, const Cutter& cutter = cut_by_work);

/// The whole split. Collective.
std::vector<Extent> boxes_of(const std::vector<Lot>& own, const Ranks& ranks);

/// The numbers of a split's boxes that `region` or a periodic image of it reaches into, in order.
std::vector<int> boxes_meeting(std::span<const Extent> boxes, const Extent& region,
                               const Space& space);

}  // namespace saltation
