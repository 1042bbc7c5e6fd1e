#include "solvers/walls/posed_walls.hpp"

#include <algorithm>

#include "base/vector_of.hpp"
#include "case/derived/shapes.hpp"
#include "parallel/totals.hpp"
#include "solvers/walls/periodic_window.hpp"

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

Poser poser_of(const Wall& wall, const Domain& domain, const Units& units) {
  return {units.origin,
          units.metres,
          units.seconds,
          nearest((domain.max - domain.min) / units.metres),
          periodic_window(wall, domain),
          units.position(wall.torque_about.value_or(Vec3d{})),
          !wall.torque_about && wall.own_rotation() != nullptr};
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
  for (const Wall& wall : setup.walls) posers_.push_back(poser_of(wall, setup.domain, units));
}

Walls PosedWalls::view() const {
  return {facets_.data(),
          nodes_.data(),
          poses_.data(),
          static_cast<Index>(setup_.walls.size()),
          std::ranges::any_of(posers_, &PeriodicWindow::travels, &Poser::window),
          enclosures_.data()};
}

Stroke PosedWalls::stroke(std::size_t wall, Step step) const {
  const Course& course = courses_[wall];
  return course.stroke.after(static_cast<double>(step - course.since) * units_.seconds);
}

Placement PosedWalls::placement(std::size_t wall, Step step) const {
  return {setup_.walls[wall], static_cast<double>(step) * units_.seconds, stroke(wall, step)};
}

/// Unless it `is_new`, the pose is that of the step before.
void PosedWalls::update(Pose& pose, std::size_t index, Step step, bool is_new) const {
  const Wall& wall = setup_.walls[index];
  if (is_new || !wall.motions.empty()) posers_[index].place(pose, placement(index, step));
  pose.servo = no_index;
  pose.material = static_cast<Index>(wall.material);
  pose.active = wall.*acts_ && step >= wall.active_from && step < wall.active_until;
  pose.retired = !(wall.*acts_) || step >= wall.active_until;
  pose.appears = step == wall.active_from;
  pose.precedence = precedences_[index];
}

StepRange PosedWalls::pose(Step first, Step end) {
  const std::size_t walls = setup_.walls.size();
  if (walls == 0 || (first >= posed_.first && end <= posed_.end)) return {};
  const Step from = first >= posed_.first ? std::max(first, posed_.end) : first;
  // Some steps ahead, so that short batches share one copy.
  posed_ = {first, std::min(std::max(end, first + 256), ring_end(first))};
  std::vector<Pose> poses;
  poses.reserve((posed_.end - from) * walls);
  for (Step step = from; step < posed_.end; ++step) {
    for (std::size_t wall = 0; wall < walls; ++wall) {
      poses.push_back(step == from ? Pose{} : poses[poses.size() - walls]);
      update(poses.back(), wall, step, step == from);
    }
  }
  poses_.write(poses, ring_row(from) * walls);
  return {from, posed_.end};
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
    const Placement now = placement(index, step);
    row.add(series::wall, wall.name, load.force, load.torque, now.pose().shift, load.impulse,
            load.angular_impulse, load.work);
    row.add(series::power, wall.name, 0.0);
    row.add(series::wall_motion, wall.name, now.velocity, now.spin);
  }
}

}  // namespace saltation
