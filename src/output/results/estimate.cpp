#include "output/results/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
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
  double mean_time = 0, mean = 0, slope = 0;

  explicit FittedLine(Points points) {
    double count = 0, spread = 0, covariance = 0;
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

/// What is left of the values when their line is taken away.
std::vector<double> residuals_of(Points points) {
  const FittedLine line(points);
  return vector_of(points, [&](SeriesPoint point) {
    return point.value - line.mean - line.slope * (point.time - line.mean_time);
  });
}

/// The standard deviation of the points about their least-squares parabola.
double scatter_of(Points points) {
  if (points.size() <= 3) return Estimate{}.uncertainty;
  const std::vector<double> misses = residuals_of(points);
  const std::vector<double> bend = residuals_of(vector_of(points, [&](SeriesPoint point) {
    const double since = point.time - points.front().time;
    return SeriesPoint{point.time, since * since};
  }));
  const auto dot = [](const std::vector<double>& a, const std::vector<double>& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
  };
  const double along = dot(misses, bend);
  const double squares = dot(misses, misses) - along * along / dot(bend, bend);
  return std::sqrt(std::max(squares, 0.0) / static_cast<double>(points.size() - 3));
}

/// Whether the points have come to rest at this value, as a total does when its flow has ended.
bool rests_at(Points points, double value) {
  const std::size_t count = std::max<std::size_t>(8, points.size() / 20);
  return count <= points.size() &&
         std::ranges::all_of(points.last(count), [&](SeriesPoint it) { return it.value == value; });
}

/// One row, with the scatter of those that lead up to it. The fall after a failure is no scatter.
Estimate from_one_row(Points points, Points::iterator row) {
  if (rests_at(points, row->value)) return {row->value, 0};
  const std::size_t count = std::min(points.size(), std::max<std::size_t>(8, points.size() / 5));
  const std::size_t end = std::max<std::size_t>(row - points.begin() + 1, count);
  return {row->value, scatter_of(points.subspan(end - count, count))};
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
