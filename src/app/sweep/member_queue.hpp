#pragma once

#include <map>

#include "app/sweep/workers.hpp"
#include "output/progress.hpp"

namespace saltation {

/// The answer to a rank's report.
struct Orders {
  std::vector<std::size_t> start;
  bool stop = false;
  bool leave = false;  ///< Whether the rank's part is over.
};

/// The first rank's list of all members. It hands them out in order, and keeps `sweep.csv` and the
/// progress line up to date.
class MemberQueue {
 public:
  /// `options` are those of all members.
  MemberQueue(const Sweep& sweep, std::vector<MemberRow> rows, const RunOptions& options,
              const Stopwatch& since_start);

  Orders answer(int rank, WorkerReport report);
  /// Whether this many ranks have reported, and been told to leave.
  [[nodiscard]] bool all_left(int ranks) const;
  /// Writes the table, and throws an Error unless all members have finished.
  void conclude();

 private:
  void write_table();
  void show_progress();

  const Sweep& sweep_;
  std::vector<MemberRow> rows_;
  std::vector<std::size_t> queue_;  ///< All that were left at the start.
  std::size_t started_ = 0, ended_ = 0, written_ = 0;
  std::filesystem::path table_;
  std::optional<double> max_wall_;
  const Stopwatch& since_start_;
  bool signalled_ = false;
  std::map<int, WorkerReport> reports_;
  double next_writing_ = 0;
  Progress progress_;
};

/// Keeps every rank's workers supplied from the queue until nothing runs. Only the first rank has a
/// queue. Collective.
void work_through(const Ranks& ranks, Workers& workers, std::optional<MemberQueue>& queue);

}  // namespace saltation
