#include "solvers/particles/breakage/breaker.hpp"

#include <algorithm>

#include "solvers/particles/probes/spray_probe.hpp"

namespace saltation::dem {
namespace {

using Digit = Single<std::int64_t>;
const Layout<Digit> broken_layout{"broken", {{"digits", &Digit::value}}};

double over_groups(const std::vector<double>& sums, Shatter::Sum sum) {
  double all = 0;
  for (std::size_t k = sum; k < sums.size(); k += Shatter::sums) all += sums[k];
  return all;
}

}  // namespace

Breaker::Breaker(GrainSystem& system, const StepKernels& kernels)
    : system_(system),
      kernels_(kernels),
      totals_(system.machine.device, static_cast<int>(system.setup.groups.size()) * Shatter::sums),
      coats_(system.machine.device, SprayProbe::caught_columns(system)) {}

BrokenGrains Breaker::broken_grains() const {
  return {system_.grains(), kernels_.inputs().breakage->laws(), system_.setup.seed};
}

std::vector<Parent> Breaker::list_parents(Step step) {
  for (;;) {
    const auto capacity = static_cast<Index>(parents_.capacity());
    system_.machine.launcher.run(
        ListParents{broken_grains(), parents_.data(), capacity, count_.zeroed(1)},
        system_.store.count(), step, sizeof(Spin));
    const Index count = count_.at(0);
    if (count <= capacity) return parents_.read(count);
    parents_.reserve(count);
  }
}

Breaker::Replaced Breaker::replace(Step step, std::int64_t first_id) {
  if (step % Stressing::interval != 0) return {};
  std::vector<Parent> own = list_parents(step);
  std::vector<Parent> all = system_.machine.ranks.concatenate(own);
  std::ranges::sort(all, {}, &Parent::id);
  Replaced replaced{std::ssize(all)};
  for (Parent& parent : all) {
    parent.first_id = first_id + replaced.fragments;
    replaced.fragments += parent.fragments;
  }
  if (own.empty()) return replaced;

  Index slot = system_.store.extend(sum_over(own, &Parent::fragments), step);
  for (Parent& parent : own) {
    parent.first_id = std::ranges::lower_bound(all, parent.id, {}, &Parent::id)->first_id;
    parent.first_slot = std::exchange(slot, slot + parent.fragments);
  }
  totals_.expect(2 * std::ssize(own));
  const StepInputs inputs = kernels_.inputs();
  system_.machine.launcher.run(
      Shatter{broken_grains(), parents_.assign(own), system_.walls.near(), system_.scale.space,
              inputs.densities, inputs.exact_gravity(), totals_.exact_sums(), inputs.ledger,
              coats_.data(), coats_.capacity()},
      static_cast<Index>(own.size()), step, sizeof(Grain));
  return replaced;
}

std::int64_t Breaker::broken() {
  return nearest(over_groups(totals_.values(system_.machine.ranks), Shatter::broken));
}

void Breaker::read(Readings& row) {
  const std::vector<double> sums = totals_.values(system_.machine.ranks);
  row.add(series::breakage, {}, nearest(over_groups(sums, Shatter::broken)),
          system_.scale.kilograms * over_groups(sums, Shatter::fines));
}

std::vector<ProductClass> Breaker::products(std::vector<SieveCurve> sinks, Step step) {
  Sieve held(system_, kernels_.densities(), {""});
  held.weigh_held(step);
  sinks.push_back(held.curves().front());
  const std::vector<double> broken = totals_.values(system_.machine.ranks);

  std::vector<ProductClass> all;
  for (std::size_t sink = 0; sink < sinks.size(); ++sink) {
    for (const SieveFraction& fraction : sinks[sink].fractions) {
      const std::size_t group = fraction.grains.group;
      if (!system_.setup.groups[group].breaks()) continue;
      all.push_back({sink, fraction.grains, fraction.count, fraction.mass,
                     system_.scale.kilograms * broken[group * Shatter::sums + Shatter::fines]});
    }
  }
  return all;
}

void Breaker::save(State& state) {
  const Ranks& ranks = system_.machine.ranks;
  state.emplace_back(broken_layout, singles<std::int64_t>(totals_.exact(ranks)));
}

void Breaker::restore(const SavedState& saved) {
  using Digits = std::vector<std::int64_t>;
  const Ranks& ranks = system_.machine.ranks;
  if (!totals_.restore(values_of<Digits>(saved.all(broken_layout)), ranks))
    saved.refuse("its broken grains are not those of this case");
}

}  // namespace saltation::dem
