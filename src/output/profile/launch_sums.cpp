#include "output/profile/launch_sums.hpp"

#include <algorithm>
#include <numeric>
#include <span>

namespace saltation {
namespace {

Statistic statistic_of(std::span<const std::uint64_t> times) {
  const auto [least, greatest] = std::ranges::minmax(times);
  return {static_cast<double>(times.size()), std::accumulate(times.begin(), times.end(), 0.0),
          static_cast<double>(least), static_cast<double>(greatest)};
}

void add_sample(LaunchSums& sums, const LaunchSample& sample) {
  if (sample.sm_nanoseconds.empty()) return;
  const auto weight = static_cast<double>(sample.end - sample.start);
  ++sums.samples;
  sums.achieved_occupancy.add(sample.achieved_occupancy, weight);
  sums.tail_loss.add(sample.tail_loss, weight);
  sums.sm_balance.add(sample.sm_balance, weight);
  for (int k = 0; k < LaunchSample::slices; ++k) sums.resident[k].add(sample.resident[k], weight);
}

/// No card's is longer. A greater divisor is the chance of having few times.
constexpr std::uint64_t longest_tick = 1024;

}  // namespace

void LaunchSums::add(const LaunchSums& other, double share) {
  first_step = std::min(first_step, other.first_step);
  end_step = std::max(end_step, other.end_step);
  if (other.longest_record > longest_record) {
    longest_record = other.longest_record;
    shape = other.shape;
  }
  waiting_nanoseconds += share * other.waiting_nanoseconds;
  samples += std::llround(share * static_cast<double>(other.samples));
  for (const auto& [name, member] : launch_statistics) (this->*member).add(other.*member, share);
  for (int k = 0; k < LaunchSample::slices; ++k) resident[k].add(other.resident[k], share);
}

std::optional<LaunchSums> sums_of(const LaunchRecord& record, Step first, Step end, int ranks) {
  const Step steps = std::ssize(record.nanoseconds);
  first = std::max(first, record.first_step);
  end = std::min(end, record.first_step + steps);
  if (first >= end) return std::nullopt;

  LaunchSums sums{record.kernel, first, end, ranks, record.shape};
  sums.nanoseconds =
      statistic_of(std::span(record.nanoseconds).subspan(first - record.first_step, end - first));
  sums.longest_record = sums.nanoseconds.sum;
  const double launches = sums.nanoseconds.weight;
  const auto each = [&](std::int64_t total) {
    return total < 0 ? unmeasured : static_cast<double>(total) / static_cast<double>(steps);
  };
  sums.gap_nanoseconds.add(each(record.gap_nanoseconds), launches);
  sums.hidden_nanoseconds.add(each(record.hidden_nanoseconds), launches);
  sums.items.add(static_cast<double>(record.items), launches);
  sums.bytes.add(static_cast<double>(record.bytes), launches);
  sums.flops.add(static_cast<double>(record.flops), launches);
  if (record.shape.has_occupancy()) {
    sums.occupancy.add(record.shape.occupancy(), launches);
    sums.waves.add(record.shape.waves(), launches);
    sums.tail_fill.add(record.shape.tail_fill(), launches);
  }
  for (const LaunchSample& sample : record.samples) {
    if (sample.step >= first && sample.step < end) add_sample(sums, sample);
  }
  return sums;
}

std::uint64_t clock_tick(const std::vector<LaunchRecord>& records, std::uint64_t known) {
  std::uint64_t tick = known;
  for (const LaunchRecord& record : records) {
    for (const LaunchSample& sample : record.samples) {
      if (sample.end > sample.start) tick = std::gcd(tick, sample.end - sample.start);
      for (const std::uint64_t busy : sample.sm_nanoseconds) tick = std::gcd(tick, busy);
      for (const BlockSpan& block : sample.blocks)
        tick = std::gcd(tick, static_cast<std::uint64_t>(block.end - block.start));
    }
  }
  return tick <= longest_tick ? tick : 0;
}

void drop_figures_finer_than(std::uint64_t tick, std::vector<LaunchRecord>& records) {
  for (LaunchRecord& record : records) {
    for (LaunchSample& sample : record.samples) {
      if (sample.end - sample.start < LaunchSample::slices * tick)
        sample = {sample.step, sample.role, sample.start, sample.end};
    }
  }
}

}  // namespace saltation
