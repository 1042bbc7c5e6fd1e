#include "solvers/simulation.hpp"

#include <fmt/core.h>

#include "base/stopwatch.hpp"
#include "kernels/core/random.hpp"

namespace saltation {

Simulation::Simulation(const Case& setup, Machine& machine, const Start& start)
    : setup_(setup),
      stepper_(machine, setup.execution),
      particles_(setup, machine, stepper_, start),
      step_(start.step) {
  prepare();
  rebuilding_seconds_ = 0;
}

void Simulation::prepare() {
  const Stopwatch stopwatch;
  if (!particles_.prepare(step_)) return;
  StepGraph graph;
  particles_.add_tasks(graph);
  stepper_.set_graph(std::move(graph));
  rebuilding_seconds_ += stopwatch.seconds();
}

void Simulation::advance(Step limit) {
  prepare();
  const Stopwatch stopwatch;
  const Step end = particles_.begin_batch(step_, std::min(limit, stepper_.horizon(step_)));
  const BatchOutcome outcome = stepper_.run(step_, end);
  particles_.end_batch(outcome);
  batch_seconds_ += stopwatch.seconds();
  check(outcome.fault, step_);
  particle_steps_ += static_cast<double>(particles_.count() * (outcome.reached - step_));
  step_ = outcome.reached;
}

void Simulation::check(Fault fault, Step batch_start) const {
  if (fault.packed == Fault::none) return;
  throw particles_.explain(fault, batch_start - ring_row(batch_start) + fault.row());
}

Readings Simulation::readings() {
  prepare();
  Readings row = particles_.readings(step_);
  check(stepper_.fault(), step_);
  row.columns.insert(row.columns.begin(), {"step", "time"});
  row.values.insert(row.values.begin(), {step_, time()});
  return row;
}

ParticleFrame Simulation::frame() {
  prepare();
  ParticleFrame frame = particles_.frame(step_);
  check(stepper_.fault(), step_);
  return frame;
}

State Simulation::save() {
  prepare();
  State state;
  particles_.save(state, step_);
  check(stepper_.fault(), step_);
  return state;
}

std::string Simulation::state_hash() {
  return fmt::format("{:016x}", combine(particles_.digest(step_), step_));
}

}  // namespace saltation
