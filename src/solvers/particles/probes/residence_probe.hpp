#pragma once

#include "kernels/particles/probes/residence.hpp"
#include "parallel/totals.hpp"
#include "solvers/particles/probes/sieve.hpp"
#include "solvers/state.hpp"

namespace saltation::dem {

/// How long the grains that the sinks took had been in the run, and their sizes. Calls are
/// collective.
class ResidenceProbe {
 public:
  /// A cohort that is not empty, and its place among all.
  struct Entry {
    std::uint64_t place;
    std::int64_t count, coarse_mass, fine_mass;
  };

  ResidenceProbe(const GrainSystem& system, const double* densities);

  void restore(const SavedState& saved);
  /// Must come before a rebuild drops the grains that have left the run.
  void collect(Step step);
  void read(Readings& row, Step step);
  /// For each sink and group, the classes from the youngest to the oldest that it has.
  [[nodiscard]] std::vector<ResidenceClass> distribution(Step step);
  [[nodiscard]] std::vector<SieveCurve> sieve_curves(Step step);
  void save(State& state, Step step);

 private:
  /// Over all ranks, in order.
  [[nodiscard]] std::vector<Entry> entries(Step step);

  Subject subject_;
  std::size_t places_;
  Buffer<Cohort> cohorts_;
  Totals sums_;
  Sieve sieve_;
};

}  // namespace saltation::dem
