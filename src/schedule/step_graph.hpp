#pragma once

#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "parallel/transport.hpp"

namespace saltation {

/// One step, as tasks and what each waits for. It names no stream, rank or back end.
class StepGraph {
 public:
  using TaskId = std::size_t;

  struct Task {
    std::variant<Launch, Exchange> work;
    std::optional<TaskId> after;
  };

  TaskId run(Launch launch, std::optional<TaskId> after = {}) {
    tasks_.push_back({std::move(launch), after});
    return tasks_.size() - 1;
  }

  /// It must come after a launch, and the next task must be a launch that comes after it.
  TaskId exchange(Exchange messages, TaskId after) {
    tasks_.push_back({std::move(messages), after});
    return tasks_.size() - 1;
  }

  /// Offers a cooperative kernel, from loop_of(), for a step of just two launches.
  void fuse(const void* loop) { loop_ = loop; }

  /// The same step, cut so that its exchange runs beside other work. That hides a slow network, but
  /// a sweep in two parts reads more memory, so both forms are offered.
  StepGraph& overlapped() {
    if (!overlapped_) overlapped_ = std::make_unique<StepGraph>();
    return *overlapped_;
  }

  [[nodiscard]] const std::vector<Task>& tasks() const { return tasks_; }
  [[nodiscard]] const void* loop() const { return loop_; }

 private:
  std::vector<Task> tasks_;
  const void* loop_ = nullptr;
  std::unique_ptr<StepGraph> overlapped_;
};

}  // namespace saltation
