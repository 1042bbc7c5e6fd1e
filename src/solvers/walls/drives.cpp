#include "solvers/walls/drives.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/log.hpp"
#include "case/derived/free_walls.hpp"
#include "case/derived/pairs.hpp"
#include "case/derived/shapes.hpp"
#include "case/derived/time_step.hpp"
#include "solvers/walls/strays.hpp"

namespace saltation {
namespace {

/// The elastic overlap of a grain and a wall under a load.
double overlap_under(double load, const Case& setup, const ContactPair& pair, double radius) {
  const double stiffness = coefficients_of(pair, setup.materials).normal;
  if (!pair.model->hertzian) return load / stiffness;
  return load > 0 ? power(1.5 * load / (stiffness * std::sqrt(radius)), 2.0 / 3) : 0;
}

/// The least depth at which a wall may meet `force`: when it lands flat on a full layer of grains.
double least_depth(const Case& setup, const Wall& wall, Vec3d along, double force) {
  const Vec3d side = setup.domain.max - setup.domain.min;
  const double section =
      dot(highest(along, -along), {side.y * side.z, side.z * side.x, side.x * side.y});
  const bool fed = std::ranges::any_of(setup.groups, [](const Group& g) { return g.stream(); });
  double depth = std::numeric_limits<double>::infinity();
  for (const Group& group : setup.groups) {
    if (!group.has_grains()) continue;
    const double diameter = group.finest();
    double layer = section / (diameter * diameter);
    if (!fed) layer = std::min(layer, static_cast<double>(setup.particles()));
    for (const ContactPair& pair : setup.contacts.pairs) {
      if (!std::ranges::is_permutation(pair.between, std::array{group.material, wall.material}))
        continue;
      depth =
          std::min({depth, diameter / 20, overlap_under(force / layer, setup, pair, diameter / 2)});
    }
  }
  return depth;
}

/// For the end of `step`. A servo's depth is worked out anew only if its force has changed since
/// `before`.
dem::Setpoint setpoint_of(const Case& setup, const Courses::Source& source, Step step,
                          const dem::Setpoint* before) {
  const WallMotion& motion = *source.motion;
  const double time = static_cast<double>(step + (motion.free ? 0 : 1)) * setup.time_step;
  if (motion.free) return {motion.free->load.at(time), 0, motion.free->loose_load.at(time)};
  const double force = motion.servo->force.at(time);
  if (before != nullptr && before->force == force) return *before;
  return {force, least_depth(setup, setup.walls[source.wall], motion.servo->direction, force)};
}

dem::FeltLoads felt_loads(DriveSums sums, const FeltSums& felt, const Units& units) {
  return {sums,         felt.joined(), felt.values(),  units.newtons(),
          units.metres, units.seconds, units.kilograms};
}

Step substeps_of(const Case& setup) {
  if (!fluid_meets_driven_walls(setup)) return 0;
  return setup.is_coupled() ? setup.grid->coupling->substeps : 1;
}

}  // namespace

Drives::Drives(const Case& setup, Launcher& launcher, const Ranks& ranks, Courses& courses,
               PosedWalls& walls)
    : setup_(setup),
      launcher_(launcher),
      ranks_(ranks),
      courses_(courses),
      walls_(walls),
      substeps_(substeps_of(setup)),
      warned_(courses.count()),
      regulators_(launcher.device(), std::vector<dem::Regulator>(courses.count())),
      momenta_(launcher.device(), std::vector<Momenta>(courses.count())),
      wishes_(launcher.device(), courses.count()),
      setpoints_(launcher.device(),
                 std::vector<dem::Setpoint>(std::size_t{ring_steps} * courses.count())),
      of_grains_(launcher.device(), setup.has_grains() ? courses.count() : 0),
      of_fluid_(launcher.device(), substeps_ > 0 ? courses.count() : 0) {
  for (const Courses::Source& source : courses.sources())
    bounds_.push_back(bounds_of_shape(setup.walls[source.wall].shape));
  release(0, courses.known());
}

DriveSums Drives::grains_sums() const { return of_grains_.view(walls_.completion().mobilities); }

DriveSums Drives::fluid_sums() const {
  return of_fluid_.view((on_grid_ != nullptr ? *on_grid_ : walls_).completion().mobilities);
}

Step Drives::interval_end() const {
  return courses_.count() == 0 ? never : courses_.of(0, Courses::Clock::own, 0).until;
}

dem::DriveWalls Drives::functor() const {
  const bool coupled = on_grid_ != nullptr && substeps_ > 0;
  return {.walls = walls_.completion(),
          .on_grid = coupled ? on_grid_->completion() : PoseDrivenWalls{},
          .regulators = regulators_.data(),
          .momenta = momenta_.data(),
          .wishes = wishes_.data(),
          .setpoints = setpoints_.data(),
          .of_grains = felt_loads(grains_sums(), of_grains_, walls_.units()),
          .of_fluid = felt_loads(fluid_sums(), of_fluid_, (coupled ? *on_grid_ : walls_).units()),
          .substeps = substeps_};
}

Launch Drives::in_a_batch(StopFlag stop_flag, bool meets) const {
  if (courses_.count() == 0 || ranks_.size() > 1 || (meets && substeps_ == 0))
    return Launch::of(dem::DriveWalls{}, 0, 0);
  dem::DriveWalls drive = functor();
  drive.meets = meets;
  drive.clocks = stop_flag.clock;
  return Launch::of(drive, 1, sizeof(Pose));
}

void Drives::prepare(Step first, Step end) {
  const StepRange steps = asked_.extend(first, end);
  const std::size_t count = courses_.count();
  if (count == 0 || steps.first == steps.end) return;
  std::vector<dem::Setpoint> setpoints;
  for (Step step = steps.first; step < steps.end; ++step) {
    for (const Courses::Source& source : courses_.sources()) {
      const auto* before = step == steps.first ? nullptr : &setpoints[setpoints.size() - count];
      setpoints.push_back(setpoint_of(setup_, source, step, before));
    }
  }
  setpoints_.write(setpoints, ring_row(steps.first) * count);
}

Step Drives::batch_end(Step first) const {
  if (ranks_.size() > 1 || courses_.count() == 0) return interval_end();
  // Once a servo has stopped, or the plane that it has passed is gone, nothing shows it any more.
  Step end = never;
  const auto end_before = [&](Step step) {
    end = step - 1 > first ? std::min(end, step - 1) : end;
  };
  for (const Wall& wall : setup_.walls) end_before(wall.active_until);
  for (Index drive = 0; drive < courses_.count(); ++drive) {
    const auto [from, until] = courses_.drive(drive).duty;
    end_before(until);
    if (from > first && !is_servo(drive)) end = std::min(end, from);
  }
  return end;
}

void Drives::reach(Step step) {
  if (step < interval_end()) return;
  if (ranks_.size() == 1) courses_.fetch();
  if (step == interval_end()) {
    if (ranks_.size() > 1) {
      of_grains_.assign(of_grains_.digits(ranks_));
      if (substeps_ > 0 && step % substeps_ == 0) of_fluid_.assign(of_fluid_.digits(ranks_));
    }
    launcher_.run(functor(), 1, step - 1, sizeof(Pose));
    courses_.fetch();
  }
  release(step, courses_.known());
  check_for_strays();
}

void Drives::check_for_strays() {
  for (Index drive = 0; drive < courses_.count(); ++drive) {
    const Step step = courses_.of(drive, Courses::Clock::own, 0).since;
    const Drive& own = courses_.drive(drive);
    if (own.body.joint == Joint::hinge || !own.duty.covers(step) || warned_[drive]) continue;
    const std::size_t wall = courses_.sources()[drive].wall;
    const auto where = where_astray(setup_, walls_, wall, bounds_[drive], step);
    if (!where) continue;
    const double time = static_cast<double>(step) * setup_.time_step;
    if (!is_servo(drive)) {
      warned_[drive] = true;
      warn(
          "walls.{}: by {:.6g} s it has gone {}; only grains, fluid and its own \"limits\" stop a "
          "free wall",
          setup_.walls[wall].name, time, *where);
    } else if (regulators_.at(drive).adrift) {
      throw Error(ExitCode::unstable,
                  "walls.{}: its servo meets no grains, and by {:.6g} s has taken it {}; check its "
                  "direction and that grains lie in its way, or give that motion an \"until\"",
                  setup_.walls[wall].name, time, *where);
    }
  }
}

void Drives::shift(std::size_t wall, double distance) {
  const auto& sources = courses_.sources();
  const auto drive = std::ranges::find(sources, wall, &Courses::Source::wall) - sources.begin();
  for (std::size_t k = drive; k < courses_.known().size(); k += sources.size())
    courses_.known()[k].distance += distance;
  renew();
}

void Drives::steer(std::size_t wall, Step step, Vec3d velocity, Vec3d spin) {
  courses_.steer(wall, static_cast<double>(step) * setup_.time_step, walls_.state(wall, step),
                 velocity, spin);
  forget_poses();
}

void Drives::renew() {
  courses_.impose();
  asked_.forget();
  forget_poses();
}

void Drives::forget_poses() {
  walls_.forget_poses();
  if (on_grid_ != nullptr) on_grid_->forget_poses();
}

}  // namespace saltation
