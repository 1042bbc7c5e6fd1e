#include "output/report/card_health.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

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

}  // namespace saltation::analysis
