#include "parallel/split.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "base/vector_of.hpp"

namespace saltation {
namespace {

constexpr int bits_of_a_round = 8;
constexpr std::int64_t bins = 1 << bits_of_a_round;
/// A bin that holds no more than this share of the work is not looked into.
constexpr double negligible = 1.0 / 4096;

/// From the least to the greatest position; the wrong way round if there is none.
Extent spread_of(const Extent& box, std::span<const WorkSample> samples, const Ranks& ranks) {
  Extent own{box.max, box.min};
  for (const WorkSample& sample : samples)
    own = {lowest(own.min, sample.position), highest(own.max, sample.position)};
  std::array least{own.min.x, own.min.y, own.min.z, -own.max.x, -own.max.y, -own.max.z};
  ranks.min(least);
  return {{least[0], least[1], least[2]}, {-least[3], -least[4], -least[5]}};
}

/// Each round makes a histogram of the bin in which the last one reached the share.
std::int64_t quantile(const Extent& spread, std::span<const WorkSample> samples, int axis,
                      double share, const Ranks& ranks) {
  std::int64_t low = spread.min[axis];
  for (int bits = std::bit_width(static_cast<std::uint64_t>(spread.max[axis] - low));;) {
    bits = std::max(bits - bits_of_a_round, 0);
    // The work below each edge of the bins, and then all of it.
    std::array<std::int64_t, bins + 2> below{};
    for (const auto& [position, work] : samples)
      below[std::clamp<std::int64_t>(((position[axis] - low) >> bits) + 1, 0, bins + 1)] += work;
    ranks.sum(below);
    std::partial_sum(below.begin(), below.end(), below.begin());
    const auto all = static_cast<double>(below.back());
    const auto* edge = std::ranges::lower_bound(below, share * all);
    const double missing = share * all - static_cast<double>(edge[-1]);
    const auto in_bin = static_cast<double>(edge[0] - edge[-1]);
    low += (edge - 1 - below.begin()) << bits;
    if (bits == 0 || in_bin <= negligible * all)
      return missing < in_bin / 2 ? low : low + (std::int64_t{1} << bits);
  }
}

/// Half way between the samples on either side, so that a lattice's layer does not lie in the cut.
std::int64_t centred(CutPlane cut, const Extent& box, std::span<const WorkSample> samples,
                     const Ranks& ranks) {
  std::array clear{cut.at - box.min[cut.axis] + 1, box.max[cut.axis] - cut.at};
  for (const WorkSample& sample : samples) {
    const std::int64_t apart = sample.position[cut.axis] - cut.at;
    std::int64_t& side = clear[apart < 0 ? 0 : 1];
    side = std::min(side, std::abs(apart));
  }
  ranks.min(clear);
  return cut.at - clear[0] + (clear[0] + clear[1] + 1) / 2;
}

struct Side {
  Extent box;
  std::vector<WorkSample> samples;
  int count;
};

void add_lots(Side whole, const Ranks& ranks, const Cutter& cutter, std::vector<Lot>& lots) {
  if (whole.count == 1) {
    Lot& lot = lots.emplace_back(Lot{whole.box, 0});
    for (const WorkSample& sample : whole.samples) lot.work += sample.work;
    return;
  }
  Side lower{whole.box, {}, whole.count / 2};
  Side upper{whole.box, {}, whole.count - lower.count};
  const auto [axis, at] = cutter(whole.box, whole.samples, 1.0 * lower.count / whole.count, ranks);
  lower.box.max[axis] = upper.box.min[axis] = at;
  for (const WorkSample& sample : std::exchange(whole.samples, {}))
    (sample.position[axis] < at ? lower : upper).samples.push_back(sample);
  if (ranks.size() == 1) {
    add_lots(std::move(lower), ranks, cutter, lots);
    add_lots(std::move(upper), ranks, cutter, lots);
    return;
  }
  Side& own = ranks.in_lower_half() ? lower : upper;
  Side& other = ranks.in_lower_half() ? upper : lower;
  for (Letter& letter : ranks.cross(Letter::of(std::exchange(other.samples, {})))) {
    const auto more = letter.take<std::vector<WorkSample>>();
    own.samples.insert(own.samples.end(), more.begin(), more.end());
  }
  add_lots(std::move(own), ranks.half(), cutter, lots);
}

bool meets_an_image(const Extent& box, const Extent& region, const Space& space) {
  for (int axis = 0; axis < 3; ++axis) {
    const std::int64_t period = space.size[axis];
    // How far the first image that ends within or past the box reaches into it.
    std::int64_t depth = region.max[axis] - box.min[axis];
    if (space.periodic[axis]) depth = ((depth - 1) % period + period) % period + 1;
    const std::int64_t side = box.max[axis] - box.min[axis];
    if (side <= 0 || depth <= 0 || depth >= side + region.max[axis] - region.min[axis])
      return false;
  }
  return true;
}

}  // namespace

int longest_axis(const Extent& box) {
  const Vec3l side = box.max - box.min;
  return side.z >= side.y && side.z >= side.x ? 2 : side.y >= side.x ? 1 : 0;
}

CutPlane cut_by_work(const Extent& box, std::span<const WorkSample> samples, double share,
                     const Ranks& ranks) {
  // Cutting across the longest side of the work, not of the box, keeps the halo small.
  const Extent spread = spread_of(box, samples, ranks);
  if (const int axis = longest_axis(spread); spread.min[axis] < spread.max[axis]) {
    const CutPlane cut{axis, quantile(spread, samples, axis, share, ranks)};
    return {axis, centred(cut, box, samples, ranks)};
  }
  const int axis = longest_axis(box);
  return {axis,
          box.min[axis] + nearest(share * static_cast<double>(box.max[axis] - box.min[axis]))};
}

std::vector<Lot> bisect(const Extent& whole, std::vector<WorkSample> samples, int count,
                        const Ranks& ranks, const Cutter& cutter) {
  std::vector<Lot> lots;
  add_lots({whole, std::move(samples), count}, ranks, cutter, lots);
  return lots;
}

std::vector<Extent> boxes_of(const std::vector<Lot>& own, const Ranks& ranks) {
  return ranks.concatenate(vector_of(own, &Lot::box));
}

std::vector<int> boxes_meeting(std::span<const Extent> boxes, const Extent& region,
                               const Space& space) {
  std::vector<int> found;
  const std::function<void(int, int)> search = [&](int first, int count) {
    if (!meets_an_image({boxes[first].min, boxes[first + count - 1].max}, region, space)) return;
    if (count == 1) return found.push_back(first);
    search(first, count / 2);
    search(first + count / 2, count - count / 2);
  };
  search(0, static_cast<int>(boxes.size()));
  return found;
}

}  // namespace saltation
