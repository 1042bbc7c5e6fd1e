#pragma once

#include <filesystem>
#include <map>
#include <string_view>

#include "device/card_record.hpp"
#include "output/profile/launch_sums.hpp"

/// The analysis of a performance record. Times are in nanoseconds, and a figure that was not
/// measured is NaN.
namespace saltation::analysis {

inline double ratio(double part, double whole) { return whole > 0 ? part / whole : unmeasured; }
/// The mean over the greatest; NaN for fewer than two.
double balance(const std::vector<double>& loads);

struct KernelTotals {
  std::int64_t launches = 0;
  double nanoseconds = 0, bytes = 0, items = 0, flops = 0;
  Statistic gap, hidden;  ///< For each launch.
  std::vector<double> by_rank;

  /// By threads and registers. A kernel has one form as a launch and another as a phase of the
  /// cooperative kernel.
  std::map<std::pair<int, int>, LaunchSums> forms;

  /// The one that took longest.
  [[nodiscard]] const LaunchSums& form() const;
  [[nodiscard]] double mean_nanoseconds() const { return ratio(nanoseconds, launches); }
  [[nodiscard]] double bytes_per_second() const;
  [[nodiscard]] double flops_per_second() const;
};

/// The launches of the steps [first, end), summed over ranks.
struct Span {
  Step first = 0, end = 0;
  std::map<std::string, KernelTotals, std::less<>> kernels;

  void add(const LaunchRecord& record, std::size_t rank, std::size_t ranks);
  /// Takes the launches as spread evenly over their steps.
  void add(const LaunchSums& sums, std::size_t rank);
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
  std::uint64_t clock_tick = 0;   ///< Of the cards; 0 if it is not known.
  Step folded_end = 0;            ///< The steps before this one are folded.
};

RunTotals sum_up(const std::filesystem::path& output_folder);

enum class Bound { unknown, memory, arithmetic, latency, launches, exchange };

/// Empty for Bound::unknown.
std::string name_of(Bound bound);

/// What keeps a kernel from being faster. Unknown without ceilings, but for the exchange.
Bound verdict(std::string_view name, const KernelTotals& kernel, const Ceilings& ceilings);

/// A rank's card over the run, and beside the others.
struct CardHealth {
  double megahertz, top_megahertz, watts, celsius;  ///< Means.
  double throttled;                                 ///< The share of the readings that were.
  std::string reasons;                              ///< Such as "power+heat".
  bool shared;                                      ///< With another rank.
  /// The least of its ceilings and its clock, each over that of the median card.
  double pace;

  [[nodiscard]] bool slow() const { return !shared && pace < 0.9; }
};

std::vector<CardHealth> health_of(const std::vector<CardRecord>& cards);

}  // namespace saltation::analysis
