#include "schedule/picker.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/log.hpp"
#include "schedule/step_pass.hpp"

namespace saltation {
namespace {

/// A replay holds whole periods of a cycle, and is captured anew after every rebuild.
constexpr Step longest_replayed_period = 128;

/// Why it cannot run the step; empty if it can.
std::string obstacle_to(ScheduleChoice schedule, const Machine& machine, const StepGraph& graph) {
  if (schedule == ScheduleChoice::streams) return "";
  if (!machine.device.info().gpu) return "it needs a GPU";
  if (schedule == ScheduleChoice::cooperative)
    return machine.transport ? "halos are exchanged" : obstacle_to(Form::cooperative, graph);
  if (machine.transport && !machine.transport->queues()) return "the host waits for each halo";
  if (graph.period() <= longest_replayed_period) return "";
  return fmt::format("coupling steps are over {} steps apart", longest_replayed_period);
}

std::vector<ScheduleChoice> schedules(const Machine& machine, const StepGraph& graph,
                                      ScheduleChoice choice) {
  std::vector possible{ScheduleChoice::cooperative, ScheduleChoice::graph, ScheduleChoice::streams};
  std::erase_if(possible, [&](auto one) { return !obstacle_to(one, machine, graph).empty(); });
  if (choice == ScheduleChoice::automatic) return possible;
  if (std::ranges::count(possible, choice) > 0) return {choice};
  inform(fmt::format("The {} schedule cannot run, as {}: using {}", name_of(choice),
                     obstacle_to(choice, machine, graph), name_of(possible.front())));
  return {possible.front()};
}

/// Whether the key is true, and can be.
bool insists(const char* key, std::optional<bool> typed, const std::string& obstacle) {
  if (typed != true) return false;
  if (!obstacle.empty()) inform(fmt::format("execution.{} has no effect, as {}", key, obstacle));
  return obstacle.empty();
}

}  // namespace

std::vector<Plan> plans_for(const Machine& machine, const StepGraph& graph,
                            const Execution& execution) {
  const std::string no_overlap =
      machine.transport ? obstacle_to(Form::overlapped, graph) : "no halos are exchanged";
  const bool must_overlap = insists("overlap", execution.overlap, no_overlap);
  const std::string no_fusion =
      must_overlap ? "an overlapped step is not fused" : obstacle_to(Form::fused, graph);
  std::vector<Form> forms;
  if (insists("fuse", execution.fuse, no_fusion)) {
    forms = {Form::fused};
  } else if (must_overlap) {
    forms = {Form::overlapped};
  } else {
    // The CPU does one thing at a time, so it has nothing to overlap.
    if (no_overlap.empty() && !execution.overlap && machine.device.info().gpu)
      forms.push_back(Form::overlapped);
    for (const Form form : {Form::fused, Form::staggered}) {
      if (!execution.fuse && obstacle_to(form, graph).empty()) forms.push_back(form);
    }
    forms.push_back(Form::plain);
  }
  std::vector<Plan> plans;
  for (const ScheduleChoice schedule : schedules(machine, graph, execution.schedule)) {
    const bool loops = schedule == ScheduleChoice::cooperative;
    for (const Form form : loops ? std::vector{Form::cooperative} : forms)
      plans.push_back({schedule, form});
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
  // Trials cost a small case milliseconds, and its work changes less often as it goes on.
  Step age = 0;
  for (const Candidate& one : candidates_) age += one.steps;
  const Step pause = std::clamp(age / 2, steps_between_trials, 16 * steps_between_trials);
  if (candidates_.size() > 1 && steps_since_trial_ > pause) {
    trial_ = 0;
    steps_since_trial_ = round_steps_ = new_graphs_ = 0;
  }
}

}  // namespace saltation
