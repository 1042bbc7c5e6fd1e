#include "solvers/particles/insert/settling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/log.hpp"
#include "schedule/run_now.hpp"

namespace saltation::dem {
namespace {

constexpr double stiffening_of_a_stage = 1.5;
constexpr int stages_of_friction = 4;
constexpr int steps_between_looks = 32;
constexpr int most_peaks = 128;

/// The target's own columns come first. Only those of the shapes are used, and the rest carried
/// along.
GrainFields columns_after(const Attached& target) {
  const Index width = target.width + Column<OutsideLoad>::words + Column<Mooring>::words;
  return {.columns = {.width = width,
                      .load = {target.width},
                      .attitude = target.attitude,
                      .gyration = target.gyration,
                      .shape = target.shape}};
}

/// Keeps the orientation that a grain has at a step, and leaves its momentum to follow from its
/// spin.
void hand_over(const Attached& rows, Index i, Step step) {
  if (!rows.attitude.present()) return;
  Attitude& attitude = rows(rows.attitude, i);
  attitude.at(step + 1) = attitude.at(step);
  rows(rows.gyration, i) = {};
}

}  // namespace

Settling::Settling(GrainSystem& target, StiffnessChange change)
    : target_(target),
      change_(std::move(change)),
      setup_(change_.at_rest),
      moorings_{target.grains().attached.width + Column<OutsideLoad>::words},
      system_(setup_, target.machine, columns_after(target.grains().attached)),
      shift_(nearest(change_.margin / system_.scale.metres)),
      skin_(system_.scale, setup_.execution.skin),
      totals_(system_),
      speeds_(target.machine.device, MeasureSpeeds::sums),
      clock_(target.machine.device, std::vector<StepClock>(1)) {}

bool Settling::take(SavedGrains part) {
  const Index carried = target_.grains().attached.width;
  std::vector<std::uint32_t> words(part.grains.size() * system_.grains().attached.width);
  const Attached rows = system_.grains().attached.in(words.data());
  for (Index i = 0; i < part.grains.size(); ++i) {
    SavedGrain& grain = part.grains[i];
    std::copy_n(part.attached.data() + std::size_t{i} * carried, carried, rows.row(i));
    rows(moorings_, i) = {std::exchange(grain.velocity, {}), std::exchange(grain.surface_spin, {})};
    hand_over(rows, i, 0);
    grain.position += shift_;
  }
  part.attached = std::move(words);
  return admit(system_, part, step_);
}

SavedGrains Settling::run() {
  note_imbalance();
  if (seen_.number("contacts") > 0) {
    inform("Settling the grains of start_from to their new stiffness");
    ramp();
    inform(fmt::format("Settled in {} steps, which the run does not count", step_));
  }
  move_servos();
  return settled_grains();
}

void Settling::use(const Elasticity& elasticity, bool smooth, double lightness) {
  lightness_ = lightness;
  setup_.gravity = lightness * target_.setup.gravity;
  setup_.materials = elasticity.materials;
  for (Material& material : setup_.materials) material.density /= lightness;
  setup_.contacts.pairs = elasticity.pairs;
  for (ContactPair& pair : setup_.contacts.pairs) {
    pair.restitution = 0.5;
    for (const Wall& wall : setup_.walls) {
      if (smooth && std::ranges::count(pair.between, wall.material) > 0) pair.friction = 0;
    }
  }
  system_.walls.drives().renew();
  kernels_.emplace(system_, StopFlag{clock_.data()});
  observer_.emplace(system_, *kernels_);
  tasks_ = {};
}

void Settling::note_imbalance() {
  rebuild();
  for (std::size_t wall = 0; wall < setup_.walls.size(); ++wall) {
    const WallMotion* motion = setup_.walls[wall].servo_motion();
    if (motion != nullptr && std::cmp_equal(motion->owner, wall)) presses_.push_back({wall});
  }
  for (const bool smooth : {false, true}) {
    use(change_.before, smooth, 1);
    observe();
    const NearWalls near = system_.walls.near();
    system_.machine.launcher.run(
        NoteImbalance{system_.grains(), moorings_, near.row_of, near.loads, smooth},
        system_.store.count(), step_, sizeof(Body) + sizeof(Mooring));
    for (Press& press : presses_) (smooth ? press.smooth : press.rough) = force_of(press);
  }
  // A servo that touches nothing, or that drags more than it presses, stands still.
  std::erase_if(presses_, [&](const Press& press) {
    const bool idle = !(press.rough > 0 && press.smooth > press.rough / 2);
    if (idle) setup_.walls[press.wall].motions.front().until = 0;
    return idle;
  });
  // The servos' first interval is the step before the first of these.
  system_.walls.drives().renew();
  system_.walls.pose(step_ - 1, step_);
  system_.walls.drives().reach(step_);
}

/// A bed that swells between rough walls jams, and keeps a stress that no pouring would give it. So
/// it slides along them while its stiffness changes, and then hangs its weight on them again.
void Settling::ramp() {
  const Elasticity start = change_.matched(seen_.number("max_overlap") / 2);
  const auto [least, greatest] = stiffening(start, change_.after);
  const double stages = std::max(
      1.0, std::ceil(logarithm(std::max(greatest, 1 / least)) / logarithm(stiffening_of_a_stage)));
  for (int stage = 1; stage <= stages; ++stage) {
    const Elasticity now = blended(start, change_.after, stage / stages);
    impact_ = std::sqrt(stiffening(start, now).least);
    relax(now, true, Goal::balance, never);
  }
  for (int stage = stages_of_friction - 1; stage >= 0; --stage) {
    smoothness_ = static_cast<double>(stage) / stages_of_friction;
    relax(change_.after, false, Goal::balance, never);
  }
  // A grain that the swelling has unseated needs about as long again to find its place.
  const Step limit = 3 * step_ + 8192;
  for (int round = 0; round < 3; ++round) relax(change_.after, false, Goal::rest, limit);
}

void Settling::relax(const Elasticity& elasticity, bool smooth, Goal goal, Step limit) {
  const double share = goal == Goal::balance ? 0.1 : 1e-4;
  for (const Press& press : presses_) {
    OverTime<double> force;
    force.add(0, press.rough + smoothness_ * (press.smooth - press.rough));
    setup_.walls[press.wall].motions.front().servo->force = force;
  }
  energy_ /= stiffening_of_a_stage;
  double last_peak = std::numeric_limits<double>::infinity();
  for (int peaks = 0; peaks < most_peaks && step_ < limit; ++peaks) {
    if (fault_.packed != Fault::none) {
      // If a shorter step is no cure, the run itself will say what is wrong with these grains.
      if (fault_.kind() != FaultKind::too_stiff || caution_ < 0.01) return;
      caution_ *= 0.7;
      fault_ = {};
    }
    // Lighter grains take a longer step, in effect, and come to the same rest.
    use(elasticity, smooth, 1);
    const double longer =
        caution_ * step_at_overlap(setup_, seen_.number("max_overlap")) / setup_.time_step;
    use(elasticity, smooth, longer * longer);
    const double peak = go_to_peak(goal, limit);
    observe();
    energy_ = std::max(energy_, peak);
    // Peaks that do not fall are those of grains that creep under their loads.
    const bool creeps = goal == Goal::balance && peak > 0.8 * std::exchange(last_peak, peak);
    const bool calm = creeps || peak <= share * energy_ + negligible_;
    if (calm && fault_.packed == Fault::none && worst_servo_error() < std::sqrt(share) / 2) return;
  }
}

double Settling::go_to_peak(Goal goal, Step limit) {
  take_step(true);
  for (double highest = 0;;) {
    for (int k = 0; k < steps_between_looks; ++k) take_step(false);
    const double now = energy(goal);
    if (!(now > 1.001 * highest) || step_ >= limit) return std::max(now, highest);
    highest = now;
  }
}

double Settling::energy(Goal goal) {
  speeds_.reset();
  system_.machine.launcher.run(MeasureSpeeds{system_.grains(), moorings_, speeds_.exact_sums()},
                               system_.store.count(), step_, sizeof(Body));
  const std::vector<double> sums = speeds_.values(system_.machine.ranks);
  const double mean = sums[MeasureSpeeds::speed] / sums[MeasureSpeeds::volume];
  const double square = sums[MeasureSpeeds::square] / sums[MeasureSpeeds::volume];
  // A flow hides what is left, and whole positions leave the grains a tremor.
  const double inherited = sums[MeasureSpeeds::inherited_speed] / sums[MeasureSpeeds::volume];
  negligible_ = 1e-3 * inherited * inherited + 1e-4 / lightness_;
  return (goal == Goal::balance ? mean * mean : square) / lightness_;
}

void Settling::take_step(bool stops) {
  if (fault_.packed != Fault::none) return;
  Machine& machine = system_.machine;
  const Scale& scale = system_.scale;
  if (tasks_.tasks.empty()) kernels_->add_tasks(tasks_, totals_.step_sums(), skin_.range());
  system_.walls.pose(step_, step_ + 1);
  machine.launcher.run(
      Restrain{system_.grains(), moorings_, scale.space,
               Extent{shift_, shift_ + target_.scale.space.size}.grown(largest_diameter),
               scale.velocity(scale.seconds * target_.setup.gravity).as<float>(),
               static_cast<float>(lightness_), static_cast<float>(smoothness_),
               static_cast<float>(impact_), stops},
      system_.store.count(), step_, sizeof(Body) + sizeof(Mooring) + sizeof(OutsideLoad));
  run_now(tasks_, machine, step_);
  system_.walls.drives().reach(++step_);

  const StepClock clock = clock_.at(0);
  if (!machine.ranks.any(clock.halt != StepClock::unasked) && step_ <= lists_hold_until_) return;
  fault_ = {machine.ranks.min(clock.fault.packed)};
  clock_.write(std::vector<StepClock>(1));
  rebuild();
}

void Settling::rebuild() {
  system_.rebuild(skin_.width(), step_);
  lists_hold_until_ = step_ + system_.walls.steps_within(skin_.range());
  tasks_ = {};
}

void Settling::observe() {
  observer_->observe(step_);
  seen_ = observer_->readings(totals_, {});
  loads_ = observer_->wall_loads(totals_);
  totals_.walls.reset();
  // Only a step that is taken can fail.
  clock_.write(std::vector<StepClock>(1));
  // These steps are no part of the run's record.
  system_.machine.launcher.take_records();
}

double Settling::force_of(const Press& press) const {
  double force = 0;
  for (std::size_t wall = 0; wall < setup_.walls.size(); ++wall) {
    const WallMotion* motion = setup_.walls[wall].servo_motion();
    if (motion != nullptr && std::cmp_equal(motion->owner, press.wall))
      force -= dot(loads_[wall].force, motion->servo->direction);
  }
  return force;
}

double Settling::worst_servo_error() const {
  double worst = 0;
  for (const Press& press : presses_) {
    const double wanted = setup_.walls[press.wall].servo_motion()->servo->force.at(0);
    worst = std::max(worst, std::abs(force_of(press) / wanted - 1));
  }
  return worst;
}

void Settling::move_servos() {
  for (const Press& press : presses_) {
    const Wall& wall = setup_.walls[press.wall];
    const Vec3d moved =
        system_.walls.posed().placement(press.wall, step_).shift() - Placement(wall, 0).shift();
    target_.walls.drives().shift(press.wall, dot(moved, wall.servo_motion()->servo->direction));
  }
}

SavedGrains Settling::settled_grains() {
  SavedGrains settled = copy_grains(system_, step_);
  system_.machine.launcher.take_records();
  std::vector<std::uint32_t> words = std::exchange(settled.attached, {});
  const Attached rows = system_.grains().attached.in(words.data());
  const Index carried = target_.grains().attached.width;
  for (Index i = 0; i < settled.grains.size(); ++i) {
    SavedGrain& grain = settled.grains[i];
    hand_over(rows, i, step_);
    settled.attached.insert(settled.attached.end(), rows.row(i), rows.row(i) + carried);
    grain.position = target_.scale.space.admitted((grain.position - shift_).as<double>());
    grain.velocity = rows(moorings_, i).velocity;
    grain.surface_spin = rows(moorings_, i).surface_spin;
    grain.linear_compensation = Compensation{}.linear;
    grain.angular_compensation = Compensation{}.angular;
  }
  return settled;
}

}  // namespace saltation::dem
