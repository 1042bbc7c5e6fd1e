#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include "case/probes.hpp"

namespace saltation {

inline constexpr Step never = std::numeric_limits<Step>::max();

/// The steps at which something is written: those nearest to the multiples of `interval`.
struct Cadence {
  double interval = 0;  ///< In steps, at least 1; or 0 for `none`.
  Step from = 0, until = never;

  /// Includes the first and the last step between `from` and min(`until`, `last`).
  [[nodiscard]] bool due(Step step, Step last) const { return next(step - 1, last) == step; }
  /// The first due step after `step`, or `never`.
  [[nodiscard]] Step next(Step step, Step last) const {
    const Step end = std::min(until, last);
    if (interval <= 0 || step >= end || from > end) return never;
    if (step < from) return from;
    const auto now = static_cast<double>(step);
    double multiple = std::floor(now / interval);
    while (std::round(multiple * interval) <= now) ++multiple;
    // A time within the run's last step is that of its end, which would else come twice.
    const double exact = multiple * interval;
    const bool ends = exact > static_cast<double>(last) - (1 - 1e-6);
    return ends || exact >= static_cast<double>(end) ? end : static_cast<Step>(std::round(exact));
  }
};

struct Checkpoints {
  bool enabled;
  Cadence cadence;
  double wall_seconds;  ///< 0 where the cadence rules.
  int keep;
};

/// The grid onto which grains are averaged.
struct Averages {
  Sampling grid;
  std::optional<int> group;
};

struct Output {
  Cadence snapshots, series;
  std::vector<std::string> fields;  ///< The arrays of a snapshot, by name.
  Checkpoints checkpoints;
  std::optional<Averages> averages;
  bool contacts = false;  ///< Whether a snapshot has the contact network.
};

}  // namespace saltation
