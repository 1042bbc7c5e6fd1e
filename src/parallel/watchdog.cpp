#include "parallel/watchdog.hpp"

#include <fmt/core.h>

#include <exception>
#include <iostream>

#include "base/error.hpp"

namespace saltation {
namespace {

constexpr std::chrono::duration<double> tick{0.2};

/// A device may be kept waiting by a peer that is slow for a good reason, such as its disk.
constexpr double deadlines_for_device = 15;

}  // namespace

Watchdog::Watchdog(const Ranks& ranks, const Transport* transport, double deadline_seconds)
    : ranks_(ranks.comm()), transport_(transport), deadline_(std::max(deadline_seconds, 1.0)) {
  if (ranks.size() > 1 && MpiSession::threads_allowed())
    thread_ = std::thread(&Watchdog::watch, this);
}

Watchdog::~Watchdog() {
  if (!thread_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    state_ = std::uncaught_exceptions() == 0 ? State::finishing : State::failing;
  }
  changed_.notify_one();
  thread_.join();
}

void Watchdog::watch() {
  try {
    std::unique_lock lock(mutex_);
    while (!changed_.wait_for(lock, tick, [&] { return state_ != State::watching; })) {
      send(alive);
      listen();
      check();
    }
    send(leaving);
    // A rank that is failing may be alone in that, and must not wait.
    for (int naps = 1; state_ == State::finishing && !previous_left_; ++naps) {
      std::this_thread::sleep_for(tick / 100);
      listen();
      if (naps % 100 == 0) check();
    }
  } catch (const Error& error) {
    std::cerr << error.what() << '\n';
    MPI_Abort(MPI_COMM_WORLD, static_cast<int>(error.code()));
  }
}

void Watchdog::send(Pulse pulse) const {
  MPI_Request request = MPI_REQUEST_NULL;
  check_mpi(MPI_Isend(nullptr, 0, MPI_BYTE, (ranks_.rank() + 1) % ranks_.size(), pulse,
                      ranks_.comm(), &request));
  check_mpi(MPI_Request_free(&request));
}

void Watchdog::listen() {
  for (;;) {
    int arrived = 0;
    MPI_Status status;
    check_mpi(MPI_Iprobe(previous(), MPI_ANY_TAG, ranks_.comm(), &arrived, &status));
    if (arrived == 0) return;
    check_mpi(MPI_Recv(nullptr, 0, MPI_BYTE, previous(), status.MPI_TAG, ranks_.comm(), &status));
    silent_ = 0;
    previous_left_ = status.MPI_TAG == leaving;
  }
}

void Watchdog::check() {
  const auto fail = [](const std::string& cause) {
    throw Error(ExitCode::machine,
                cause + "; ending the run. --resume goes on from its last checkpoint");
  };
  if (!previous_left_ && ++silent_ * tick.count() > deadline_) {
    fail(fmt::format(
        "rank {} has not answered for {:g} s (execution.deadline): it is frozen or dead",
        previous(), deadline_));
  }
  if (transport_ == nullptr || !transport_->queues()) return;
  if (const std::string trouble = transport_->trouble(); !trouble.empty()) fail(trouble);
  int waited = waited_;
  if (waited > 0) waited_.compare_exchange_strong(waited, waited + 1);
  // Later ranks hold back a little, so that one speaks for all.
  if (waited * tick.count() > deadlines_for_device * deadline_ + (ranks_.is_first() ? 0 : 5)) {
    fail(
        fmt::format("the GPU of rank {} has waited {:g} s for an exchange or a kernel ({:g} times "
                    "execution.deadline)",
                    ranks_.rank(), deadlines_for_device * deadline_, deadlines_for_device));
  }
}

}  // namespace saltation
