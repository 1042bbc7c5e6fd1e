#pragma once

#include <cmath>
#include <optional>
#include <utility>

#include "device/launch_record.hpp"

namespace saltation {

/// The weighted sum and the extremes of some values. NaN, which was not measured, is left out.
struct Statistic {
  double weight = 0, sum = 0, least = unmeasured, greatest = unmeasured;

  void add(double value, double count = 1) {
    if (!std::isnan(value)) add({count, count * value, value, value});
  }
  void add(const Statistic& other, double share = 1) {
    if (other.weight == 0) return;
    weight += share * other.weight;
    sum += share * other.sum;
    least = std::fmin(least, other.least);
    greatest = std::fmax(greatest, other.greatest);
  }
  [[nodiscard]] double mean() const { return weight > 0 ? sum / weight : unmeasured; }
};

/// What is left of one rank's launches of a kernel when they are folded.
struct LaunchSums {
  std::string kernel;
  Step first_step = INT64_MAX, end_step = 0;
  int ranks = 0;      ///< That the run had.
  LaunchShape shape;  ///< It drifts with the particle count; this is the longest record's.
  double longest_record = -1;
  /// Of an exchange: its time beyond that of the quickest rank in each step.
  double waiting_nanoseconds = 0;

  /// Each launch has a weight of one.
  Statistic nanoseconds, gap_nanoseconds, hidden_nanoseconds, items, bytes, flops;
  Statistic occupancy, waves, tail_fill;

  /// Each sampled launch weighs as much as it lasts.
  std::int64_t samples = 0;
  Statistic achieved_occupancy, tail_loss, sm_balance;
  std::array<Statistic, LaunchSample::slices> resident;

  void add(const LaunchSums& other, double share = 1);
};

inline constexpr auto launch_statistics =
    std::to_array<std::pair<const char*, Statistic LaunchSums::*>>(
        {{"nanoseconds", &LaunchSums::nanoseconds},
         {"gap_nanoseconds", &LaunchSums::gap_nanoseconds},
         {"hidden_nanoseconds", &LaunchSums::hidden_nanoseconds},
         {"items", &LaunchSums::items},
         {"bytes", &LaunchSums::bytes},
         {"flops", &LaunchSums::flops},
         {"occupancy", &LaunchSums::occupancy},
         {"waves", &LaunchSums::waves},
         {"tail_fill", &LaunchSums::tail_fill},
         {"achieved_occupancy", &LaunchSums::achieved_occupancy},
         {"tail_loss", &LaunchSums::tail_loss},
         {"sm_balance", &LaunchSums::sm_balance}});

/// Of the record's launches in the steps [first, end), if it has any.
std::optional<LaunchSums> sums_of(const LaunchRecord& record, Step first, Step end, int ranks);

/// The nanoseconds between two ticks of a card's clock: 32 on an H100, and about 1,000 before it.
/// They divide every time in the records' samples, and the tick that was `known`. 0 if neither
/// says.
std::uint64_t clock_tick(const std::vector<LaunchRecord>& records, std::uint64_t known);

/// Leaves only its times to a sample whose slices are shorter than a tick.
void drop_figures_finer_than(std::uint64_t tick, std::vector<LaunchRecord>& records);

}  // namespace saltation
