#include "case/case.hpp"

#include <algorithm>
#include <cmath>

namespace saltation {

bool Cadence::due(Step step, Step last) const { return next(step - 1, last) == step; }

Step Cadence::next(Step step, Step last) const {
  const Step end = std::min(until, last);
  if (interval <= 0 || step >= end || from > end) return never;
  if (step < from) return from;
  const auto now = static_cast<double>(step);
  double multiple = std::floor(now / interval);
  while (std::round(multiple * interval) <= now) ++multiple;
  // A time within the run's last step is that of its end, which would else come twice.
  const double exact = multiple * interval;
  const bool ends = exact > static_cast<double>(last) - (1 - 1e-6);
  return ends || exact >= static_cast<double>(end) ? end : static_cast<Step>(std::round(exact));
}

Vec3d WallPose::turned(Vec3d direction) const {
  return direction.x * axes[0] + direction.y * axes[1] + direction.z * axes[2];
}

Vec3d WallPose::moved(Vec3d point) const { return pivot + shift + turned(point - pivot); }

std::int64_t Case::new_particles() const {
  std::int64_t total = 0;
  for (const Group& group : groups) total += group.new_count();
  return total;
}

std::int64_t Case::particles() const {
  std::int64_t total = 0;
  for (const Group& group : groups) total += group.count;
  return total;
}

}  // namespace saltation
