#pragma once

#include "base/error.hpp"
#include "schedule/stepper.hpp"
#include "solvers/particles/observer.hpp"
#include "solvers/particles/skin.hpp"
#include "solvers/start.hpp"

namespace saltation {

/// The grains of a case. All calls but the getters are collective.
class ParticleSolver {
 public:
  ParticleSolver(const Case& setup, Machine& machine, const Stepper& stepper, const Start& start);

  /// Over all ranks, at the last rebuild.
  [[nodiscard]] std::int64_t count() const { return count_; }
  [[nodiscard]] std::int64_t rebuilds() const { return rebuilds_; }
  [[nodiscard]] GrainSystem& system() { return system_; }

  /// Rebuilds the lists unless they hold at `step`. Returns whether the tasks have changed.
  bool prepare(Step step);
  void add_tasks(StepGraph& step);
  /// Gets ready for a batch from `first`, and returns where it should end, at `end` or before.
  Step begin_batch(Step first, Step end);
  void end_batch(const BatchOutcome& outcome) { stale_ = stale_ || outcome.braked; }

  [[nodiscard]] std::int64_t count_now();
  [[nodiscard]] Readings readings(Step step);
  [[nodiscard]] ParticleFrame frame(Step step);
  [[nodiscard]] std::uint64_t digest(Step step);
  /// The lists must hold at `step`.
  void save(State& state, Step step);
  /// What a fault at `step` means to the user.
  [[nodiscard]] Error explain(Fault fault, Step step) const;

 private:
  GrainSystem system_;
  StepKernels kernels_;
  RunningTotals totals_;
  Observer observer_;
  Skin skin_;
  bool stale_ = true;
  Step built_at_ = 0, walls_hold_until_ = 0;
  Step last_life_ = 0;  ///< For how many steps the lists before these held.
  std::int64_t count_ = 0, rebuilds_ = 0;
};

}  // namespace saltation
