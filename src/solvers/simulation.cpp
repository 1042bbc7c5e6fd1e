#include "solvers/simulation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/stopwatch.hpp"
#include "kernels/core/random.hpp"
#include "solvers/coupling/coupled_solver.hpp"

namespace saltation {

namespace {

std::unique_ptr<Solver> make_solver(const Case& setup, Machine& machine, const Stepper& stepper,
                                    const Start& start) {
  if (setup.grid && setup.grid->coupling)
    return std::make_unique<coupling::CoupledSolver>(setup, machine, stepper, start);
  if (setup.grid) return std::make_unique<GridSolver>(setup, machine, stepper.stop_flag(), start);
  return std::make_unique<dem::ParticleSolver>(setup, machine, stepper, start);
}

}  // namespace

Simulation::Simulation(const Case& setup, Machine& machine, const Start& start)
    : setup_(setup),
      stepper_(machine, setup.execution),
      solver_(make_solver(setup, machine, stepper_, start)),
      step_(start.step) {
  prepare(step_);
  rebuilding_seconds_ = 0;
}

void Simulation::prepare(Step end) {
  const Stopwatch stopwatch;
  if (!solver_->prepare(step_, end)) return;
  StepGraph graph;
  solver_->add_tasks(graph);
  stepper_.set_graph(std::move(graph));
  rebuilding_seconds_ += stopwatch.seconds();
}

void Simulation::advance(Step limit) {
  limit = std::min(limit, stepper_.horizon(step_));
  prepare(limit);
  const Stopwatch stopwatch;
  const Step end = solver_->begin_batch(step_, limit);
  const BatchOutcome outcome = stepper_.run(step_, end);
  solver_->end_batch(outcome);
  batch_seconds_ += stopwatch.seconds();
  check(outcome.fault, step_);
  if (const dem::ParticleSolver* grains = particles()) {
    particle_steps_ += static_cast<double>(grains->count() * (outcome.reached - step_));
  }
  step_ = outcome.reached;
}

void Simulation::check(Fault fault, Step batch_start) {
  if (fault.packed == Fault::none) return;
  fault_ = fault;
  throw solver_->explain(fault, batch_start - ring_row(batch_start) + fault.row());
}

Readings Simulation::readings() {
  prepare(step_);
  Readings row = solver_->readings(step_);
  check(stepper_.fault(), step_);
  Readings clock;
  clock.add(series::clock, {}, step_, time());
  row.columns.insert(row.columns.begin(), clock.columns.begin(), clock.columns.end());
  row.values.insert(row.values.begin(), clock.values.begin(), clock.values.end());
  return row;
}

Frames Simulation::frames() {
  prepare(step_);
  Frames frames = unchecked_frames();
  check(stepper_.fault(), step_);
  return frames;
}

void Simulation::observe_grains() {
  prepare(step_);
  particles()->observe(step_);
  check(stepper_.fault(), step_);
}

bool Simulation::grid_diverged() const {
  const Fault fault = setup_.is_coupled() ? stepper_.slow_fault() : fault_;
  return setup_.grid && fault.packed != Fault::none && fault.kind() == FaultKind::diverged;
}

State Simulation::save() {
  prepare(step_);
  State state;
  solver_->save(state, step_);
  check(stepper_.fault(), step_);
  return state;
}

std::string Simulation::state_hash() {
  return fmt::format("{:016x}", combine(solver_->hash(step_), step_));
}

}  // namespace saltation
