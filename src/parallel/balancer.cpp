#include "parallel/balancer.hpp"

#include <algorithm>

namespace saltation {
namespace {

constexpr double tolerated = 1.05;
/// More than chance can make of the samples, so that the same work is never cut twice.
constexpr double least_gain = 1.03;
constexpr double most_patience = 64;

double imbalance_of(const std::vector<Lot>& own, int boxes, const Ranks& ranks) {
  std::int64_t all = 0;
  for (const Lot& lot : own) all += lot.work;
  const std::int64_t most = ranks.max(std::ranges::max(own, {}, &Lot::work).work);
  return static_cast<double>(most * boxes) /
         static_cast<double>(std::max<std::int64_t>(ranks.sum(all), 1));
}

}  // namespace

std::optional<std::vector<Extent>> Balancer::review(double imbalance, Step steps,
                                                    const Sampler& sample, const Ranks& ranks) {
  if (has_cut_) {
    if (imbalance <= tolerated) return std::nullopt;
    lost_ += (imbalance - 1) * static_cast<double>(steps);
    if (lost_ < patience_ * price_) return std::nullopt;
  }
  lost_ = 0;
  const std::vector<Lot> lots = bisect(whole_, sample(), boxes_, ranks);
  // Some work cannot be shared evenly, such as a few grains or the layers of a lattice.
  if (std::exchange(has_cut_, true) && imbalance < least_gain * imbalance_of(lots, boxes_, ranks)) {
    patience_ = std::min(2 * patience_, most_patience);
    return std::nullopt;
  }
  patience_ = 1;
  return boxes_of(lots, ranks);
}

}  // namespace saltation
