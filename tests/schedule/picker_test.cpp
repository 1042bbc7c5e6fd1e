#include "schedule/picker.hpp"

#include <gtest/gtest.h>

namespace saltation {
namespace {

/// A step takes 9 s in a graph and 10 s without. A capture takes 100 s, and loading the kernels far
/// longer. So the graph wins if it lasts over 100 steps.
ScheduleChoice choice_when_tasks_last(Step life) {
  PlanPicker picker({{ScheduleChoice::graph, Form::plain}, {ScheduleChoice::streams, Form::plain}});
  double loading = 1e5;
  for (Step step = 0; step < 4000; step += 10) {
    const bool is_new = step > 0 && step % life == 0;
    const bool graph = picker.current().schedule == ScheduleChoice::graph;
    const bool captures = graph && (is_new || picker.times_capture());
    picker.learn(10, (graph ? 90 : 100) + (captures ? 100 : 0) + std::exchange(loading, 0));
    if (is_new) picker.count_new_graph();
  }
  return picker.current().schedule;
}

TEST(PlanPicker, ChoosesAGraphOnlyIfItLastsLongEnoughToRepayItsCapture) {
  EXPECT_EQ(choice_when_tasks_last(80), ScheduleChoice::streams);
  EXPECT_EQ(choice_when_tasks_last(120), ScheduleChoice::graph);
}

}  // namespace
}  // namespace saltation
