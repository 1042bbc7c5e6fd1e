#pragma once

#include "kernels/particles/probes/sieve.hpp"
#include "parallel/totals.hpp"
#include "solvers/particles/probes/sieve_curve.hpp"
#include "solvers/particles/probes/size_class_store.hpp"
#include "solvers/particles/probes/subject.hpp"

namespace saltation::dem {

/// Keeps a sieve curve for each of some names. Calls are collective.
class Sieve {
 public:
  Sieve(const GrainSystem& system, const double* densities, std::vector<std::string> names);

  /// The memory of one curve, in exact sums.
  static std::size_t sums_of_a_curve(const Case& setup);

  [[nodiscard]] SieveSums sums() const { return {sizes_.view(), totals_.exact_sums()}; }
  [[nodiscard]] Totals& totals() { return totals_; }

  /// Adds the grains that are in the run to the first curve.
  void weigh_held(Step step) { weigh(true, step); }
  /// Adds those that sinks have taken to the curve of each. It must come before they are counted
  /// for their residence times.
  void weigh_departed(Step step) { weigh(false, step); }

  /// Each has all classes of all groups.
  [[nodiscard]] std::vector<SieveCurve> curves();
  /// Adds the sizes of each curve to the series.
  void read(Readings& row);

 private:
  void weigh(bool held, Step step);

  Subject subject_;
  std::vector<std::string> names_;
  SizeClassStore sizes_;
  Totals totals_;
};

}  // namespace saltation::dem
