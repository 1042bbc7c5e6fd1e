#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "kernels/core/vec.hpp"

namespace saltation {

/// A number or a vector over time: linear between its rows, and constant before and after them.
template <class Value>
class OverTime {
 public:
  /// Times must not fall. Two rows of one time make a jump.
  void add(double time, Value value) {
    rows_.push_back({time, value, rows_.empty() ? Value{} : sum_until(time, rows_.back(), value)});
    if constexpr (std::is_same_v<Value, double>) {
      greatest_ = std::max(greatest_, std::abs(value));
    } else {
      greatest_ = std::max(greatest_, length(value));
    }
  }

  /// From `start` on, it goes through the same `period` again and again. Its rows come
  /// `delay` later than they were added.
  void repeat(double start, double delay, double period) {
    for (Row& row : rows_) row.time += delay;
    start_ = start;
    period_ = period;
  }

  /// The greatest magnitude.
  [[nodiscard]] double greatest() const { return greatest_; }

  /// Whether a vector ever has a part along an axis.
  [[nodiscard]] bool has_part_along(int axis) const {
    return std::ranges::any_of(rows_, [axis](const Row& row) { return row.value[axis] != 0; });
  }

  [[nodiscard]] Value at(double time) const { return at_first(time - laps(time) * period_); }

  [[nodiscard]] Value integral(double from, double until) const {
    if (period_ == 0) return first_integral(from, until);
    return (laps(until) - laps(from)) * first_integral(start_, start_ + period_) +
           first_integral(from - laps(from) * period_, until - laps(until) * period_);
  }

 private:
  struct Row {
    double time;
    Value value;
    Value sum;  ///< The integral from the first row.
  };

  [[nodiscard]] double laps(double time) const {
    return period_ > 0 && time > start_ ? std::floor((time - start_) / period_) : 0;
  }

  [[nodiscard]] Value at_first(double time) const {
    if (rows_.empty()) return {};
    const Row* row = row_of(time);
    if (time <= row->time || row == &rows_.back()) return row->value;
    return row->value +
           (time - row->time) / (row[1].time - row->time) * (row[1].value - row->value);
  }

  [[nodiscard]] Value first_integral(double from, double until) const {
    if (rows_.size() < 2) return (until - from) * at_first(from);
    return sum_until(until, *row_of(until), at_first(until)) -
           sum_until(from, *row_of(from), at_first(from));
  }

  /// The last that is not later, or else the first.
  [[nodiscard]] const Row* row_of(double time) const {
    return &*std::prev(
        std::ranges::upper_bound(rows_.begin() + 1, rows_.end(), time, {}, &Row::time));
  }
  static Value sum_until(double time, const Row& row, Value value) {
    return row.sum + 0.5 * (time - row.time) * (row.value + value);
  }

  std::vector<Row> rows_;
  double greatest_ = 0;
  double start_ = 0, period_ = 0;
};

}  // namespace saltation
