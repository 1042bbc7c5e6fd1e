#include "solvers/coupling/coupled_solver.hpp"

#include <algorithm>

#include "case/coupling_numbers.hpp"
#include "kernels/core/random.hpp"
#include "solvers/coupling/shared_split.hpp"

namespace saltation {
namespace {

/// Both solvers say how far a wall has gone.
bool is_displacement(std::string_view column) {
  return column.ends_with(".dx") || column.ends_with(".dy") || column.ends_with(".dz");
}

void merge(Readings& row, const Readings& more) {
  for (std::size_t k = 0; k < more.columns.size(); ++k) {
    const auto found = std::ranges::find(row.columns, more.columns[k]);
    if (found == row.columns.end()) {
      row.add(more.columns[k], more.values[k]);
    } else if (!is_displacement(*found)) {
      std::get<double>(row.values[found - row.columns.begin()]) += std::get<double>(more.values[k]);
    }
  }
}

}  // namespace

CoupledSolver::CoupledSolver(const Case& setup, Machine& machine, const Stepper& stepper,
                             const Start& start)
    : stepper_(stepper),
      ranks_(machine.ranks),
      coupling_(*setup.grid->coupling),
      seen_by_grid_(on_grid(setup)),
      grains_(setup, machine, stepper, start),
      grid_(seen_by_grid_, machine, stepper.slow_brake(), on_the_grid(start),
            {share_domain(grains_.system(), start.step), ghost_cells_for(coupling_)}),
      parts_{setup, coupling_, grains_.system(), grid_, stepper.slow_brake()},
      fluid_step_(coupling_.fluid_steps_by(start.step)) {
  grains_.prepare(start.step, start.step);
  model_ = make_model(parts_, on_the_grid(start));
}

Start CoupledSolver::on_the_grid(const Start& start) const {
  return {.resumed = start.resumed, .step = coupling_.fluid_steps_by(start.step)};
}

bool CoupledSolver::prepare(Step step, Step end) {
  if (grains_.prepare(step, end)) tasks_hold_ = false;
  if (grid_.prepare(fluid_step_, coupling_.fluid_steps_by(end))) tasks_hold_ = false;
  return !std::exchange(tasks_hold_, true);
}

void CoupledSolver::add_tasks(StepGraph& step) {
  grains_.add_tasks(step);
  // The model is to find the walls where they are now, whether or not an output has looked.
  StepGraph meeting;
  meeting.run(grid_.boundaries().survey());
  model_->add_meeting(meeting);
  StepGraph fluid;
  if (coupling_.interval > 1) fluid.run(grid_.boundaries().survey());
  model_->add_collision(fluid);
  grid_.add_streaming(fluid);
  step.add_cycle(coupling_.substeps, coupling_.interval, meeting, fluid);
}

Step CoupledSolver::begin_batch(Step first, Step end) {
  end = grains_.begin_batch(first, end);
  const Step fluid_end = coupling_.fluid_steps_by(end);
  if (fluid_end == fluid_step_) return end;
  return std::min(end, coupling_.substeps * grid_.begin_batch(fluid_step_, fluid_end));
}

void CoupledSolver::end_batch(const BatchOutcome& outcome) {
  const Step reached = coupling_.fluid_steps_by(outcome.reached);
  check(outcome.slow_fault, reached);
  grains_.end_batch(outcome);
  if (std::exchange(fluid_step_, reached) < reached) grid_.end_batch({reached, false, {}});
}

void CoupledSolver::check(Fault fault, Step latest) const {
  if (fault.packed == Fault::none) return;
  throw grid_.explain(fault, latest - ring_row(latest - fault.row()));
}

Step CoupledSolver::show(Step step) {
  const Step reached = coupling_.fluid_steps_by(step);
  grid_.place_walls(reached);
  model_->show(reached);
  return reached;
}

Readings CoupledSolver::readings(Step step) {
  Readings row = grains_.readings(step);
  Readings cells = grid_.readings(show(step));
  const Step ahead = fluid_step_ * coupling_.substeps - step;
  model_->amend(cells, fluid_step_,
                static_cast<double>(ahead) / static_cast<double>(coupling_.substeps));
  check(stepper_.slow_fault(), fluid_step_);
  merge(row, cells);
  return row;
}

GridFrame CoupledSolver::frame(Step step) {
  GridFrame frame = grid_.frame(show(step));
  check(stepper_.slow_fault(), fluid_step_);
  return frame;
}

std::vector<Sample> CoupledSolver::sample(const std::vector<Vec3d>& points, Step step) {
  return grid_.sample(points, show(step));
}

std::uint64_t CoupledSolver::digest(Step step) {
  const std::vector<std::uint64_t> parts = ranks_.gather(model_->digest(fluid_step_));
  const std::uint64_t cells =
      std::accumulate(parts.begin(), parts.end(), grid_.digest(fluid_step_));
  return combine(grains_.digest(step), cells);
}

void CoupledSolver::save(State& state, Step step) {
  grains_.save(state, step);
  grid_.save(state, fluid_step_);
  check(stepper_.slow_fault(), fluid_step_);
  model_->save(state, fluid_step_);
}

Error CoupledSolver::explain(Fault fault, Step step) const { return grains_.explain(fault, step); }

}  // namespace saltation
