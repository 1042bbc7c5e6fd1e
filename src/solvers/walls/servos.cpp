#include "solvers/walls/servos.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "case/derived/pairs.hpp"
#include "case/derived/shapes.hpp"
#include "case/derived/time_step.hpp"
#include "kernels/core/random.hpp"

namespace saltation {
namespace {

using Digit = Single<std::int64_t>;
const Layout<Digit> felt_layout{"servo_totals", {{"digits", &Digit::value}}};

constexpr double bias_steps = 1024;    // in which the bias grows by a lasting error
constexpr double rising_steps = 4096;  // in which a bed of some dozen layers takes up a load
constexpr double memory_steps = 64;    // in which a lost contact is forgotten

std::vector<std::size_t> walls_with_servos(const Case& setup) {
  std::vector<std::size_t> found;
  for (std::size_t wall = 0; wall < setup.walls.size(); ++wall) {
    if (setup.walls[wall].servo_motion() != nullptr) found.push_back(wall);
  }
  return found;
}

/// The steps in which a servo is at work: it would feel nothing while its wall is not active.
struct Duty {
  Duty(const Wall& wall, double time_step)
      : from(std::max(wall.active_from, step_from(wall.servo_motion()->from, time_step))),
        until(std::min(wall.active_until, step_from(wall.servo_motion()->until, time_step))) {}

  [[nodiscard]] bool covers(Step step) const { return step >= from && step < until; }

