#pragma once

#include "solvers/coupling/model.hpp"
#include "solvers/particles/particle_solver.hpp"

namespace saltation {

/// Grains and a grid, neither of which knows of the other. Its steps are the grains'. A step of the
/// fluid is taken with the first of its substeps, so in between the fluid is a little ahead.
class CoupledSolver final : public Solver {
 public:
  CoupledSolver(const Case& setup, Machine& machine, const Stepper& stepper, const Start& start);

  [[nodiscard]] ParticleSolver& grains() { return grains_; }
  [[nodiscard]] GridSolver& grid() { return grid_; }

  bool prepare(Step step, Step end) override;
  void add_tasks(StepGraph& step) override;
  Step begin_batch(Step first, Step end) override;
  void end_batch(const BatchOutcome& outcome) override;

  /// A column that both solvers have is their sum.
  [[nodiscard]] Readings readings(Step step) override;
  [[nodiscard]] GridFrame frame(Step step);
  [[nodiscard]] std::vector<Sample> sample(const std::vector<Vec3d>& points, Step step);
  [[nodiscard]] std::uint64_t digest(Step step) override;
  void save(State& state, Step step) override;
  [[nodiscard]] Error explain(Fault fault, Step step) const override;

 private:
  [[nodiscard]] Start on_the_grid(const Start& start) const;
  /// Readies the grid for a look, and returns the step that it has reached.
  Step show(Step step);
  /// Throws if a cell has gone bad, at the fluid's step `latest` or not long before.
  void check(Fault fault, Step latest) const;

  const Stepper& stepper_;
  const Ranks& ranks_;
  const Coupling& coupling_;
  Case seen_by_grid_;
  ParticleSolver grains_;
  GridSolver grid_;
  CoupledParts parts_;
  std::unique_ptr<CouplingModel> model_;
  Step fluid_step_;
  bool tasks_hold_ = false;
};

}  // namespace saltation
