#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "app/sweep/member.hpp"
#include "app/sweep/places.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "output/results/sweep_table.hpp"
#include "run/pace.hpp"
#include "run/run.hpp"

namespace saltation {

/// How things stand on one rank.
struct WorkerReport {
  int running = 0, room = 0;
  double done = 0;  ///< The shares of their steps that those running have taken, summed.
  std::vector<MemberRow> ended;  ///< Since the last report.
  bool asked_to_stop = false;
};

/// The members that a rank runs at once, each on a thread and a place of its own.
class Workers {
 public:
  /// `options.max_wall` counts from the start of `since_start`.
  Workers(const Sweep& sweep, RunOptions options, const Stopwatch& since_start, Places places)
      : sweep_(sweep),
        options_(std::move(options)),
        since_start_(since_start),
        hands_(places.size()) {
    for (std::size_t k = 0; k < places.size(); ++k) hands_[k].device = std::move(places[k]);
  }

  /// Stops those that still run, with a checkpoint.
  ~Workers() {
    if (report().running > 0) asked_to_stop = true;
  }

  /// Needs room.
  void start(std::size_t member) {
    Hand& hand =
        *std::ranges::find_if(hands_, [](Hand& other) { return !other.thread.joinable(); });
    hand.done = 0;
    hand.thread = std::jthread([this, &hand, member] { work(hand, member); });
  }

  WorkerReport report() {
    WorkerReport report{.asked_to_stop = asked_to_stop};
    const std::scoped_lock lock(mutex_);
    for (Hand& hand : hands_) {
      if (hand.row) {
        hand.thread.join();
        report.ended.push_back(*std::exchange(hand.row, std::nullopt));
      }
      ++(hand.thread.joinable() ? report.running : report.room);
      if (hand.thread.joinable()) report.done += hand.done;
    }
    return report;
  }

  /// Returns sooner if a member ends.
  void wait(std::chrono::milliseconds time) {
    std::unique_lock lock(mutex_);
    ended_.wait_for(lock, time, [&] {
      return std::ranges::any_of(hands_, [](const Hand& hand) { return hand.row.has_value(); });
    });
  }

 private:
  struct Hand {
    std::unique_ptr<Device> device;
    std::atomic<double> done = 0;
    std::optional<MemberRow> row{};  ///< Set as its thread ends.
    std::jthread thread{};
  };

  void work(Hand& hand, std::size_t member) {
    const Aside aside(fmt::format("member {}", member));
    MemberRow row{member, MemberStatus::failed};
    const auto attempt = [&] {
      RunOptions options = options_;
      if (options.max_wall) *options.max_wall -= since_start_.seconds();
      // This also makes the card the thread's own.
      hand.device->finish(StreamRole::main);
      hand.device->forget_peak();
      row =
          Member(sweep_, member, options).run(*hand.device, [&](double done) { hand.done = done; });
    };
    if (const auto failure = failure_of(attempt, "the host is out of memory")) {
      row.error = failure->what();
      row.machine_failed = failure->code() == ExitCode::machine;
    }
    if (!row.error.empty()) warn(row.error);
    const std::scoped_lock lock(mutex_);
    hand.row = std::move(row);
    ended_.notify_one();
  }

  const Sweep& sweep_;
  RunOptions options_;
  const Stopwatch& since_start_;
  std::mutex mutex_;
  std::condition_variable ended_;
  std::vector<Hand> hands_;
};

}  // namespace saltation
