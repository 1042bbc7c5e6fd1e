#pragma once

#include <filesystem>
#include <map>
#include <string_view>

#include "device/card_record.hpp"

/// The analysis of a performance record. Times are in nanoseconds, and a figure that was not
/// measured is NaN.
namespace saltation::analysis {

inline double ratio(double part, double whole) { return whole > 0 ? part / whole : unmeasured; }
/// The mean over the greatest; NaN for fewer than two.
double balance(const std::vector<double>& loads);

struct Mean {
  double sum = 0, weight = 0;

  void add(double value, double count = 1);
  [[nodiscard]] double value() const { return ratio(sum, weight); }
};

/// Means over sampled launches, weighted by their length.
struct SampleTotals {
  int count = 0;
  Mean achieved_occupancy, tail_loss, sm_balance;
  std::array<Mean, LaunchSample::slices> resident;
};

struct KernelTotals {
  std::int64_t launches = 0;
  double nanoseconds = 0, bytes = 0, items = 0, flops = 0;
  Mean gap, hidden;  ///< For each launch.
  std::vector<double> by_rank;

  /// A kernel has one form as a launch and another as a phase of the cooperative kernel.
  struct Form {
    double nanoseconds = 0, longest_record = -1;
    LaunchShape shape;  ///< It drifts with the particle count; this is the longest record's.
    SampleTotals samples;
  };
  std::map<std::pair<int, int>, Form> forms;  ///< By threads and registers.

  /// The one that took longest.
  [[nodiscard]] const Form& form() const;
  [[nodiscard]] double mean_nanoseconds() const { return ratio(nanoseconds, launches); }
  [[nodiscard]] double bytes_per_second() const;
  [[nodiscard]] double flops_per_second() const;
};

/// The launches of the steps [first, end), summed over ranks.
struct Span {
  Step first = 0, end = 0;
  std::map<std::string, KernelTotals, std::less<>> kernels;

  void add(const LaunchRecord& record, std::size_t rank, std::size_t ranks);
  /// In the kernels whose names start so.
  [[nodiscard]] double nanoseconds(std::string_view prefix = "") const;
  [[nodiscard]] double gap_nanoseconds() const;
  /// The share of the exchange's time in which kernels ran.
  [[nodiscard]] double exchange_hidden() const;
  /// Of the time outside the halo's tasks.
  [[nodiscard]] double rank_balance() const;
  /// The costliest first.
  [[nodiscard]] std::vector<std::string> by_cost() const;
};

struct RankTimes {
  double compute = 0, exchange = 0, waiting = 0;
};

struct RunTotals {
  Span whole;
  Span stepping;            ///< Without the first step, which includes the set-up.
  std::vector<Span> spans;  ///< Equal parts of that; none for a very short run.
  std::vector<RankTimes> ranks;
  std::vector<CardRecord> cards;  ///< By rank; none on the CPU.
  Ceilings ceilings;              ///< Of the mean card.
};

RunTotals sum_up(const std::filesystem::path& output_folder);

}  // namespace saltation::analysis
