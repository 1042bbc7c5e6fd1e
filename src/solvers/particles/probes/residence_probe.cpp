#include "solvers/particles/probes/residence_probe.hpp"

namespace saltation::dem {
namespace {

using Entry = ResidenceProbe::Entry;
using Digit = Single<std::int64_t>;
const Layout<Digit> sums_layout{"residence_totals", {{"digits", &Digit::value}}};
const Layout<Digit> sink_sieves_layout{"sink_sieves", {{"digits", &Digit::value}}};
const Layout<Entry> cohorts_layout{"residence_classes",
                                   {{"place", &Entry::place},
                                    {"count", &Entry::count},
                                    {"coarse_mass", &Entry::coarse_mass},
                                    {"fine_mass", &Entry::fine_mass}}};

double mass_in(const Entry& entry) {
  const double fine = static_cast<double>(entry.fine_mass) / Cohort::fineness;
  return (static_cast<double>(entry.coarse_mass) + fine) / Cohort::fineness;
}

}  // namespace

ResidenceProbe::ResidenceProbe(const GrainSystem& system, const double* densities)
    : subject_{system, densities, {}},
      places_(system.setup.sinks.size() * system.setup.groups.size() * AgeClasses::count),
      cohorts_(system.machine.device, places_),
      sums_(system.machine.device,
            static_cast<int>(system.setup.sinks.size()) * CollectResidences::sums),
      sieve_(system, densities, vector_of(system.setup.sinks, &Sink::name)) {
  cohorts_.zeroed(places_);
}

void ResidenceProbe::restore(const SavedState& saved) {
  const Ranks& ranks = subject_.system.machine.ranks;
  const auto digits = values_of<std::vector<std::int64_t>>(saved.all(sums_layout));
  bool fits = sums_.restore(digits, ranks);
  std::vector<Cohort> cohorts(places_);
  for (const Entry& entry : saved.all(cohorts_layout)) {
    fits = fits && entry.place < places_;
    if (fits) cohorts[entry.place] = {entry.count, entry.coarse_mass, entry.fine_mass};
  }
  if (!fits) saved.refuse("its residence times are not those of this case");
  if (ranks.is_first()) cohorts_.write(cohorts);
  const auto sizes = values_of<std::vector<std::int64_t>>(saved.all(sink_sieves_layout));
  if (!sizes.empty() && !sieve_.totals().restore(sizes, ranks))
    saved.refuse("its sieve curves are not those of this case");
}

void ResidenceProbe::collect(Step step) {
  const GrainSystem& system = subject_.system;
  sieve_.weigh_departed(step);
  sums_.expect(2 * std::int64_t{system.store.count()});
  system.machine.launcher.run(
      CollectResidences{subject_.selection(), static_cast<Index>(system.setup.groups.size()),
                        cohorts_.data(), sums_.exact_sums()},
      system.store.count(), step, sizeof(Spin));
}

void ResidenceProbe::read(Readings& row, Step step) {
  collect(step);
  const GrainSystem& system = subject_.system;
  const std::vector<double> sums = sums_.values(system.machine.ranks);
  const double* own = sums.data();
  for (const Sink& sink : system.setup.sinks) {
    const double mass = own[CollectResidences::mass];
    const double per_mass = mass > 0 ? 1 / mass : std::numeric_limits<double>::quiet_NaN();
    const double mean = per_mass * own[CollectResidences::age];
    const double variance = per_mass * own[CollectResidences::age_squared] - mean * mean;
    row.add(series::residence, sink.name, system.scale.seconds * mean,
            system.scale.seconds * std::sqrt(variance < 0 ? 0 : variance));
    own += CollectResidences::sums;
  }
  sieve_.read(row);
}

std::vector<SieveCurve> ResidenceProbe::sieve_curves(Step step) {
  collect(step);
  return sieve_.curves();
}

std::vector<Entry> ResidenceProbe::entries(Step step) {
  collect(step);
  std::vector<Cohort> cohorts = cohorts_.read(places_);
  subject_.system.machine.ranks.sum(
      std::span(&cohorts.front().count, places_ * sizeof(Cohort) / sizeof(std::int64_t)));
  std::vector<Entry> all;
  for (std::size_t place = 0; place < places_; ++place) {
    const auto [count, coarse, fine] = cohorts[place];
    if (count != 0) all.push_back({place, count, coarse, fine});
  }
  return all;
}

std::vector<ResidenceClass> ResidenceProbe::distribution(Step step) {
  const Scale& scale = subject_.system.scale;
  const std::size_t groups = subject_.system.setup.groups.size();
  const auto describe = [&](const Entry& entry) -> ResidenceClass {
    const std::size_t curve = entry.place / AgeClasses::count;
    const auto number = static_cast<int>(entry.place % AgeClasses::count);
    return {curve / groups,
            curve % groups,
            scale.seconds * static_cast<double>(AgeClasses::start_of(number)),
            scale.seconds * static_cast<double>(AgeClasses::start_of(number + 1)),
            entry.count,
            scale.kilograms * mass_in(entry)};
  };
  std::vector<ResidenceClass> classes;
  std::uint64_t next = 0;
  for (const Entry& entry : entries(step)) {
    const bool goes_on =
        next > 0 && (next - 1) / AgeClasses::count == entry.place / AgeClasses::count;
    for (; goes_on && next < entry.place; ++next) classes.push_back(describe({next}));
    classes.push_back(describe(entry));
    next = entry.place + 1;
  }
  return classes;
}

void ResidenceProbe::save(State& state, Step step) {
  const Ranks& ranks = subject_.system.machine.ranks;
  state.emplace_back(cohorts_layout, entries(step));
  state.emplace_back(sums_layout, singles<std::int64_t>(sums_.exact(ranks)));
  state.emplace_back(sink_sieves_layout, singles<std::int64_t>(sieve_.totals().exact(ranks)));
}

}  // namespace saltation::dem
