#include <algorithm>
#include <cmath>
#include <functional>

#include "base/text.hpp"
#include "output/report/sections.hpp"
#include "output/report/totals.hpp"

namespace saltation::analysis {
namespace {

/// NVML's bits, but for those that say that the card is idle or follows others.
constexpr std::array<std::pair<std::uint64_t, const char*>, 4> reasons{
    {{0x4 | 0x80, "power"}, {0x20 | 0x40, "heat"}, {0x8, "hardware"}, {0x2, "setting"}}};

CardHealth alone(const CardRecord& card) {
  const auto mean = [&](auto value) {
    Statistic all;
    for (const CardReading& reading : card.readings)
      all.add(std::invoke(value, reading), reading.count);
    return all.mean();
  };
  const auto share_with = [&](std::uint64_t bits) {
    return mean([&](const CardReading& reading) { return (reading.throttle_reasons & bits) != 0; });
  };
  CardHealth health{mean(&CardReading::sm_megahertz), mean(&CardReading::top_megahertz),
                    mean(&CardReading::watts), mean(&CardReading::celsius)};
  std::uint64_t all = 0;
  for (const auto& [bits, name] : reasons) {
    all |= bits;
    if (share_with(bits) > 0) health.reasons.append(health.reasons.empty() ? "" : "+").append(name);
  }
  health.throttled = share_with(all);
  health.pace = 1;
  return health;
}

/// Of two cards, the faster is the median.
template <class Speed>
void compare(std::vector<CardHealth>& healths, Speed speed) {
  std::vector<double> speeds;
  for (std::size_t rank = 0; rank < healths.size(); ++rank) {
    if (speed(rank) > 0) speeds.push_back(speed(rank));
  }
  if (speeds.empty()) return;
  std::ranges::sort(speeds);
  for (std::size_t rank = 0; rank < healths.size(); ++rank) {
    healths[rank].pace = std::fmin(healths[rank].pace, speed(rank) / speeds[speeds.size() / 2]);
  }
}

}  // namespace

std::vector<CardHealth> health_of(const std::vector<CardRecord>& cards) {
  std::vector<CardHealth> healths;
  for (const CardRecord& card : cards) {
    const auto same = [&](const CardRecord& other) {
      return other.host == card.host && other.bus_id == card.bus_id;
    };
    healths.push_back(alone(card));
    healths.back().shared = std::ranges::count_if(cards, same) > 1;
  }
  compare(healths, [&](std::size_t rank) { return cards[rank].ceilings.bytes_per_second; });
  compare(healths, [&](std::size_t rank) { return cards[rank].ceilings.flops_per_second; });
  compare(healths, [&](std::size_t rank) { return healths[rank].megahertz; });
  return healths;
}

void print_rank_table(const RunTotals& run, std::ostream& out) {
  if (run.ranks.size() < 2) return;
  const auto seconds = [](double nanoseconds) { return fmt::format("{:.4g}", nanoseconds / 1e9); };
  std::vector<Row> rows{{"rank", "compute s", "exchange s", "waiting s"}};
  for (std::size_t rank = 0; rank < run.ranks.size(); ++rank) {
    const auto [compute, exchange, waiting] = run.ranks[rank];
    rows.push_back({std::to_string(rank), seconds(compute), seconds(exchange), seconds(waiting)});
  }
  print_table(rows, out);
}

void print_card_table(const RunTotals& run, std::ostream& out) {
  std::vector<Row> rows{{"rank", "host", "copy GB/s", "FMA GFLOP/s", "launch us", "MHz", "W",
                         "degC", "throttled", ""}};
  const std::vector<CardHealth> healths = health_of(run.cards);
  for (std::size_t rank = 0; rank < run.cards.size(); ++rank) {
    const CardRecord& card = run.cards[rank];
    const CardHealth& health = healths[rank];
    rows.push_back(
        {std::to_string(rank), excerpt(card.host.substr(0, card.host.find('.')), 16),
         figure(card.ceilings.bytes_per_second / 1e9), figure(card.ceilings.flops_per_second / 1e9),
         figure(card.ceilings.launch_seconds * 1e6), figure(health.megahertz), figure(health.watts),
         figure(health.celsius),
         percent(health.throttled) + (health.reasons.empty() ? "" : " " + health.reasons),
         health.slow() ? "slow" : ""});
  }
  print_table(rows, out);
}

}  // namespace saltation::analysis
