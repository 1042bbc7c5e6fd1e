#include "parallel/split.hpp"

#include <algorithm>
#include <span>

namespace saltation {
namespace {

/// Cutting across the longest side of the work, not of the box, keeps the halo small.
int longest_axis(const Extent& box, std::span<const WorkSample> samples) {
  Extent spread = samples.empty() ? box : Extent{box.max, box.min};
  for (const WorkSample& sample : samples) {
    spread = {lowest(spread.min, sample.position), highest(spread.max, sample.position)};
  }
  const Vec3l side = spread.max - spread.min;
  return side.z >= side.y && side.z >= side.x ? 2 : side.y >= side.x ? 1 : 0;
}

/// A place with `share` of the work below it. The samples are sorted along the axis.
std::int64_t cut_at(const Extent& box, std::span<const WorkSample> samples, int axis,
                    double share) {
  double wanted = 0;
  for (const WorkSample& sample : samples) wanted += share * static_cast<double>(sample.work);
  for (std::size_t k = 1; k < samples.size(); ++k) {
    wanted -= static_cast<double>(samples[k - 1].work);
    if (wanted > 0) continue;
    const std::int64_t below = samples[k - 1].position[axis];
    return below + (samples[k].position[axis] - below + 1) / 2;
  }
  return box.min[axis] + nearest(share * static_cast<double>(box.max[axis] - box.min[axis]));
}

void bisect(const Extent& box, std::span<WorkSample> samples, std::span<Extent> boxes) {
  if (boxes.size() == 1) {
    boxes.front() = box;
    return;
  }
  const int axis = longest_axis(box, samples);
  const auto along = [axis](const WorkSample& sample) { return sample.position[axis]; };
  std::ranges::sort(samples, {}, along);
  const std::size_t lower_ranks = boxes.size() / 2;
  const std::int64_t cut = cut_at(
      box, samples, axis, static_cast<double>(lower_ranks) / static_cast<double>(boxes.size()));
  const auto lower_samples =
      static_cast<std::size_t>(std::ranges::lower_bound(samples, cut, {}, along) - samples.begin());
  Extent lower = box;
  Extent upper = box;
  lower.max[axis] = upper.min[axis] = cut;
  bisect(lower, samples.first(lower_samples), boxes.first(lower_ranks));
  bisect(upper, samples.subspan(lower_samples), boxes.subspan(lower_ranks));
}

}  // namespace

std::vector<Extent> split_by_work(const Extent& whole, std::vector<WorkSample> samples, int ranks) {
  std::vector<Extent> boxes(ranks);
  bisect(whole, samples, boxes);
  return boxes;
}

}  // namespace saltation
