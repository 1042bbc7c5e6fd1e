#include "output/report/verdict.hpp"

#include <cmath>

namespace saltation::analysis {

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
