#include "solvers/walls/posed_walls.hpp"

#include <algorithm>

#include "base/vector_of.hpp"
#include "case/derived/shapes.hpp"
#include "parallel/totals.hpp"
#include "solvers/walls/drawing.hpp"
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

Poser poser_of(const Wall& wall, const Domain& domain, const Units& units, bool steered) {
  return {units.origin,
          units.metres,
          units.seconds,
          units.kilograms,
          nearest((domain.max - domain.min) / units.metres),
          periodic_window(wall, domain, steered),
          units.position(wall.torque_about.value_or(Vec3d{})),
          !wall.torque_about && (steered || wall.own_rotation() != nullptr)};
}

}  // namespace

PosedWalls::PosedWalls(const Case& setup, const Units& units, bool Wall::*acts, Launcher& launcher,
                       const WallGeometry& geometry, const Courses& courses, Courses::Clock clock)
    : setup_(setup),
      units_(units),
      acts_(acts),
      launcher_(launcher),
      courses_(courses),
      clock_(clock),
      sweep_(geometry.sweep),
      precedences_(precedences_of(setup.walls)),
      facets_(launcher.device(), geometry.facets),
      nodes_(launcher.device(), geometry.nodes),
      enclosures_(launcher.device(), geometry.enclosures),
      poses_(launcher.device(), ring_steps * setup.walls.size()),
      mobilities_(launcher.device(), std::size_t{ring_steps} * courses.count()) {
  set_posers();
  moves_.assign(std::vector<Move>(std::size_t{ring_steps} * moves_in_a_row_));
}

void PosedWalls::set_posers() {
  posers_.clear();
  driven_.clear();
  moves_in_a_row_ = 0;
  for (Index index = 0; index < setup_.walls.size(); ++index) {
    const Wall& wall = setup_.walls[index];
    const bool steered = courses_.steering_of(wall) != nullptr;
    posers_.push_back(poser_of(wall, setup_.domain, units_, steered));
    if (!wall.is_driven()) continue;
    const auto moves = static_cast<Index>(wall.motions.size());
    driven_.push_back(
        {index, moves_in_a_row_, moves + (steered ? 1 : 0), start_of(wall), posers_.back()});
    moves_in_a_row_ += moves + 1;
  }
  driven_on_device_.assign(driven_);
  steered_ = courses_.steered();
}

Walls PosedWalls::view() const {
  return {facets_.data(),
          nodes_.data(),
          poses_.data(),
          static_cast<Index>(setup_.walls.size()),
          std::ranges::any_of(posers_, &PeriodicWindow::travels, &Poser::window),
          enclosures_.data()};
}

PoseDrivenWalls PosedWalls::completion() const {
  // A tenth of a step more than the delay, so that what is left damps.
  const double lead_in_steps = acts_ == &Wall::acts_on_grains  ? 0
                               : clock_ == Courses::Clock::own ? 1.1
                                                               : 2.1;
  return {driven_on_device_.data(),
          static_cast<Index>(driven_.size()),
          courses_.drives_on_device(),
          courses_.count(),
          courses_.on_device(clock_),
          clock_ == Courses::Clock::fluid,
          moves_.data(),
          moves_in_a_row_,
          poses_.data(),
          static_cast<Index>(setup_.walls.size()),
          mobilities_.data(),
          units_.seconds,
          lead_in_steps * units_.seconds,
          allowed_pace_};
}

CourseOf PosedWalls::courses_at(Step step) const {
  return [this, step](Index drive) {
    return courses_.of(drive, clock_, step).at(step, units_.seconds);
  };
}

Placement PosedWalls::placement(std::size_t index, Step step) const {
  const Wall& wall = setup_.walls[index];
  return {wall, time_of(step), courses_at(step), courses_.steering_of(wall)};
}

WallState PosedWalls::state(std::size_t index, Step step) const {
  const auto in_step = [&, half_behind = courses_at(step)](Index drive) {
    return half_behind(drive).hastened(units_.seconds / 2);
  };
  const Wall& wall = setup_.walls[index];
  const Placement now(wall, time_of(step), in_step, courses_.steering_of(wall));
  return {now.started + now.gone, now.pose().shift, now.axes, now.velocity, now.spin};
}

WallFrame PosedWalls::drawing(Step step) const {
  WallFrame frame;
  for (std::size_t index = 0; index < setup_.walls.size(); ++index) {
    const Wall& wall = setup_.walls[index];
    if (step >= wall.active_from && step < wall.active_until)
      draw(frame, index, placement(index, step), setup_);
  }
  return frame;
}

/// Unless it `is_new`, the pose is that of the step before.
void PosedWalls::update(Pose& pose, std::size_t index, Step step, bool is_new) const {
  const Wall& wall = setup_.walls[index];
  const bool moves = !wall.motions.empty() || courses_.steering_of(wall) != nullptr;
  if (is_new || (moves && !wall.is_driven())) posers_[index].place(pose, placement(index, step));
  pose.drive = no_index;
  pose.material = static_cast<Index>(wall.material);
  pose.active = wall.*acts_ && step >= wall.active_from && step < wall.active_until;
  pose.retired = !(wall.*acts_) || step >= wall.active_until;
  pose.appears = step == wall.active_from;
  pose.precedence = precedences_[index];
}

