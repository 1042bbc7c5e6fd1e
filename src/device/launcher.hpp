#pragma once

#include <optional>

#include "device/sampler.hpp"

namespace saltation {

/// Runs kernels on a device and keeps the record of them. Kernels write their own times into device
/// memory, which is read back only when it is about to be reused.
class Launcher {
 public:
  /// The kernels and exchanges of a step that it has room for at first.
  static constexpr int rings = 16;

  Launcher(Device& device, bool recording);

  [[nodiscard]] Device& device() const { return device_; }
  [[nodiscard]] Sampler& sampler() { return sampler_; }

  /// One launch between steps.
  template <class Functor>
  void run(const Functor& functor, Index items, Step step, double bytes_per_item) {
    if (items > 0) run(Launch::of(functor, items, bytes_per_item), step);
  }
  void run(const Launch& launch, Step step);
  /// Several rounds, which a GPU runs as one kernel. The functor is told the round as its step.
  template <class Functor>
  void repeat(const Functor& functor, Index items, Step rounds, Step step, double bytes_per_item) {
    if (items > 0)
      repeat(Launch::of(functor, items, bytes_per_item), loop_of<Functor>(), rounds, step);
  }
  void scan(Index* values, std::size_t count, Step step);

  void reserve_rings(int count);
  /// Where a task of the step keeps its times; null when nothing is recorded.
  [[nodiscard]] Stamp* ring(int index) const;
  /// Call before a batch, so that it overwrites no time that has not been read.
  void begin_batch(Step first);
  /// The start or the end of the launches that a ring times.
  struct Moment {
    int ring;
    std::uint64_t Stamp::*side;
  };
  /// One in every `stride` steps, up to the `end` of the batch.
  struct Passes {
    Step end, stride;
    Step steps_per_row = 1;  ///< Of its ring.
  };
  /// Notes a launch or exchange for each pass from the record's first step on, which lasts from one
  /// moment to the other. The steps of a pass share its time, bytes and flops evenly.
  void note(LaunchRecord record, Passes passes, Moment from, Moment to,
            std::optional<LaunchSample> sample = {});

  /// Hands over all that has been recorded.
  std::vector<LaunchRecord> take_records();

 private:
  struct Pending {
    LaunchRecord record;
    std::size_t starts, ends, count;
    std::uint64_t Stamp::*from = &Stamp::start;
    std::uint64_t Stamp::*to = &Stamp::end;
    std::size_t stride = 1;
    std::size_t steps_per_row = 1;
    Step batch = -1;  ///< Where it ended; negative for a launch between steps.

    [[nodiscard]] Stamp at(std::size_t step, const std::vector<Stamp>& stamps) const {
      return {stamps[starts + step / steps_per_row].*from, stamps[ends + step / steps_per_row].*to};
    }
  };

  void repeat(const Launch& launch, const void* loop, Step rounds, Step step);
  std::size_t claim_singles(std::size_t count);
  void collect();
  static void find_gaps(std::span<Pending> batch, const std::vector<Stamp>& stamps);

  Device& device_;
  Buffer<Stamp> stamps_;  ///< Stamps for single launches, then the rings.
  Sampler sampler_;
  Buffer<StepClock> clock_;  ///< For the barrier between rounds on a GPU.
  std::size_t singles_ = 0;
  Step lap_ = 0;
  std::vector<Pending> pending_;
  std::vector<LaunchRecord> records_;
};

}  // namespace saltation
