#include "schedule/picker.hpp"

#include <algorithm>

namespace saltation {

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

PlanPicker::PlanPicker(std::vector<Plan> candidates)
    : candidates_(std::move(candidates)),
      seconds_per_step_(candidates_.size()),
      steps_(candidates_.size()),
      trial_(candidates_.size() == 1 ? batches_each : 0) {}

std::size_t PlanPicker::current_index() const {
  if (trying()) return trial_ / batches_each;
  return std::ranges::min_element(seconds_per_step_) - seconds_per_step_.begin();
}

Plan PlanPicker::current() const { return candidates_[current_index()]; }

Plan PlanPicker::favourite() const {
  return candidates_[std::ranges::max_element(steps_) - steps_.begin()];
}

void PlanPicker::learn(Step steps, double seconds) {
  const std::size_t index = current_index();
  steps_[index] += steps;
  if (trying()) {
    // The best of a few, since the first also loads the kernels.
    const double cost = seconds / static_cast<double>(std::max<Step>(steps, 1));
    double& best = seconds_per_step_[index];
    best = trial_++ % batches_each == 0 ? cost : std::min(best, cost);
    return;
  }
  steps_since_trial_ += steps;
  if (candidates_.size() > 1 && steps_since_trial_ > steps_between_trials) {
    trial_ = 0;
    steps_since_trial_ = 0;
  }
}

}  // namespace saltation