  Step from, until;
};

/// The elastic overlap of a grain and a wall under a load.
double overlap_under(double load, const Case& setup, const ContactPair& pair, double radius) {
  const double stiffness = coefficients_of(pair, setup.materials).normal;
  if (!pair.model->hertzian) return load / stiffness;
  return load > 0 ? power(1.5 * load / (stiffness * std::sqrt(radius)), 2.0 / 3) : 0;
}

/// The least depth at which a wall may meet `force`: when it lands flat on a full layer of grains.
double least_depth(const Case& setup, const Wall& wall, double force) {
  const Vec3d side = setup.domain.max - setup.domain.min;
  const Vec3d along = wall.servo_motion()->servo->direction;
  const double section =
      dot(highest(along, -along), {side.y * side.z, side.z * side.x, side.x * side.y});
  const bool fed = std::ranges::any_of(setup.groups, [](const Group& g) { return g.stream(); });
  double depth = std::numeric_limits<double>::infinity();
  for (const Group& group : setup.groups) {
    if (!group.has_grains()) continue;
    const double diameter = group.diameter.min;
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

/// Whether all of a wall is behind a plane. `bounds` are those of its shape.
bool is_behind(const Wall& wall, const Box& bounds, const WallPose& pose, const Plane& limit) {
  const auto behind = [&](Vec3d point) {
    return dot(pose.moved(point) - limit.point, limit.normal) < 0;
  };
  const auto* plane = std::get_if<Plane>(&wall.shape);
  if (plane == nullptr) return std::ranges::all_of(corners(bounds), behind);
  return length(cross(pose.turned(plane->normal), limit.normal)) < 1e-9 && behind(plane->point);
}

/// Whether a wall has passed all of the domain that lies along `direction`.
bool has_left(const Wall& wall, const Box& bounds, const WallPose& pose, Vec3d direction,
              const Domain& domain) {
  if (const auto* plane = std::get_if<Plane>(&wall.shape)) {
    const Vec3d normal = pose.turned(plane->normal);
    direction = dot(normal, direction) < 0 ? -normal : normal;
  }
  // Only a way that does not wrap round leads out.
  for (int axis = 0; axis < 3; ++axis) {
    if (domain.periodic.at(axis) && std::abs(direction[axis]) > 1e-9) return false;
  }
  const Box box{domain.min, domain.max};
  return is_behind(wall, bounds, pose, {reach_along(box, direction) * direction, -direction});
}

}  // namespace

const Layout<Servos::Interval> Servos::interval_layout{
    "servo_turn", {{"since", &Interval::since}, {"until", &Interval::until}}};
const Layout<Servos::Drive> Servos::drive_layout{"servos",
                                                 {{"distance", &Drive::distance},
                                                  {"speed", &Drive::speed},
                                                  {"resistance", &Drive::resistance},
                                                  {"bias", &Drive::bias},
                                                  {"loaded", &Drive::loaded}}};

Servos::Servos(const Case& setup, const Units& units, Device& device, PosedWalls& walls)
    : setup_(setup),
      units_(units),
      walls_(walls),
      driven_(walls_with_servos(setup)),
      drives_(driven_.size()),
      felt_(device, static_cast<int>(driven_.size()) * dem::ServoSums::sums) {
  bounds_.reserve(driven_.size());
  for (const std::size_t wall : driven_)
    bounds_.push_back(bounds_of_shape(setup.walls[wall].shape));
  if (!driven_.empty()) interval_.until = 1;
  steer_walls();
}

void Servos::reach(Step step, const Ranks& ranks) {
  if (step != interval_.until) return;
  const std::vector<double> felt = felt_.values(ranks);
  felt_.reset();
  const auto steps = static_cast<double>(step - interval_.since);
  Step until = never;
  for (std::size_t k = 0; k < drives_.size(); ++k) {
    Drive& drive = drives_[k];
    drive.distance += steps * units_.seconds * std::exchange(drive.speed, 0);
    const Wall& wall = setup_.walls[driven_[k]];
    const Duty duty(wall, units_.seconds);
    if (step < duty.from) until = std::min(until, duty.from);
    if (!duty.covers(step)) continue;
    // In its first step it only feels, since the wall may start under its load.
    Step length = 1;
    if (duty.covers(interval_.since)) {
      const double* own = &felt[k * dem::ServoSums::sums];
      if (own[dem::ServoSums::resistance] == 0) check_travel(k, step);
      length =
          regulate(drive, wall, step, units_.newtons() * own[dem::ServoSums::force] / steps,
                   units_.kilograms / units_.seconds * own[dem::ServoSums::resistance] / steps);
    }
    until = std::min({until, duty.until, step + length});
  }
  interval_ = {step, until};
  steer_walls();
}

/// To the grains the wall is a dashpot and a mass under a constant load, which can feed no
/// oscillation of theirs. As the bias is bounded, the mean force is the one that is asked for.
Step Servos::regulate(Drive& drive, const Wall& wall, Step step, double force,
                      double resistance) const {
  const Servo& servo = *wall.servo_motion()->servo;
  const auto steps = static_cast<double>(step - interval_.since);
  const double wanted = servo.force.at(static_cast<double>(step) * units_.seconds);
  const double error = wanted - force;
  const double push = error + drive.bias;
  drive.resistance = std::max(resistance, (1 - steps / memory_steps) * drive.resistance);
  const bool flat_out = std::abs(push) >= servo.max_speed * drive.resistance;
  if (push != 0) {
    drive.speed = flat_out ? std::copysign(servo.max_speed, push) : push / drive.resistance;
  }

  if (!flat_out || error * push <= 0) {
    // What the bias gathered while the load first rose would carry it past its mark.
    drive.loaded = force > 0.8 * wanted ? 1 : std::min(1.0, drive.loaded + steps / rising_steps);
    drive.bias += drive.loaded * drive.loaded * error * steps / bias_steps;
  }
  drive.bias = std::clamp(drive.bias, -wanted, wanted);

  if (!flat_out || drive.speed <= 0) return dem::ServoSums::longest_interval;
  const double safe = least_depth(setup_, wall, wanted) / 2 / (drive.speed * units_.seconds);
  return static_cast<Step>(std::clamp(safe, 1.0, double{dem::ServoSums::longest_interval}));
}

void Servos::check_travel(std::size_t servo, Step step) const {
  const Wall& wall = setup_.walls[driven_[servo]];
  const double time = static_cast<double>(step) * units_.seconds;
  const Placement now = walls_.placement(driven_[servo], step);
  const WallPose undriven = Placement(wall, time).pose();
  const auto stop = [&](const std::string& where) {
    throw Error(ExitCode::unstable,
                fmt::format("walls.{}: its servo meets no grains, and by {:.6g} s has taken it {}; "
                            "check its direction and that grains lie in its way, or give that "
                            "motion an \"until\"",
                            wall.name, time, where));
  };
  for (std::size_t index = 0; index < setup_.walls.size(); ++index) {
    const Wall& other = setup_.walls[index];
    const auto* plane = std::get_if<Plane>(&other.shape);
    if (plane == nullptr || &other == &wall || !other.acts_on_grains) continue;
    if (step < other.active_from || step >= other.active_until) continue;
    const WallPose pose = walls_.placement(index, step).pose();
    const Plane limit{pose.moved(plane->point), pose.turned(plane->normal)};
    if (is_behind(wall, bounds_[servo], now.pose(), limit) &&
        !is_behind(wall, bounds_[servo], undriven, limit))
      stop(fmt::format("through the wall \"{}\"", other.name));
  }
  if (has_left(wall, bounds_[servo], now.pose(), now.pressing, setup_.domain))
    stop("out of the domain");
}

void Servos::shift(std::size_t wall, double distance) {
  drives_[std::ranges::find(driven_, wall) - driven_.begin()].distance += distance;
  steer_walls();
}

void Servos::steer_walls() {
  for (std::size_t k = 0; k < drives_.size(); ++k) {
    const bool at_work = Duty(setup_.walls[driven_[k]], units_.seconds).covers(interval_.since);
    walls_.steer(driven_[k], {{drives_[k].distance, drives_[k].speed},
                              interval_.since,
                              interval_.until,
                              at_work ? static_cast<Index>(k) : no_index});
  }
}

std::uint64_t Servos::hash(const Ranks& ranks) {
  if (drives_.empty()) return 0;
  std::vector<double> values = felt_.values(ranks);
  for (const auto& [distance, speed, resistance, bias, loaded] : drives_) {
    values.insert(values.end(), {distance, speed, resistance, bias, loaded});
  }
  std::uint64_t hash = combine(interval_.since, interval_.until);
  for (const double value : values) hash = combine(hash, bits_as<std::uint64_t>(value));
  return hash;
}

void Servos::save(State& state, const Ranks& ranks) {
  if (drives_.empty()) return;
  state.push_back(Table(interval_layout, {interval_}));
  state.emplace_back(drive_layout, drives_);
  state.emplace_back(felt_layout, singles<std::int64_t>(felt_.exact(ranks)));
}

void Servos::restore(const SavedState& saved, Step step, const Ranks& ranks) {
  if (drives_.empty()) return;
  interval_ = saved.one(interval_layout);
  drives_ = saved.all(drive_layout);
  const auto is_possible = [](const Drive& drive) {
    return std::isfinite(drive.distance + drive.speed + drive.resistance + drive.bias +
                         drive.loaded);
  };
  if (drives_.size() != driven_.size() || !std::ranges::all_of(drives_, is_possible) ||
      interval_.since < 0 || step < interval_.since || step >= interval_.until ||
      !felt_.restore(values_of<std::vector<std::int64_t>>(saved.all(felt_layout)), ranks)) {
    saved.refuse("its servos are not those of this case");
  }
  steer_walls();
}

}  // namespace saltation
