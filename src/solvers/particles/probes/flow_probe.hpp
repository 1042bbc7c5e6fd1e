#pragma once

#include "kernels/particles/probes/flow.hpp"
#include "parallel/totals.hpp"
#include "schedule/step_graph.hpp"
#include "solvers/particles/probes/sieve.hpp"
#include "solvers/state.hpp"

namespace saltation::dem {

/// What has passed a plane: the grains that are beyond it, or left the run there, less those
/// that began there. So a step has no crossings to look for, unless the plane has bounds. Calls
/// are collective.
class FlowProbe {
 public:
  /// One digit of a probe's totals in a checkpoint.
  struct Saved {
    std::uint64_t probe;  ///< A hash of all that the case says of it.
    std::int64_t digit;
  };

  FlowProbe(const FlowProbeSettings& probe, const GrainSystem& system, const double* densities);

  /// Counts from here, on top of what a checkpoint may hold of the same probe.
  void begin(Step step, const SavedState* resumed);
  void add_tasks(StepGraph& step) const;
  /// Must come before a rebuild drops the grains that have left the run.
  void keep_departed(Step step);
  /// The grains from `first` on begin here, and so have passed nothing.
  void discount_from(Index first, Step step);
  /// The grains must have been observed at `step`.
  void read(Readings& row, Step step);
  [[nodiscard]] SieveCurve curve(Step step);
  static void save(std::span<FlowProbe> probes, State& state, Step step);

 private:
  void count(float live_weight, float gone_weight, Step step, Index first = 0);

  const FlowProbeSettings& probe_;
  Subject subject_;
  Gate gate_;
  Totals passed_;  ///< Without bounds, less the grains in the store that are beyond the plane.
  Sieve sieve_;    ///< The same by size.
  Totals flux_;
};

}  // namespace saltation::dem
