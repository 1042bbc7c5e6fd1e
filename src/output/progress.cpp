#include "output/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <iostream>

#include "base/log.hpp"

namespace saltation {
namespace {

using namespace std::chrono_literals;

constexpr auto erase_line = "\r\033[K";
/// The speed shown forgets the past over this many seconds, as the load of a run drifts.
constexpr double speed_memory = 10;

std::string in_words(double seconds) {
  const auto whole = std::llround(std::min(seconds, 1e12));
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  if (whole < 86400) return fmt::format("{} h {} min", whole / 3600, whole % 3600 / 60);
  return fmt::format("{} d {} h", whole / 86400, whole % 86400 / 3600);
}

double in_seconds(Progress::Clock::duration span) {
  return std::chrono::duration<double>(span).count();
}

/// mpirun gives each rank a terminal of its own, whatever mpirun's output is.
bool on_terminal() {
  if (isatty(STDOUT_FILENO) == 0) return false;
  if (std::getenv("OMPI_COMM_WORLD_SIZE") == nullptr) return true;
  std::error_code unreadable;
  const std::string target =
      std::filesystem::read_symlink(fmt::format("/proc/{}/fd/1", getppid()), unreadable);
  return target.starts_with("/dev/pts/") || target.starts_with("/dev/tty");
}

}  // namespace

Progress::Progress(Step first_step, Step last_step, double time_step)
    : Progress(first_step, last_step, time_step, std::cout, on_terminal(), Clock::now()) {}

Progress::Progress(Step first_step, Step last_step, double time_step, std::ostream& out,
                   bool terminal, Clock::time_point start)
    : last_step_(last_step),
      time_step_(time_step),
      out_(out),
      terminal_(terminal),
      start_(start),
      shown_{first_step, start} {}

Progress::~Progress() { clear(); }

void Progress::update(Step step, Load load, Clock::time_point now) {
  if (verbosity() != Verbosity::everything) return;
  if (step <= shown_.step || now - shown_.moment < interval()) return;

  const double seconds = in_seconds(now - shown_.moment);
  const double latest = static_cast<double>(step - shown_.step) / seconds;
  const double weight = std::min(1.0, seconds / std::min(speed_memory, in_seconds(now - start_)));
  steps_per_second_ = std::lerp(steps_per_second_, latest, weight);
  shown_ = {step, now};

  out_ << (terminal_ ? erase_line : "") << line(step, load) << (terminal_ ? "" : "\n")
       << std::flush;
  line_open_ = terminal_;
}

void Progress::clear() {
  if (line_open_) out_ << erase_line << std::flush;
  line_open_ = false;
}

Progress::Clock::duration Progress::interval() const {
  if (terminal_) return 200ms;
  // Early lines come soon, and the log of a week still stays short.
  return std::clamp<Clock::duration>((shown_.moment - start_) / 10, 5s, 10min);
}

std::string Progress::line(Step step, Load load) const {
  const auto done = static_cast<double>(step);
  const auto all = static_cast<double>(std::max(step, last_step_));
  const bool grid = load.cells > 0;
  const std::string state =
      !load.words.empty()
          ? std::string(load.words)
          : fmt::format("{:.4g} of {:.4g} s  {:.3g} {}/s", done * time_step_, all * time_step_,
                        steps_per_second_ * static_cast<double>(grid ? load.cells : load.particles),
                        grid ? "cell updates" : "particle-steps");
  return fmt::format("{:3.0f}%  {}  {} left", std::floor(100 * done / all), state,
                     in_words((all - done) / steps_per_second_));
}

}  // namespace saltation
