#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

#include "parallel/ranks.hpp"

namespace saltation {

/// The thread that writes a run's files. It runs jobs in order while the caller goes on stepping.
///
/// All ranks make the same calls in the same order. A job that fails on one rank fails on all, and
/// later jobs are dropped. The failure is thrown by the first call that has to wait for that job,
/// however early it happened, so all ranks throw the same Error from the same call.
class Writer {
 public:
  /// A job communicates through the ranks that it is given, and no others.
  using Job = std::function<void(const Ranks&)>;
  /// Counts jobs from 1.
  using Ticket = std::int64_t;

  static constexpr Ticket queue_length = 8;

  /// Without `background`, jobs run inside `submit`, and a warning says so.
  explicit Writer(const Ranks& ranks, bool background = MpiSession::threads_allowed());

  /// Queues `job`; first waits for the one that is `queue_length` ahead of it.
  Ticket submit(Job job);

  /// Waits for one job and those before it.
  void wait(Ticket ticket);
  void wait() { wait(submitted_); }

  /// Waits for all jobs and throws nothing: for the destructor of something that jobs refer to.
  void drain() noexcept;

  /// How long output has held up the caller.
  [[nodiscard]] double waited_seconds() const { return waited_seconds_; }

 private:
  void serve(const std::stop_token& stop);
  void run(const Job& job);

  Ranks ranks_;
  Ticket submitted_ = 0;
  double waited_seconds_ = 0;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<Job> queue_;
  Ticket finished_ = 0;
  Ticket failed_ = 0;
  std::exception_ptr failure_;

  std::jthread thread_;  ///< Ends the jobs that are queued before it stops.
};

}  // namespace saltation
