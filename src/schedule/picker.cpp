#include "schedule/picker.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/log.hpp"

namespace saltation {
namespace {

/// A replay holds whole periods of a cycle, and is captured anew after every rebuild.
constexpr Step longest_replayed_period = 128;

std::vector<ScheduleChoice> schedules(const Machine& machine, const StepGraph& graph,
                                      ScheduleChoice choice) {
  const bool gpu = machine.device.info().gpu;
  std::vector<ScheduleChoice> possible;
  if (gpu && !machine.transport && graph.loop() != nullptr)
    possible.push_back(ScheduleChoice::cooperative);
  if (gpu && (!machine.transport || machine.transport->queues()) &&
      graph.period() <= longest_replayed_period) {
    possible.push_back(ScheduleChoice::graph);
  }
  possible.push_back(ScheduleChoice::streams);
  if (choice == ScheduleChoice::automatic) return possible;
  if (std::ranges::count(possible, choice) > 0) return {choice};
  const char* const where = !gpu                ? "on the CPU"
                            : machine.transport ? "with this halo exchange"
                                                : "with this case's kernels";
  inform(fmt::format("The {} schedule cannot run {}: using {}", name_of(choice), where,
                     name_of(possible.front())));
  return {possible.front()};
}

}  // namespace

std::vector<Plan> plans_for(const Machine& machine, const StepGraph& graph,
                            const Execution& execution) {
  // The CPU does one thing at a time, so it has nothing to overlap.
  const bool overlaps =
      graph.offers(Form::overlapped) && execution.overlap.value_or(machine.device.info().gpu);
  const bool fuses = graph.offers(Form::fused) && execution.fuse.value_or(true);
  const bool must_overlap = overlaps && execution.overlap.has_value();
  const bool must_fuse = fuses && execution.fuse.has_value();
  std::vector<Plan> plans;
  for (const ScheduleChoice schedule : schedules(machine, graph, execution.schedule)) {
    if (schedule == ScheduleChoice::cooperative) {
      plans.push_back({schedule, Form::plain});
      continue;
    }
    if (overlaps) plans.push_back({schedule, Form::overlapped});
    if (must_overlap) continue;
    if (fuses) plans.push_back({schedule, Form::fused});
    if (graph.offers(Form::staggered) && !execution.fuse)
      plans.push_back({schedule, Form::staggered});
    if (!must_fuse) plans.push_back({schedule, Form::plain});
  }
  return plans;
}

std::string_view name_of(ScheduleChoice schedule) {
  switch (schedule) {
    case ScheduleChoice::cooperative:
      return "cooperative";
    case ScheduleChoice::graph:
      return "graph";
    case ScheduleChoice::streams:
      return "streams";
    default:
      return "auto";
  }
}

PlanPicker::PlanPicker(const std::vector<Plan>& plans)
    : trial_(plans.size() == 1 ? batches_each : 0) {
  for (const Plan plan : plans) candidates_.push_back({plan});
}

double PlanPicker::cost_of_a_step(const Candidate& candidate) const {
  const double capture = candidate.captured_seconds -
                         candidate.seconds_per_step * static_cast<double>(candidate.captured_steps);
  return candidate.seconds_per_step + capture * static_cast<double>(new_graphs_) /
                                          static_cast<double>(std::max<Step>(round_steps_, 1));
}

std::size_t PlanPicker::current_index() const {
  if (trying()) return trial_ / batches_each;
  const auto cost = [this](const Candidate& candidate) { return cost_of_a_step(candidate); };
  return std::ranges::min_element(candidates_, {}, cost) - candidates_.begin();
}

Plan PlanPicker::current() const { return candidates_[current_index()].plan; }

Plan PlanPicker::favourite() const {
  return std::ranges::max_element(candidates_, {}, &Candidate::steps)->plan;
}

/// The first batch of a trial captures too, but also loads the kernels and connects the ranks.
bool PlanPicker::times_capture() const {
  return trying() && trial_ % batches_each == 1 && current().schedule == ScheduleChoice::graph;
}

void PlanPicker::learn(Step steps, double seconds) {
  Candidate& candidate = candidates_[current_index()];
  candidate.steps += steps;
  round_steps_ += steps;
  if (times_capture()) {
    candidate.captured_steps = steps;
    candidate.captured_seconds = seconds;
  }
  if (trying()) {
    const double cost = seconds / static_cast<double>(std::max<Step>(steps, 1));
    double& best = candidate.seconds_per_step;
    best = trial_++ % batches_each == 0 ? cost : std::min(best, cost);
    return;
  }
  steps_since_trial_ += steps;
  if (candidates_.size() > 1 && steps_since_trial_ > steps_between_trials) {
    trial_ = 0;
    steps_since_trial_ = round_steps_ = new_graphs_ = 0;
  }
}

}  // namespace saltation
