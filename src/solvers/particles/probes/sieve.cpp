#include "solvers/particles/probes/sieve.hpp"

#include "case/derived/spectra.hpp"

namespace saltation::dem {

Sieve::Sieve(const GrainSystem& system, const double* densities, std::vector<std::string> names)
    : subject_{system, densities, {}},
      names_(std::move(names)),
      sizes_({system.setup, system.scale, sieves_of_products}, system.machine.device),
      totals_(system.machine.device,
              static_cast<int>(names_.size() * sizes_.classes.size()) * SieveSums::sums) {}

std::size_t Sieve::sums_of_a_curve(const Case& setup) {
  return SizeClassTable(setup, Scale(setup), sieves_of_products).classes.size() * SieveSums::sums;
}

void Sieve::weigh(bool held, Step step) {
  const GrainSystem& system = subject_.system;
  totals_.expect(2 * std::int64_t{system.store.count()});
  system.machine.launcher.run(SieveGrains{subject_.selection(), sums(), held}, system.store.count(),
                              step, sizeof(Spin));
}

std::vector<SieveCurve> Sieve::curves() {
  const Scale& scale = subject_.system.scale;
  const double largest = scale.metres * largest_diameter;
  const std::vector<double> sums = totals_.values(subject_.system.machine.ranks);
  const double* own = sums.data();
  std::vector<SieveCurve> curves;
  for (const std::string& name : names_) {
    SieveCurve& curve = curves.emplace_back(SieveCurve{name});
    for (const GrainClass grains : sizes_.classes) {
      const double mass = own[SieveSums::mass];
      const double per_mass = mass != 0 ? 1 / mass : 0;
      const double mean = per_mass * own[SieveSums::size];
      const double variance = per_mass * own[SieveSums::size_squared] - mean * mean;
      curve.fractions.push_back({grains, nearest(own[SieveSums::count]), scale.kilograms * mass,
                                 largest * mean, largest * std::sqrt(std::max(variance, 0.0))});
      own += SieveSums::sums;
    }
  }
  return curves;
}

void Sieve::read(Readings& row) {
  for (const auto& [name, fractions] : curves())
    row.add(series::sizes, name, size_passing(fractions, 0.5), size_passing(fractions, 0.8));
}

}  // namespace saltation::dem