void PosedWalls::pose(Step first, Step end) {
  const std::size_t walls = setup_.walls.size();
  // Whoever steers a wall will soon do so again.
  const StepRange steps = steered_ > 0 ? posed_.extend(first, end, 0) : posed_.extend(first, end);
  if (walls == 0 || steps.first == steps.end) return;
  std::vector<Pose> poses;
  poses.reserve((steps.end - steps.first) * walls);
  for (Step step = steps.first; step < steps.end; ++step) {
    for (std::size_t wall = 0; wall < walls; ++wall) {
      poses.push_back(step == steps.first ? Pose{} : poses[poses.size() - walls]);
      update(poses.back(), wall, step, step == steps.first);
    }
  }
  poses_.write(poses, ring_row(steps.first) * walls);
  if (!driven_.empty()) complete(steps);
}

void PosedWalls::complete(StepRange steps) {
  std::vector<Move> ring;
  ring.reserve((steps.end - steps.first) * moves_in_a_row_);
  const Step substeps = clock_ == Courses::Clock::fluid ? setup_.grid->coupling->substeps : 1;
  for (Step step = steps.first; step < steps.end; ++step) {
    for (const DrivenWall& one : driven_) {
      const Wall& wall = setup_.walls[one.wall];
      std::vector<Move> moves = moves_of(wall, time_of(step), courses_.steering_of(wall));
      moves.resize(wall.motions.size() + 1);
      for (Move& move : moves) {
        move.at_work =
            move.drive != no_index && courses_.drive(move.drive).duty.covers(step * substeps);
        ring.push_back(move);
      }
    }
  }
  moves_.write(ring, std::size_t{moves_in_a_row_} * ring_row(steps.first));
  launcher_.run(completion(), static_cast<Index>((steps.end - steps.first) * driven_.size()),
                steps.first, sizeof(Pose) + sizeof(Move));
}

void PosedWalls::forget_poses() {
  posed_.forget();
  if (steered_ == courses_.steered()) return;
  set_posers();
  allowed_pace_ = -1;
}

double PosedWalls::prescribed_stride(std::size_t index, Step step, Vec3d corner,
                                     double margin) const {
  const Wall& wall = setup_.walls[index];
  const std::vector<Move> moves = moves_of(wall, time_of(step), courses_.steering_of(wall));
  double speed = 0;
  for (std::size_t k = 0; k < wall.motions.size(); ++k) {
    const WallMotion& motion = wall.motions[k];
    if (time_of(step) >= motion.until) continue;
    speed += length(units_.velocity({motion.shifting_speed(), 0, 0}));
    if (!motion.rotate) continue;
    // Only the part of a wall that is in the domain, or about to be, matters.
    const Vec3d centre = units_.position(centre_of_rotation(wall, moves, k, courses_at(step)));
    double reach = 0;
    for (const Vec3d point : corners({{}, corner}))
      reach = std::max(reach, length(point - centre) + margin);
    speed += motion.rotate->rate.greatest() * units_.seconds *
             (k == 0 ? std::min(sweep_[index], reach) : reach);
  }
  return speed;
}

double PosedWalls::allow_stride(Step step, Vec3d corner, double margin, double least) {
  const double per_pace = units_.seconds / units_.metres;
  allowed_pace_ = 1.25 * courses_.pace(clock_) + least / per_pace;
  double stride = 0;
  for (std::size_t index = 0; index < setup_.walls.size(); ++index) {
    const Wall& wall = setup_.walls[index];
    if (!(wall.*acts_) || step >= wall.active_until) continue;
    const double paced =
        (wall.is_driven() ? 1 : 0) + (courses_.steering_of(wall) != nullptr ? 1 : 0);
    stride = std::max(
        stride, prescribed_stride(index, step, corner, margin) + paced * allowed_pace_ * per_pace);
  }
  return stride;
}

bool PosedWalls::outpaces_lists() const { return courses_.pace(clock_) > allowed_pace_; }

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
    const WallState now = state(index, step);
    row.add(series::wall, wall.name, load.force, load.torque, now.shift, load.impulse,
            load.angular_impulse, load.work);
    row.add(series::power, wall.name, 0.0);
    row.add(series::wall_motion, wall.name, now.velocity, now.spin);
    if (wall.has_hinge()) row.add(series::hinge, wall.name, hinge_angle(wall, step));
  }
}

/// Of its last hinge, or else of that of the wall that it follows.
double PosedWalls::hinge_angle(const Wall& wall, Step step) const {
  const WallMotion* hinged = nullptr;
  for (const WallMotion& motion : wall.motions) {
    if (motion.has_hinge() && (hinged == nullptr || hinged->owner == motion.owner))
      hinged = &motion;
  }
  if (hinged == nullptr) return 0;
  const auto [low, high] = hinged->stops();
  Course course = courses_at(step)(hinged->drive);
  course.stop_within(low, high);
  return joint_offset(wall, *hinged, time_of(step), courses_at(step)) + course.distance;
}

}  // namespace saltation
