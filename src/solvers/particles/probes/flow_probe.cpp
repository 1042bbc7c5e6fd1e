#include "solvers/particles/probes/flow_probe.hpp"

#include "solvers/particles/probes/name_hash.hpp"

namespace saltation::dem {
namespace {

using Saved = FlowProbe::Saved;
const Layout<Saved> flows_layout{"flows", {{"probe", &Saved::probe}, {"digits", &Saved::digit}}};
const Layout<Saved> flow_sieves_layout{"flow_sieves", flows_layout.fields};

std::uint64_t hash_of(const FlowProbeSettings& probe, const Gate& gate) {
  std::uint64_t hash = combine_name(probe.group ? *probe.group + 1 : 0, probe.name);
  for (int axis = 0; axis < 3; ++axis) {
    hash = combine(hash, bits_as<std::uint64_t>(probe.point[axis]));
    hash = combine(hash, bits_as<std::uint64_t>(probe.normal[axis]));
  }
  for (const Volume& volume : std::span(gate.bounds, probe.bounds.size())) {
    hash = combine(hash, static_cast<std::uint64_t>(volume.kind));
    for (const Vec3d part : {volume.center, volume.half, volume.axis}) {
      for (int axis = 0; axis < 3; ++axis) hash = combine(hash, bits_as<std::uint64_t>(part[axis]));
    }
  }
  return hash;
}

Gate gate_of(const FlowProbeSettings& probe, const Scale& scale) {
  Gate gate{scale.position(probe.point), probe.normal};
  for (std::size_t k = 0; k < probe.bounds.size(); ++k)
    gate.bounds[k] = scale.volume(probe.bounds[k]);
  return gate;
}

}  // namespace

FlowProbe::FlowProbe(const FlowProbeSettings& probe, const GrainSystem& system,
                     const double* densities)
    : probe_(probe),
      subject_{system, densities, probe.group},
      gate_(gate_of(probe, system.scale)),
      passed_(system.machine.device, CountBeyond::sums),
      sieve_(system, densities, {probe.name}),
      flux_(system.machine.device, 1) {}

void FlowProbe::count(float live_weight, float gone_weight, Step step, Index first) {
  if (!probe_.bounds.empty()) return;
  subject_.run(CountBeyond{subject_.selection(), gate_, live_weight, gone_weight,
                           passed_.exact_sums(), sieve_.sums(), first},
               step, first);
}

void FlowProbe::begin(Step step, const SavedState* resumed) {
  const std::uint64_t own = hash_of(probe_, gate_);
  const auto restore = [&](const Layout<Saved>& layout, Totals& totals) {
    std::vector<std::int64_t> digits;
    for (const Saved& saved : resumed->all(layout)) {
      if (saved.probe == own) digits.push_back(saved.digit);
    }
    if (!digits.empty() && !totals.restore(digits, subject_.system.machine.ranks))
      resumed->refuse("its totals are not those of this case");
  };
  if (resumed != nullptr) {
    restore(flows_layout, passed_);
    restore(flow_sieves_layout, sieve_.totals());
  }
  count(-1, -1, step);
}

void FlowProbe::add_tasks(StepGraph& step) const {
  if (probe_.bounds.empty()) return;
  step.run(
      Launch::of(CountCrossings{subject_.selection(), gate_, passed_.exact_sums(), sieve_.sums()},
                 subject_.system.store.count(),
                 2 * sizeof(Position) + sizeof(Spin) + sizeof(Identity)),
      {.reads = data::bodies | data::next_bodies | data::inbox, .writes = data::crossings});
}

void FlowProbe::keep_departed(Step step) { count(0, 1, step); }

void FlowProbe::discount_from(Index first, Step step) { count(-1, -1, step, first); }

void FlowProbe::read(Readings& row, Step step) {
  const Ranks& ranks = subject_.system.machine.ranks;
  const Scale& scale = subject_.system.scale;
  count(1, 1, step);
  const std::vector<double> passed = passed_.values(ranks);
  flux_.reset();
  subject_.run(MeasureFlux{subject_.selection(), gate_, flux_.exact_sums()}, step);
  row.add(series::amount, probe_.name, nearest(passed[CountBeyond::count]),
          scale.kilograms * passed[CountBeyond::mass]);
  row.add(series::mass_rate, probe_.name, scale.kilograms / scale.seconds * flux_.values(ranks)[0]);
  sieve_.read(row);
  count(-1, -1, step);
}

SieveCurve FlowProbe::curve(Step step) {
  count(1, 1, step);
  SieveCurve curve = sieve_.curves().front();
  count(-1, -1, step);
  return curve;
}

void FlowProbe::save(std::span<FlowProbe> probes, State& state, Step step) {
  std::vector<Saved> flows, sieves;
  for (FlowProbe& probe : probes) {
    const std::uint64_t own = hash_of(probe.probe_, probe.gate_);
    const auto append = [&](Totals& totals, std::vector<Saved>& rows) {
      for (const std::int64_t digit : totals.exact(probe.subject_.system.machine.ranks))
        rows.push_back({own, digit});
    };
    probe.count(1, 1, step);
    append(probe.passed_, flows);
    append(probe.sieve_.totals(), sieves);
    probe.count(-1, -1, step);
  }
  state.emplace_back(flows_layout, std::move(flows));
  state.emplace_back(flow_sieves_layout, std::move(sieves));
}

}  // namespace saltation::dem
