#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/vector_of.hpp"
#include "output/report/totals.hpp"

namespace saltation::analysis {

double balance(const std::vector<double>& loads) {
  if (loads.size() < 2) return unmeasured;
  return ratio(std::accumulate(loads.begin(), loads.end(), 0.0) / loads.size(),
               std::ranges::max(loads));
}

const LaunchSums& KernelTotals::form() const {
  const auto time = [](const auto& entry) { return entry.second.nanoseconds.sum; };
  return std::ranges::max_element(forms, {}, time)->second;
}

double KernelTotals::bytes_per_second() const {
  return bytes > 0 ? 1e9 * ratio(bytes, nanoseconds) : unmeasured;
}

double KernelTotals::flops_per_second() const {
  return flops > 0 ? 1e9 * ratio(flops, nanoseconds) : unmeasured;
}

void Span::add(const LaunchRecord& record, std::size_t rank, std::size_t ranks) {
  if (const auto sums = sums_of(record, first, end, static_cast<int>(ranks))) add(*sums, rank);
}

void Span::add(const LaunchSums& sums, std::size_t rank) {
  const Step common = std::min(end, sums.end_step) - std::max(first, sums.first_step);
  if (common <= 0) return;
  const double share = ratio(common, sums.end_step - sums.first_step);

  KernelTotals& kernel = kernels[sums.kernel];
  kernel.launches += std::llround(share * sums.nanoseconds.weight);
  kernel.nanoseconds += share * sums.nanoseconds.sum;
  kernel.bytes += share * sums.bytes.sum;
  kernel.items += share * sums.items.sum;
  kernel.flops += share * sums.flops.sum;
  kernel.gap.add(sums.gap_nanoseconds, share);
  kernel.hidden.add(sums.hidden_nanoseconds, share);
  kernel.by_rank.resize(std::max<std::size_t>(
      {kernel.by_rank.size(), static_cast<std::size_t>(sums.ranks), rank + 1}));
  kernel.by_rank[rank] += share * sums.nanoseconds.sum;
  kernel.forms[{sums.shape.threads, sums.shape.registers}].add(sums, share);
}

double Span::nanoseconds(std::string_view prefix) const {
  return sum_over(kernels, [&](const auto& entry) {
    return entry.first.starts_with(prefix) ? entry.second.nanoseconds : 0;
  });
}

double Span::gap_nanoseconds() const {
  Statistic all;
  for (const auto& [name, kernel] : kernels) all.add(kernel.gap);
  return all.weight > 0 ? all.sum : unmeasured;
}

double Span::exchange_hidden() const {
  const auto exchange = kernels.find(exchange_name);
  if (exchange == kernels.end()) return unmeasured;
  return ratio(exchange->second.hidden.mean(), exchange->second.mean_nanoseconds());
}

double Span::rank_balance() const {
  std::vector<double> loads;
  for (const auto& [name, kernel] : kernels) {
    if (name.starts_with("halo.")) continue;
    loads.resize(std::max(loads.size(), kernel.by_rank.size()));
    for (std::size_t rank = 0; rank < kernel.by_rank.size(); ++rank)
      loads[rank] += kernel.by_rank[rank];
  }
  return balance(loads);
}

std::vector<std::string> Span::by_cost() const {
  auto names = vector_of(kernels, [](const auto& entry) { return entry.first; });
  std::ranges::sort(names, {}, [&](const std::string& name) {
    return std::pair{-kernels.at(name).nanoseconds, std::string_view(name)};
  });
  return names;
}

std::string name_of(Bound bound) {
  constexpr std::array names{"", "memory", "arithmetic", "latency", "launches", "exchange"};
  return names.at(static_cast<std::size_t>(bound));
}

Bound verdict(std::string_view name, const KernelTotals& kernel, const Ceilings& ceilings) {
  if (name == exchange_name) return Bound::exchange;
  if (std::isnan(ceilings.bytes_per_second)) return Bound::unknown;
  const double memory = kernel.bytes_per_second() / ceilings.bytes_per_second;
  // The ceiling is for FMAs alone, and no real kernel is much over half FMAs.
  const double arithmetic = kernel.flops_per_second() / (0.65 * ceilings.flops_per_second);
  // What a short launch moves fits in the L2 cache, which is faster than the copy.
  const double near_ceiling = kernel.mean_nanoseconds() < 20'000 ? 0.85 : 0.6;
  if (arithmetic >= near_ceiling && !(memory > arithmetic)) return Bound::arithmetic;
  if (memory >= near_ceiling) return Bound::memory;
  const double launching =
      kernel.gap.weight > 0 ? kernel.gap.mean() : 1e9 * ceilings.launch_seconds;
  return 2 * launching >= kernel.mean_nanoseconds() ? Bound::launches : Bound::latency;
}

}  // namespace saltation::analysis
