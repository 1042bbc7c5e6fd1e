#pragma once

#include <chrono>
#include <cmath>
#include <deque>
#include <filesystem>
#include <optional>
#include <vector>

#include "output/profile/performance_folder.hpp"
#include "output/profile/performance_part.hpp"
#include "output/writer.hpp"
#include "parallel/ranks.hpp"

namespace saltation {

/// Keeps the performance record within some bytes, by folding its oldest parts into spans and
/// joining short spans. All ranks make the same calls, and keep the same lists.
class PerformanceBudget {
 public:
  PerformanceBudget(std::filesystem::path output_folder, double bytes);

  /// The record goes on after so many parts. Their files are not looked at until it has grown.
  void resume(std::int64_t parts);
  /// A resume may keep so many parts, so no span joins those with later ones.
  void note_checkpoint(std::int64_t parts);

  /// Collective, when the record has grown to `parts`. The newest stays whole. Frees about twice
  /// what is new at most, so that a record far over its budget holds up nothing.
  void enforce(std::int64_t parts, const Ranks& ranks);

 private:
  struct Entry {
    performance_folder::Piece piece;
    double bytes;
  };

  void take_stock(std::int64_t parts, const Ranks& ranks);
  void fold_oldest(const Ranks& ranks);
  [[nodiscard]] std::size_t most_spans() const;
  [[nodiscard]] std::optional<std::size_t> shortest_pair() const;
  /// Replaces `count` neighbours in `spans_` by one.
  void join(std::size_t first, std::size_t count, const Ranks& ranks);

  std::filesystem::path folder_;
  double budget_;
  double bytes_ = 0;
  std::int64_t parts_ = 0;
  std::vector<Entry> spans_;
  std::deque<Entry> whole_;
  std::deque<std::int64_t> checkpoints_;
};

/// Writes the performance record. All calls are collective, and only queue work for the writer.
///
/// An HDF5 file that is open when its process dies may be lost, so the record grows as closed,
/// numbered parts in `performance/`. Past `budget` bytes, the oldest are folded.
class PerformanceLog {
 public:
  PerformanceLog(Writer& writer, std::filesystem::path output_folder, double budget = HUGE_VAL);
  ~PerformanceLog();
  PerformanceLog(const PerformanceLog&) = delete;
  PerformanceLog& operator=(const PerformanceLog&) = delete;

  /// Takes this rank's launches, in any order, and the readings of its card since the last call.
  void add(std::vector<LaunchRecord> records, CardRecord card = {});

  /// Ends the current part, so that a resumed run can keep everything up to here and drop the rest.
  void flush();

  /// Flushes and writes `performance.h5`. Writer::wait() tells when it is there.
  void finish();

  /// Ends the current part and links `performance.h5` to the parts. Reads and folds none of them.
  void stop();

  /// Drops all but the first `parts` of an earlier record, and goes on after them.
  void rewind(std::int64_t parts);
  /// How many have been written. For a job of the writer.
  [[nodiscard]] std::int64_t parts() const { return parts_; }

 private:
  [[nodiscard]] bool part_is_due() const;
  void write_part(const Ranks& ranks);

  Writer& writer_;
  std::filesystem::path folder_;
  // Kept by the writer's thread.
  PerformanceBudget budget_;
  RankRecord held_;
  std::uint64_t clock_tick_ = 0;
  std::chrono::steady_clock::time_point part_start_ = std::chrono::steady_clock::now();
  std::int64_t parts_ = 0;
};

}  // namespace saltation
