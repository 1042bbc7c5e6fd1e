#include "solvers/particles/wall_set.hpp"

#include <algorithm>

#include "case/shapes.hpp"
#include "solvers/particles/wall_motion.hpp"

namespace saltation {

WallSet::WallSet(const Case& setup, const Scale& scale, Launcher& launcher)
    : WallSet(setup, scale, launcher, WallGeometry(setup.walls, scale)) {}

WallSet::WallSet(const Case& setup, const Scale& scale, Launcher& launcher,
                 const WallGeometry& geometry)
    : setup_(setup),
      scale_(scale),
      launcher_(launcher),
      sweep_(geometry.sweep),
      facets_(launcher.device(), geometry.facets),
      nodes_(launcher.device(), geometry.nodes),
      poses_(launcher.device(), ring_steps * setup.walls.size()),
      row_of_(launcher.device()),
      candidates_(launcher.device()),
      rows_(launcher.device()),
      touches_(launcher.device()),
      loads_(launcher.device()),
      memories_(launcher.device()),
      used_(launcher.device()) {}

Walls WallSet::view() const {
  return {facets_.data(), nodes_.data(), poses_.data(), static_cast<Index>(setup_.walls.size())};
}

NearWalls WallSet::near() const {
  return {row_of_.data(),
          rows_.data(),
          candidates_.data(),
          touches_.data(),
          loads_.data(),
          memories_.data(),
          static_cast<Index>(rows_.capacity()),
          static_cast<Index>(candidates_.capacity()),
          listed_at_,
          static_cast<float>(1.001 * stride_)};
}

double WallSet::bytes_per_row() const {
  return sizeof(WallRow) + sizeof(Body) + sizeof(Label) + 2 * sizeof(Contact) +
         sizeof(Acceleration) + 8.0 * candidate_count_ / std::max(row_count_, 1U);
}

Pose WallSet::pose_of(const Wall& wall, Step step) const {
  const Placement now(wall, static_cast<double>(step) * scale_.seconds);
  const Vec3d pivot = now.rest_pivot + now.shift;
  return {now.axes[0],
          now.axes[1],
          now.axes[2],
          scale_.position(pivot),
          scale_.position(wall.torque_about.value_or(wall.motion.rotate ? pivot : Vec3d{})),
          scale_.velocity(now.velocity).as<float>(),
          (scale_.seconds * now.spin).as<float>(),
          static_cast<Index>(wall.material),
          step >= wall.active_from && step < wall.active_until,
          step >= wall.active_until};
}

void WallSet::pose(Step first, Step end) {
  if (setup_.walls.empty() || (first >= posed_from_ && end <= posed_until_)) return;
  // Some steps ahead, so that short batches share one copy.
  posed_from_ = first;
  posed_until_ = std::min(std::max(end, first + 128), first - ring_row(first) + ring_steps);
  std::vector<Pose> poses;
  poses.reserve((posed_until_ - first) * setup_.walls.size());
  for (Step step = first; step < posed_until_; ++step) {
    for (const Wall& wall : setup_.walls) poses.push_back(pose_of(wall, step));
  }
  poses_.write(poses, ring_row(first) * setup_.walls.size());
}

void WallSet::list(const Grains& grains, const Stash& stash, std::uint32_t skin, Step step) {
  if (setup_.walls.empty()) return;
  pose(step, step + 1);
  listed_at_ = step;
  stride_ = longest_stride(step);
  row_of_.reserve(grains.count);
  for (;;) {
    launcher_.run(ListFacets{grains, view(), near(), stash, scale_.space, skin, used_.zeroed(1)},
                  grains.count, step, 64);
    const std::uint64_t used = used_.at(0);
    row_count_ = static_cast<Index>(used >> 32);
    candidate_count_ = static_cast<Index>(used);
    if (row_count_ <= rows_.capacity() && candidate_count_ <= candidates_.capacity()) return;
    rows_.reserve(row_count_);
    loads_.reserve(rows_.capacity());
    memories_.reserve(rows_.capacity() * 2 * NearWalls::memory_slots);
    candidates_.reserve(candidate_count_);
    touches_.reserve(candidates_.capacity());
  }
}

Step WallSet::steps_within(double range) const {
  return static_cast<Step>(stride_ > 0x1p-60 * range ? range / stride_ : 0x1p60);
}

double WallSet::longest_stride(Step step) const {
  const double time = static_cast<double>(step) * scale_.seconds;
  double stride = 0;
  for (std::size_t index = 0; index < setup_.walls.size(); ++index) {
    const Wall& wall = setup_.walls[index];
    if (time >= wall.motion.until || step >= wall.active_until) continue;
    double speed = length(scale_.velocity(wall.motion.velocity));
    if (wall.motion.rotate) {
      // Only the part of a wall that is in the domain, or about to be, matters.
      const Vec3d pivot = pose_of(wall, step).pivot;
      double furthest = 0;
      for (const Vec3d corner : corners({{}, scale_.space.size.as<double>()})) {
        furthest = std::max(furthest, length(corner - pivot));
      }
      speed += std::abs(wall.motion.rotate->rate) * scale_.seconds *
               std::min(sweep_[index], furthest + 4.0 * largest_diameter);
    }
    stride = std::max(stride, speed);
  }
  return stride;
}

}  // namespace saltation
