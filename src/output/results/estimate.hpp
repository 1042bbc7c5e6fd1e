#pragma once

#include <limits>
#include <span>

#include "case/measure.hpp"

namespace saltation {

struct SeriesPoint {
  double time, value;
};

/// A figure and its standard uncertainty. Either is NaN if there are too few points for it.
struct Estimate {
  double value = std::numeric_limits<double>::quiet_NaN();
  double uncertainty = std::numeric_limits<double>::quiet_NaN();
  bool drifts = false;  ///< Whether the parts of the span follow a trend, and do not just scatter.
};

/// From finite points in the order of their times.
Estimate estimate_of(Measure::Take take, std::span<const SeriesPoint> points);

}  // namespace saltation
