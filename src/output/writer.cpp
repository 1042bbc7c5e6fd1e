#include "output/writer.hpp"

#include <utility>

#include "base/log.hpp"
#include "base/stopwatch.hpp"

namespace saltation {

Writer::Writer(const Ranks& ranks, bool background) : ranks_(ranks.comm()) {
  if (background) {
    thread_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
  } else {
    warn("this MPI lacks MPI_THREAD_MULTIPLE, so stepping pauses while results are written");
  }
}

Writer::Ticket Writer::submit(Job job) {
  wait(submitted_ + 1 - queue_length);
  if (thread_.joinable()) {
    const std::lock_guard lock(mutex_);
    queue_.push_back(std::move(job));
    changed_.notify_all();
    return ++submitted_;
  }
  const Stopwatch waiting;
  run(job);
  waited_seconds_ += waiting.seconds();
  wait(++submitted_);
  return submitted_;
}

void Writer::wait(Ticket ticket) {
  const Stopwatch waiting;
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return finished_ >= ticket; });
  waited_seconds_ += waiting.seconds();
  if (failure_ && failed_ <= ticket) std::rethrow_exception(failure_);
}

void Writer::drain() noexcept {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return finished_ == submitted_; });
}

void Writer::serve(const std::stop_token& stop) {
  while (true) {
    std::unique_lock lock(mutex_);
    if (!changed_.wait(lock, stop, [&] { return !queue_.empty(); })) return;
    const Job job = std::move(queue_.front());
    queue_.pop_front();
    lock.unlock();
    run(job);
  }
}

void Writer::run(const Job& job) {
  std::exception_ptr failure;
  try {
    if (!failure_) together(ranks_, [&] { job(ranks_); });
  } catch (...) {
    failure = std::current_exception();
  }
  const std::lock_guard lock(mutex_);
  ++finished_;
  if (failure) {
    failure_ = failure;
    failed_ = finished_;
  }
  changed_.notify_all();
}

}  // namespace saltation
