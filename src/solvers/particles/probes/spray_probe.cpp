#include "solvers/particles/probes/spray_probe.hpp"

#include <algorithm>

#include "case/derived/shapes.hpp"
#include "solvers/particles/probes/mounts.hpp"
#include "solvers/particles/probes/name_hash.hpp"

namespace saltation::dem {
namespace {

/// A ray is followed through this many periods of the domain at most.
constexpr double most_periods = 16;

const Layout<SprayProbe::Saved>& sprays_layout() {
  using Row = SprayProbe::Saved;
  static const Layout<Row> layout{"sprays", Demand::fields_with({{"probe", &Row::probe},
                                                                 {"sprayed", &Row::sprayed},
                                                                 {"missed", &Row::missed}})};
  return layout;
}

/// The radius of the cone on Lambert's map.
double rim_of(const SprayProbeSettings& probe) { return 2 * sine_cosine(probe.angle / 4).sine; }

Column<double> caught_column(const GrainSystem& system, const SprayProbeSettings& probe) {
  return system.fields.column<double>("caught_" + probe.name);
}

}  // namespace

SprayProbe::SprayProbe(const SprayProbeSettings& probe, GrainSystem& system,
                       const double* densities)
    : SampledProbe({system, densities, probe.group}, "coat_" + probe.name, probe.every),
      probe_(probe),
      system_(system),
      side_(side_of(probe, system.setup)),
      demand_(probe.mass_rate),
      hits_(system.machine.device, std::size_t{1} * side_ * side_),
      tally_(system.machine.device) {}

std::vector<Column<double>> SprayProbe::caught_columns(const GrainSystem& system) {
  return vector_of(system.setup.spray_probes,
                   [&](const SprayProbeSettings& probe) { return caught_column(system, probe); });
}

/// Two rays across the smallest grain, half the domain's diagonal away.
int SprayProbe::side_of(const SprayProbeSettings& probe, const Case& setup) {
  const double across = 2 * rim_of(probe) * length(setup.domain.max - setup.domain.min);
  return static_cast<int>(std::clamp(across / diameters_of(setup).min, 64.0, 512.0));
}

double SprayProbe::time_at(Step step) const {
  return static_cast<double>(step) * system_.scale.seconds;
}

Nozzle SprayProbe::nozzle_at(Step step) const {
  const Space& space = system_.scale.space;
  const Vec3d written = system_.scale.position(probe_.from);
  const Mount mount = mount_of(system_, probe_.follows, written, step);
  const Vec3d axis = normalized(mount.turned(probe_.direction));
  const Vec3d u = perpendicular(axis);
  // The lattice is shifted at random, so that over time no direction is favoured.
  Random random(combine_name(system_.setup.seed, probe_.name), Purpose::sample, step);
  // Beyond two radii a grain's centre is within 30 degrees of its rays, and that angle is within 5%
  // of its sine.
  const double stretch = 1.05 / sine_cosine(probe_.angle / 4 + std::numbers::pi / 12).cosine;
  Nozzle nozzle{mount.carried ? mount.middle - mount.shift.as<double>() : written,
                axis,
                u,
                cross(axis, u),
                sine_cosine(probe_.angle / 2),
                rim_of(probe_),
                stretch,
                side_,
                {random.uniform(), random.uniform()}};
  const Vec3d size = space.size.as<double>();
  for (int k = 0; k < 3; ++k) {
    if (space.periodic[k]) nozzle.from[k] -= size[k] * std::floor(nozzle.from[k] / size[k]);
  }
  nozzle.reach = 2 * (length(size) + length(nozzle.from - 0.5 * size));
  for (int k = 0; k < 3; ++k) {
    if (!space.periodic[k]) continue;
    const auto period_at = [&](double way) {
      const double periods = std::floor((nozzle.from[k] + way) / size[k]);
      return static_cast<int>(std::clamp(periods, -most_periods, most_periods));
    };
    const double back = nozzle.reach * std::clamp(axis[k] - nozzle.rim, -1.0, 0.0);
    const double forth = nozzle.reach * std::clamp(axis[k] + nozzle.rim, 0.0, 1.0);
    nozzle.low[k] = period_at(back - 0.5 * largest_diameter);
    nozzle.high[k] = period_at(forth + 0.5 * largest_diameter);
  }
  return nozzle;
}

std::vector<Index> SprayProbe::cast(const Nozzle& nozzle, Step step) {
  Machine& machine = system_.machine;
  const Spray spray{system_.grains(), system_.scale.space, nozzle, hits_.zeroed(nozzle.rays())};
  subject().run(CastAtGrains{spray}, step);
  if (machine.ranks.size() > 1) {
    std::vector<RayHit> hits = hits_.read(nozzle.rays());
    machine.ranks.max(std::span(&hits.front().word, hits.size()));
    hits_.write(hits);
  }
  system_.walls.pose(step, step + 1);
  machine.launcher.run(ShadeRays{spray, system_.walls.view(), tally_.zeroed(ShadeRays::counts)},
                       nozzle.rays(), step, sizeof(RayHit));
  return tally_.read(ShadeRays::counts);
}

SprayProbe::Balance SprayProbe::spray(bool samples, Step step) {
  Balance balance{std::max(demand_.by(time_at(step)), kept_.sprayed), kept_.missed};
  const Nozzle nozzle = nozzle_at(step);
  double mass_of_a_ray = 0;
  if (balance.sprayed > kept_.sprayed) {
    const std::vector<Index> rays = cast(nozzle, step);
    mass_of_a_ray = (balance.sprayed - kept_.sprayed) / rays[ShadeRays::cast];
    balance.missed += mass_of_a_ray * (rays[ShadeRays::cast] - rays[ShadeRays::landed]);
  }
  subject().run(CoatGrains{{system_.grains(), system_.scale.space, nozzle, hits_.data()},
                           mass_of_a_ray,
                           caught_column(system_, probe_),
                           shown(),
                           samples},
                step);
  return balance;
}

void SprayProbe::read(Readings& row, Step step) {
  const auto [sprayed, missed] = shown_balance_;
  const Spread coats = spread(sprayed > 0 ? sprayed : 1, step);
  row.add(series::spray, probe_.name, coats.mean, coats.cov, coats.total, sprayed, missed);
}

void SprayProbe::restore(const SavedState& saved, Step step) {
  const std::vector<Saved> rows = saved.all(sprays_layout());
  const auto own = std::ranges::find(rows, combine_name(0, probe_.name), &Saved::probe);
  if (own == rows.end()) return demand_.go_on_from(0, time_at(step));
  if (!demand_.restore(*own, time_at(step)) || !std::isfinite(own->sprayed + own->missed))
    saved.refuse("its sprays are not those of this case");
  kept_ = {own->sprayed, own->missed};
}

void SprayProbe::save(std::span<const SprayProbe> probes, State& state, Step step) {
  if (probes.empty()) return;
  state.emplace_back(sprays_layout(), vector_of(probes, [step](const SprayProbe& spray) {
                       return Saved{spray.demand_.saved(spray.time_at(step)),
                                    combine_name(0, spray.probe_.name), spray.kept_.sprayed,
                                    spray.kept_.missed};
                     }));
}

}  // namespace saltation::dem
