#pragma once

#include "kernels/particles/breakage/shatter.hpp"
#include "solvers/particles/probes/sieve.hpp"
#include "solvers/particles/step_kernels.hpp"

namespace saltation::dem {

/// Replaces the grains that have broken, and accounts for what becomes of them. Calls are
/// collective.
class Breaker {
 public:
  Breaker(GrainSystem& system, const StepKernels& kernels);

  struct Replaced {
    std::int64_t parents = 0, fragments = 0;
  };
  /// Appends the fragments of those that left at `step` to the store. They take the ids from
  /// `first_id` on, in the order of their parents' ids.
  Replaced replace(Step step, std::int64_t first_id);
  /// So far.
  [[nodiscard]] std::int64_t broken();

  /// For each sink, and then for the grains that are still in the run.
  [[nodiscard]] std::vector<ProductClass> products(std::vector<SieveCurve> sinks, Step step);

  void read(Readings& row);
  void save(State& state);
  void restore(const SavedState& saved);

 private:
  [[nodiscard]] BrokenGrains broken_grains() const;
  [[nodiscard]] std::vector<Parent> list_parents(Step step);

  GrainSystem& system_;
  const StepKernels& kernels_;
  Totals totals_;  ///< Those of Shatter.
  Buffer<Column<double>> coats_;
  Buffer<Parent> parents_{system_.machine.device};
  Buffer<Index> count_{system_.machine.device};
};

}  // namespace saltation::dem
