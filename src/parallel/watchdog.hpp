#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "parallel/transport.hpp"

namespace saltation {

/// Ends the whole run when a wait would never end, which neither MPI nor NCCL does by itself.
///
/// A thread on each rank sends a pulse to the next rank, so a rank that is frozen or dead is told
/// from one that is only slow. Time is counted in the thread's own ticks, so a job that is
/// suspended as a whole carries on afterwards.
class Watchdog {
 public:
  /// Marks a stretch of work on the device that involves other ranks.
  class Wait {
   public:
    explicit Wait(Watchdog& watchdog) : watchdog_(watchdog) { watchdog_.waited_ = 1; }
    ~Wait() { watchdog_.waited_ = 0; }
    Wait(const Wait&) = delete;
    Wait& operator=(const Wait&) = delete;

   private:
    Watchdog& watchdog_;
  };

  /// Collective. `transport` may be null.
  Watchdog(const Ranks& ranks, const Transport* transport, double deadline_seconds);
  ~Watchdog();

 private:
  enum class State { watching, finishing, failing };
  enum Pulse { alive, leaving };

  void watch();
  void send(Pulse pulse) const;
  void listen();
  void check();
  [[nodiscard]] int previous() const { return (ranks_.rank() + ranks_.size() - 1) % ranks_.size(); }

  Ranks ranks_;
  const Transport* transport_;
  double deadline_;
  std::atomic<int> waited_ = 0;  ///< Ticks, from 1; zero outside a Wait.
  int silent_ = 0;
  bool previous_left_ = false;
  std::mutex mutex_;
  std::condition_variable changed_;
  State state_ = State::watching;
  std::thread thread_;
};

}  // namespace saltation
