#pragma once

#include <map>

#include "parallel/machine.hpp"
#include "schedule/picker.hpp"
#include "schedule/step_replay.hpp"

namespace saltation {

struct BatchOutcome {
  Step reached;  ///< The first step that has not been taken.
  bool halted;   ///< Some kernel on some rank asked for a halt.
  Fault fault;
  Fault slow_fault{};  ///< Of the tasks of a cycle, in their own steps.
};

/// Runs a step graph for a batch of steps, with no word from the host between them.
class Stepper {
 public:
  Stepper(Machine& machine, const Execution& execution);

  /// For the kernels of the graph, and for those between batches.
  [[nodiscard]] StopFlag stop_flag() const { return {clock_.data()}; }
  /// The same for the tasks of a cycle. It does not end the batch.
  [[nodiscard]] StopFlag slow_stop_flag() const { return {clock_.data() + 1}; }
  [[nodiscard]] ScheduleChoice schedule() const { return picker_->favourite().schedule; }

  /// All graphs of a run must offer the same forms, on every rank.
  void set_graph(StepGraph graph);
  /// The furthest that a batch from `first` may go.
  [[nodiscard]] Step horizon(Step first) const;
  /// Whether the steps of the next batch that lie beyond a halt cost nothing.
  [[nodiscard]] bool stops_at_once() const {
    return picker_->current().schedule == ScheduleChoice::cooperative;
  }
  /// Takes the steps from `first` up to `end`, or fewer if a kernel brakes. Unless the tasks agree
  /// on that halt, other ranks go on to the end, so it must be for a fault. Collective.
  BatchOutcome run(Step first, Step end);
  /// The first fault of any rank since the last batch began. Collective.
  [[nodiscard]] Fault fault() const;
  [[nodiscard]] Fault slow_fault() const;

 private:
  void use(Form form);
  void plan_sample(Step first, Step end);
  void learn(Step steps, double seconds);
  void queue_batch(Step first, Step end);
  /// `offset` counts from the clock's step, and `step` is right modulo the graph's period.
  void queue_pass(Step offset, Step step);
  void queue_slow_step(Step offset, Step step);
  void join_slow_step();
  void queue_task(std::size_t index, Step offset, Step step);
  LaunchShape queue_chains(const Launch& whole, Invocation at);
  void run_streams(Step first, Step end);
  void run_graph(Step first, Step end);
  void run_cooperative(Step first, Step end);
  void note_batch(Step first, Step steps);
  [[nodiscard]] Invocation invocation(Index items, Step offset, std::size_t ring) const;

  Machine& machine_;
  Gpu* gpu_;
  Buffer<StepClock> clock_;  ///< That of the steps, then that of a cycle.
  Execution execution_;
  std::optional<PlanPicker> picker_;  ///< From the first graph on.
  Step longest_stride_ = 1;
  Step passes_ = 0;        ///< Planned so far.
  Step sampled_ = -1;      ///< From the start of the batch; negative if none of its steps is.
  bool stamping_ = false;  ///< Whether that step is being queued.
  bool forked_ = false;    ///< Whether tasks of a cycle may still be running beside the steps.
  bool renewed_ = false;   ///< Whether the graph has been replaced since the last batch.
  Step unlearnt_steps_ = 0;
  double unlearnt_seconds_ = 0;
  StepGraph graph_;
  std::optional<StepPass> pass_;  ///< The form of it that is being run.
  std::vector<LaunchShape> shapes_, replay_shapes_;
  /// By form and stride, as a CUDA graph can be updated only to one of the same shape.
  std::map<std::pair<Form, Step>, StepReplay> replays_;
};

}  // namespace saltation
