#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <optional>
#include <string_view>

#include "base/stopwatch.hpp"
#include "kernels/core/portable.hpp"
#include "parallel/ranks.hpp"

namespace saltation {

/// A signal or a sweep sets this, to stop all runs of this process.
inline std::atomic<bool> asked_to_stop = false;
static_assert(std::atomic<bool>::is_always_lock_free);

/// What signals and the wall clock ask of a run. They differ from rank to rank, so the ranks agree
/// on them once a batch.
class Pace {
 public:
  /// A `checkpoint_seconds` of 0 means never.
  Pace(const Ranks& ranks, const Stopwatch& since_start, std::optional<double> max_wall,
       double checkpoint_seconds)
      : ranks_(ranks),
        since_start_(since_start),
        max_wall_(max_wall),
        checkpoint_seconds_(checkpoint_seconds) {}

  /// Call after each batch, with its length. Collective.
  void agree(Step steps, double seconds) {
    const double affordable = batch_seconds * static_cast<double>(steps) / std::max(seconds, 1e-9);
    std::array<std::int64_t, 4> votes{
        asked_to_stop, max_wall_ && since_start_.seconds() >= *max_wall_,
        checkpoint_seconds_ > 0 && since_checkpoint_.seconds() >= checkpoint_seconds_,
        ranks_.is_first() ? static_cast<Step>(affordable) : 0};
    ranks_.sum(votes);
    const auto [signals, out_of_time, checkpoints, batch] = votes;
    reason_to_stop_ = signals > 0 ? "a signal" : out_of_time > 0 ? "--max-wall" : "";
    checkpoint_due_ = checkpoints > 0;
    longest_batch_ = std::max<Step>(batch, 1);
  }

  void note_checkpoint() { since_checkpoint_ = {}; }

  /// Short enough that a request to stop is answered soon.
  [[nodiscard]] Step longest_batch() const { return longest_batch_; }
  [[nodiscard]] bool checkpoint_due() const { return checkpoint_due_; }
  /// Empty while the run may go on.
  [[nodiscard]] std::string_view reason_to_stop() const { return reason_to_stop_; }

 private:
  /// Leaves time for a checkpoint in the second that mpirun allows between SIGTERM and SIGKILL.
  static constexpr double batch_seconds = 0.25;

  const Ranks& ranks_;
  const Stopwatch& since_start_;
  std::optional<double> max_wall_;
  double checkpoint_seconds_;
  Stopwatch since_checkpoint_;
  Step longest_batch_ = 1;
  bool checkpoint_due_ = false;
  std::string_view reason_to_stop_;
};

}  // namespace saltation
