#include "solvers/particles/observer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/log.hpp"
#include "kernels/particles/wall_contact/touch_walls.hpp"
#include "solvers/particles/probes/mounts.hpp"

namespace saltation::dem {
namespace {

using Digit = Single<std::int64_t>;
const Layout<Digit> wall_totals_layout{"wall_totals", {{"digits", &Digit::value}}};
const Layout<Digit> departures_layout{"departures", {{"digits", &Digit::value}}};
const Layout<Digit> pinched_layout{"pinched", {{"digits", &Digit::value}}};

struct SavedExtremes {
  float overlap, vibration;
};
const Layout<SavedExtremes> extremes_layout{
    "extremes", {{"overlap", &SavedExtremes::overlap}, {"vibration", &SavedExtremes::vibration}}};

std::vector<Probe> probes_of(const GrainSystem& system, std::vector<RoomStore>& rooms) {
  std::vector<Probe> probes;
  probes.reserve(system.setup.probes.size());
  for (const ParticleProbeSettings& probe : system.setup.probes) {
    probes.push_back({probe.group ? static_cast<Index>(*probe.group) : no_index,
                      probe.region ? system.scale.volume(*probe.region) : Volume{}});
    if (!probe.inside) continue;
    rooms.emplace_back(RoomPlan(system.setup, *probe.inside), system.setup, system.scale,
                       system.machine.device);
    probes.back().room = rooms.back().view();
  }
  return probes;
}

int wall_sums(const GrainSystem& system) {
  return static_cast<int>(system.setup.walls.size()) * WallSums::sums;
}

}  // namespace

RunningTotals::RunningTotals(const GrainSystem& system)
    : walls(system.machine.device, wall_sums(system)),
      departures(system.machine.device, Departures::first_of(system.setup.sinks.size())),
      pinched(system.machine.device, Departures::sums),
      extremes_(system.machine.device, std::vector<Extremes>(1)) {}

StepTotals RunningTotals::step_sums() const {
  return {walls.exact_sums(), departures.exact_sums(), pinched.exact_sums(), extremes_.data()};
}

Extremes RunningTotals::extremes(const Ranks& ranks) const {
  return ranks.join(extremes_.at(0), [](Extremes one, Extremes other) {
    return Extremes{std::max(one.overlap, other.overlap), std::max(one.vibration, other.vibration)};
  });
}

void RunningTotals::save(State& state, const Ranks& ranks) {
  state.emplace_back(wall_totals_layout, singles<std::int64_t>(walls.exact(ranks)));
  state.emplace_back(departures_layout, singles<std::int64_t>(departures.exact(ranks)));
  state.emplace_back(pinched_layout, singles<std::int64_t>(pinched.exact(ranks)));
  state.push_back(Table(extremes_layout, {bits_as<SavedExtremes>(extremes(ranks))}));
}

void RunningTotals::restore(const SavedState& saved, const Ranks& ranks) {
  using Digits = std::vector<std::int64_t>;
  if (!walls.restore(values_of<Digits>(saved.all(wall_totals_layout)), ranks) ||
      !departures.restore(values_of<Digits>(saved.all(departures_layout)), ranks) ||
      (saved.rows(pinched_layout) > 0 &&
       !pinched.restore(values_of<Digits>(saved.all(pinched_layout)), ranks))) {
    saved.refuse("its totals are not those of this case");
  }
  if (saved.rows(extremes_layout) > 0)
    extremes_.write(std::vector{bits_as<Extremes>(saved.one(extremes_layout))}, 0);
}

Observer::Observer(GrainSystem& system, const StepKernels& kernels)
    : system_(system),
      kernels_(kernels),
      sums_(system.machine.device,
            ContactStatistics::sums + static_cast<int>(system.setup.probes.size()) * Probe::sums),
      wall_forces_(system.machine.device, wall_sums(system)),
      selections_(probes_of(system, rooms_)),
      probes_(system.machine.device, selections_) {}

void Observer::carry_probes(Step step) {
  for (std::size_t k = 0; k < selections_.size(); ++k) {
    const std::optional<int> follows = system_.setup.probes[k].follows;
    if (!follows) continue;
    selections_[k].mount = mount_of(system_, follows, selections_[k].volume.center, step);
    probes_.write(std::span(&selections_[k], 1), k);
  }
}

void Observer::observe(Step step) {
  if (std::exchange(step_, step) == step) return;
  if (Collisions* collisions = kernels_.collisions()) collisions->close(step);
  sums_.reset();
  wall_forces_.reset();
  system_.walls.pose(step, step + 1);
  kernels_.observe(step, wall_forces_.exact_sums(), {sums_.exact_sums(), deepest_.zeroed(1)});
  carry_probes(step);
  const auto probes = static_cast<int>(probes_.capacity());
  system_.machine.launcher.run(
      Measure{system_.grains(), system_.scale.space, kernels_.densities(), probes_.data(), probes,
              system_.walls.view(), sums_.exact_sums(),
              system_.history.tallied ? kernels_.inputs().exact_gravity() : Vec3d{}},
      system_.store.count(), step, sizeof(Body) + (probes > 0 ? sizeof(Identity) : 0));
}

double Observer::deepest_overlap() const {
  return system_.scale.metres * system_.machine.ranks.max(double{bits_as<float>(deepest_.at(0))});
}

Readings Observer::readings(RunningTotals& totals, Amount inserted, const CellShare& cells) {
  const Ranks& ranks = system_.machine.ranks;
  const Scale& scale = system_.scale;
  const std::vector<double> sums = sums_.values(ranks);
  const std::vector<double> left = totals.departures.values(ranks);
  Readings row;
  row.add(series::grains, {}, nearest(sums[ContactStatistics::grains]), inserted.count,
          nearest(left[Departures::count]), inserted.mass,
          scale.kilograms * left[Departures::mass]);
  if (system_.setup.contacts.removes_pinched) {
    const std::vector<double> pinched = totals.pinched.values(ranks);
    row.add(series::pinched, {}, nearest(pinched[Departures::count]),
            scale.kilograms * pinched[Departures::mass]);
  }
  const double deepest = deepest_overlap();
  row.add(series::bed, {}, nearest(sums[ContactStatistics::contact_sides] / 2),
          scale.joules() * sums[ContactStatistics::kinetic_energy], deepest);
  if (is_wet(system_.setup.contacts))
    row.add(series::bridges, {}, nearest(sums[ContactStatistics::bridge_sides] / 2));
  if (step_ == 0 && !system_.setup.prior_run &&
      deepest > scale.metres * scale.smallest_diameter / 4) {
    warn(
        fmt::format("grains start up to {:.3g} m inside one another or a wall, and will fly apart; "
                    "check their positions, sizes and units",
                    deepest));
  }
  std::vector<LoadOnWall> loads = wall_loads(totals);
  std::ranges::transform(cells.loads, loads, loads.begin(), std::plus{});
  system_.walls.posed().read(row, step_, loads);
  system_.walls.maps().read(row, step_, system_.machine.launcher, ranks);
  read_sinks(row, left);
  read_probes(row, sums);
  return row;
}

std::vector<LoadOnWall> Observer::wall_loads(RunningTotals& totals) {
  const std::vector<double> forces = wall_forces_.values(system_.machine.ranks);
  // The totals end half a step early, as the velocities do.
  std::vector<double> so_far = totals.walls.values(system_.machine.ranks);
  for (std::size_t k = 0; k < so_far.size() && step_ > 0; ++k) so_far[k] += forces[k] / 2;
  return system_.walls.posed().loads(forces.data(), so_far.data());
}

void Observer::read_sinks(Readings& row, const std::vector<double>& left) const {
  const double* own = left.data();
  for (const Sink& sink : system_.setup.sinks) {
    own += Departures::sums;
    row.add(series::amount, sink.name, nearest(own[Departures::count]),
            system_.scale.kilograms * own[Departures::mass]);
  }
}

void Observer::read_probes(Readings& row, const std::vector<double>& sums) const {
  const Scale& scale = system_.scale;
  const double* own = sums.data() + ContactStatistics::sums;
  for (const ParticleProbeSettings& probe : system_.setup.probes) {
    const double mass = own[Probe::mass];
    const double per_mass = mass > 0 ? 1 / mass : std::numeric_limits<double>::quiet_NaN();
    row.add(series::amount, probe.name, nearest(own[Probe::count]), scale.kilograms * mass);
    row.add(series::motion, probe.name,
            scale.origin + scale.metres * per_mass * vector_at(own, Probe::position),
            scale.metres / scale.seconds * per_mass * vector_at(own, Probe::velocity),
            per_mass / scale.seconds * vector_at(own, Probe::spin));
    if (system_.setup.grains_carry_heat())
      row.add(series::temperature, probe.name, per_mass * own[Probe::temperature]);
    own += Probe::sums;
  }
}

ParticleFrame Observer::frame() {
  const Scale& scale = system_.scale;
  const GrainFields& fields = system_.fields;
  const std::size_t room = system_.owned() + system_.owned() % 2;  // So that all are aligned.
  portrait_.begin(room * fields.shown_bytes);
  Vec3d* points = nullptr;
  portrait_.take(points, room);
  ParticleFrame frame{.points = portrait_.landed(points)};
  std::vector<FillSnapshot::Array> arrays;
  for (const GrainField& field : fields.shown) {
    const Field& value = field.members.front();
    FillSnapshot::Array array{nullptr, static_cast<Index>(value.offset / 4),
                              static_cast<Index>(value.bytes / 4), field.words > 0};
    portrait_.take(array.values, room * array.words);
    arrays.push_back(array);
    frame.arrays.push_back({field.name, value.type, value.components(),
                            portrait_.landed(array.values), field.dimension});
  }
  system_.machine.launcher.run(
      FillSnapshot{system_.grains(), scale.space, scale.origin, scale.metres, scale.seconds,
                   rows_.zeroed(1), points, arrays_.assign(arrays), arrays.size()},
      system_.store.count(), step_,
      static_cast<double>(sizeof(Body) + sizeof(Identity) + fields.shown_bytes));
  frame.count = rows_.at(0);
  frame.await = portrait_.send();
  return frame;
}

}  // namespace saltation::dem
