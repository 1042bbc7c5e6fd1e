#include "solvers/walls/posed_walls.hpp"

#include <algorithm>

#include "base/vector_of.hpp"
#include "case/derived/shapes.hpp"
#include "parallel/totals.hpp"

namespace saltation {
namespace {

/// A belt, a moving part or a liner that is set flush into a larger wall is meant to be felt.
std::vector<Index> precedences_of(const std::vector<Wall>& walls) {
  std::vector<std::tuple<bool, bool, double, std::string>> claims;
  for (const Wall& wall : walls) {
    const bool runs = std::ranges::any_of(
        wall.motions, [](const WallMotion& motion) { return motion.belt.greatest() > 0; });
    const auto [min, max] = bounds_of_shape(wall.shape);
    claims.emplace_back(runs, wall.moves(), -length(max - min), wall.name);
  }
  return vector_of(claims, [&](const auto& claim) {
    return static_cast<Index>(
        std::ranges::count_if(claims, [&](auto& other) { return other < claim; }));
  });
}

}  // namespace

PosedWalls::PosedWalls(const Case& setup, const Units& units, bool Wall::*acts, Device& device,
                       double swelling)
    : PosedWalls(setup, units, acts, device, WallGeometry(setup.walls, units, swelling)) {}

PosedWalls::PosedWalls(const Case& setup, const Units& units, bool Wall::*acts, Device& device,
                       const WallGeometry& geometry)
    : setup_(setup),
      units_(units),
      acts_(acts),
      sweep_(geometry.sweep),
      precedences_(precedences_of(setup.walls)),
      courses_(setup.walls.size()),
      facets_(device, geometry.facets),
      nodes_(device, geometry.nodes),
      enclosures_(device, geometry.enclosures),
      poses_(device, ring_steps * setup.walls.size()) {
  for (const Wall& wall : setup.walls) windows_.push_back(PeriodicWindow::of(wall, setup.domain));
}

Walls PosedWalls::view() const {
  return {facets_.data(),
          nodes_.data(),
          poses_.data(),
          static_cast<Index>(setup_.walls.size()),
          std::ranges::any_of(windows_, [](const auto& window) { return !!window; }),
          enclosures_.data()};
}

Stroke PosedWalls::stroke(std::size_t wall, Step step) const {
  const Course& course = courses_[wall];
  const double elapsed = static_cast<double>(step - course.since) * units_.seconds;
  return {course.stroke.distance + elapsed * course.stroke.speed, course.stroke.speed};
}

Placement PosedWalls::placement(std::size_t wall, Step step) const {
  return {setup_.walls[wall], static_cast<double>(step) * units_.seconds, stroke(wall, step)};
}

void PosedWalls::steer(std::size_t wall, Course course) {
  courses_[wall] = course;
  posed_until_ = posed_from_;
}

Pose PosedWalls::pose_of(std::size_t index, Step step) const {
  const Wall& wall = setup_.walls[index];
  const Placement now = placement(index, step);
  const Vec3d pivot = now.rest_pivot + now.shift;
  const Vec3l window =
      windows_[index] ? nearest(windows_[index]->shift(now) / units_.metres) : Vec3l{};
  const Vec3l period = nearest((setup_.domain.max - setup_.domain.min) / units_.metres);
  return {
      now.axes[0],
      now.axes[1],
      now.axes[2],
      units_.position(pivot),
      units_.position(wall.torque_about.value_or(wall.own_rotation() != nullptr ? pivot : Vec3d{})),
      units_.velocity(now.velocity).as<float>(),
      (units_.seconds * now.spin).as<float>(),
      units_.velocity(now.belt).as<float>(),
      now.pressing.as<float>(),
      courses_[index].servo,
      static_cast<Index>(wall.material),
      wall.*acts_ && step >= wall.active_from && step < wall.active_until,
      !(wall.*acts_) || step >= wall.active_until,
      step == wall.active_from,
      precedences_[index],
      window,
      {window.x % period.x, window.y % period.y, window.z % period.z}};
}

void PosedWalls::pose(Step first, Step end) {
  if (setup_.walls.empty() || (first >= posed_from_ && end <= posed_until_)) return;
  // Some steps ahead, so that short batches share one copy.
  const Step ahead = std::min(first + 128, std::ranges::min(courses_, {}, &Course::until).until);
  const Step from = first >= posed_from_ ? std::max(first, posed_until_) : first;
  posed_from_ = first;
  posed_until_ = std::min(std::max(end, ahead), first - ring_row(first) + ring_steps);
  std::vector<Pose> poses;
  poses.reserve((posed_until_ - from) * setup_.walls.size());
  for (Step step = from; step < posed_until_; ++step) {
    for (std::size_t wall = 0; wall < courses_.size(); ++wall) poses.push_back(pose_of(wall, step));
  }
  poses_.write(poses, ring_row(from) * setup_.walls.size());
}

double PosedWalls::longest_stride(Step step, Vec3d corner, double margin) const {
  const double time = static_cast<double>(step) * units_.seconds;
  double stride = 0;
  for (std::size_t index = 0; index < setup_.walls.size(); ++index) {
    const Wall& wall = setup_.walls[index];
    if (!(wall.*acts_) || step >= wall.active_until) continue;
    double speed = 0;
    for (std::size_t k = 0; k < wall.motions.size(); ++k) {
      const WallMotion& motion = wall.motions[k];
      if (time >= motion.until) continue;
      speed += length(units_.velocity({motion.shifting_speed(), 0, 0}));
      if (!motion.rotate) continue;
      // Only the part of a wall that is in the domain, or about to be, matters.
      const Vec3d centre = units_.position(centre_of_rotation(wall, k, time, stroke(index, step)));
      double reach = 0;
      for (const Vec3d point : corners({{}, corner})) {
        reach = std::max(reach, length(point - centre) + margin);
      }
      speed += motion.rotate->rate.greatest() * units_.seconds *
               (k == 0 ? std::min(sweep_[index], reach) : reach);
    }
    stride = std::max(stride, speed);
  }
  return stride;
}

std::vector<LoadOnWall> PosedWalls::loads(const double* now, const double* total) const {
  std::vector<LoadOnWall> loads(setup_.walls.size());
  for (LoadOnWall& load : loads) {
    load = {units_.newtons() * vector_at(now, WallSums::force),
            units_.joules() * vector_at(now, WallSums::torque),
            units_.newtons() * units_.seconds * vector_at(total, WallSums::force),
            units_.joules() * units_.seconds * vector_at(total, WallSums::torque),
            units_.joules() * total[WallSums::work]};
    now += WallSums::sums;
    total += WallSums::sums;
  }
  return loads;
}

void PosedWalls::read(Readings& row, Step step, const std::vector<LoadOnWall>& loads) const {
  for (std::size_t index = 0; index < loads.size(); ++index) {
    const Wall& wall = setup_.walls[index];
    const LoadOnWall& load = loads[index];
    row.add(series::wall, wall.name, load.force, load.torque, placement(index, step).pose().shift,
            load.impulse, load.angular_impulse, load.work);
  }
}

}  // namespace saltation
