#include "output/results/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/vector_of.hpp"

namespace saltation {
namespace {

using Points = std::span<const SeriesPoint>;

/// Few enough that each outlasts the memory of the rows, and enough to tell their scatter.
constexpr std::size_t most_batches = 10, fewest_batches = 3;
/// Ten independent normal values have a lower von Neumann ratio once in a hundred times.
constexpr double least_steady_ratio = 0.75;

/// A least-squares line, by Welford's updates, which lose nothing to a large mean.
struct FittedLine {
  double mean = 0, slope = 0;

  explicit FittedLine(Points points) {
    double count = 0, mean_time = 0, spread = 0, covariance = 0;
    for (const auto [time, value] : points) {
      const double ahead = time - mean_time;
      ++count;
      mean_time += ahead / count;
      mean += (value - mean) / count;
      spread += ahead * (time - mean_time);
      covariance += ahead * (value - mean);
    }
    slope = covariance / spread;
  }
};

/// The method of batch means. The variance of a mean falls as one over the span, and so does that
/// of the slope of a running total, whose batches share their ends.
Estimate from_batches(Points points, double FittedLine::*figure) {
  Estimate estimate{.value = FittedLine(points).*figure};
  const std::size_t shared = figure == &FittedLine::slope ? 1 : 0;
  const std::size_t size = points.size() - shared;
  const std::size_t count = std::min(size, most_batches);
  if (count < fewest_batches) return estimate;
  std::vector<double> batches(count);
  for (std::size_t k = 0; k < count; ++k) {
    const std::size_t first = k * size / count, end = (k + 1) * size / count + shared;
    batches[k] = FittedLine(points.subspan(first, end - first)).*figure;
  }
  const double mean = sum_over(batches, std::identity{}) / static_cast<double>(count);
  double squares = 0, jumps = 0;
  for (std::size_t k = 0; k < count; ++k) {
    squares += (batches[k] - mean) * (batches[k] - mean);
    if (k > 0) jumps += (batches[k] - batches[k - 1]) * (batches[k] - batches[k - 1]);
  }
  estimate.uncertainty = std::sqrt(squares / static_cast<double>(count * (count - 1)));
  estimate.drifts = count == most_batches && jumps < least_steady_ratio * squares &&
                    estimate.uncertainty > 1e-3 * std::abs(estimate.value);
  return estimate;
}

/// One row, with the scatter of those near it about the lines through their two neighbours.
Estimate from_one_row(Points points, Points::iterator row) {
  const std::ptrdiff_t place = row - points.begin(), size = std::ssize(points);
  const std::ptrdiff_t reach = std::max<std::ptrdiff_t>(5, size / 10);
  double squares = 0, count = 0;
  for (auto k = std::max<std::ptrdiff_t>(1, place - reach); k <= place + reach && k + 1 < size;
       ++k) {
    const SeriesPoint before = points[k - 1], own = points[k], after = points[k + 1];
    const double share = (own.time - before.time) / (after.time - before.time);
    const double miss = own.value - std::lerp(before.value, after.value, share);
    squares += miss * miss / (1 + share * share + (1 - share) * (1 - share));
    ++count;
  }
  return {row->value, std::sqrt(squares / count)};
}

}  // namespace

Estimate estimate_of(Measure::Take take, Points points) {
  if (points.empty()) return {};
  switch (take) {
    case Measure::Take::mean:
      return from_batches(points, &FittedLine::mean);
    case Measure::Take::slope:
      return from_batches(points, &FittedLine::slope);
    case Measure::Take::max:
      return from_one_row(points, std::ranges::max_element(points, {}, &SeriesPoint::value));
    case Measure::Take::min:
      return from_one_row(points, std::ranges::min_element(points, {}, &SeriesPoint::value));
    case Measure::Take::last:
      break;
  }
  return from_one_row(points, points.end() - 1);
}

}  // namespace saltation
