#pragma once

#include <span>

#include "device/buffer.hpp"
#include "device/launch_record.hpp"
#include "kernels/core/clock.hpp"

namespace saltation {

/// Picks the few steps and rebuilds whose blocks are stamped, and holds the stamps.
class Sampler {
 public:
  Sampler(Device& device, bool recording);

  /// The same on all ranks.
  [[nodiscard]] bool step_is_due(Step step) const { return recording_ && step >= steps_.next; }
  /// Makes room for each task; null stands for an exchange. Looped tasks share one grid.
  void begin_step(std::span<const Launch* const> tasks, bool looped);
  /// Call if the sampled step was reached, before its tasks are read.
  void end_step(Step step);

  /// Whether to sample this launch between steps. If so, it is task 0.
  bool begin_launch(const Launch& launch, Step step);

  [[nodiscard]] BlockStamps room(std::size_t task) const { return rooms_[task]; }
  /// All of a sample but its start and end. Waits for the launch.
  [[nodiscard]] LaunchSample read(std::size_t task, Step step, const LaunchShape& shape,
                                  StreamRole role) const;

 private:
  /// Samples thin out as a run goes on.
  struct Cadence {
    Step least_gap, next;
    Step first = -1, last = -1;
    unsigned taken = 0;

    void take(Step step);
    [[nodiscard]] bool keeps_blocks() const;
  };

  Device& device_;
  bool recording_;
  Cadence steps_{1024, 0};
  Cadence rebuilds_{4096, 1};  ///< Those of step 0 are set-up.
  bool keeps_blocks_ = false;
  Buffer<BlockStamp> stamps_;
  std::vector<BlockStamps> rooms_;
};

/// Reduces the stamps of all blocks of a launch to a sample's figures, and keeps up to `keep` of
/// the blocks. Adds nothing if a stamp is incomplete.
void add_block_figures(LaunchSample& sample, std::span<const BlockStamp> stamps,
                       const LaunchShape& shape, std::size_t keep);

}  // namespace saltation
