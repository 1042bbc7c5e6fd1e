#pragma once

#include <chrono>
#include <cstdint>
#include <iosfwd>
#include <string>

#include "kernels/core/portable.hpp"

namespace saltation {

/// Tells the user how far a run is: one rewritten line on a terminal, a plain line now and then
/// elsewhere, and nothing unless verbosity() is `everything`.
class Progress {
 public:
  using Clock = std::chrono::steady_clock;
  /// What a step works on, over all ranks.
  struct Load {
    std::int64_t particles = 0, cells = 0;
    std::string_view words{};  ///< If there are any, they stand for the time and the speed.
  };

  /// Writes to standard output. The clock starts here.
  Progress(Step first_step, Step last_step, double time_step);
  Progress(Step first_step, Step last_step, double time_step, std::ostream& out, bool terminal,
           Clock::time_point start);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  /// Cheap enough for every batch.
  void update(Step step, Load load, Clock::time_point now = Clock::now());

  /// Takes the line off a terminal, so that something else can be printed.
  void clear();

 private:
  struct Mark {
    Step step;
    Clock::time_point moment;
  };

  [[nodiscard]] Clock::duration interval() const;
  [[nodiscard]] std::string line(Step step, Load load) const;

  Step last_step_;
  double time_step_;
  std::ostream& out_;
  bool terminal_;
  Clock::time_point start_;
  Mark shown_;
  double steps_per_second_ = 0;
  bool line_open_ = false;
};

}  // namespace saltation
