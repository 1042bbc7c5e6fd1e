#pragma once

#include <algorithm>
#include <optional>

#include "base/vector_of.hpp"
#include "parallel/split.hpp"

namespace saltation {

/// Splits a domain by its work, and again whenever that pays.
class Balancer {
 public:
  /// With so many, chance puts the fullest of a thousand boxes about 1.4% over the mean.
  static constexpr double samples_for_a_box = 65536;

  /// Gives this rank's samples. Collective.
  using Sampler = std::function<std::vector<WorkSample>()>;

  /// A search for new boxes takes about as long as `price` steps.
  Balancer(const Extent& whole, int boxes, double price)
      : whole_(whole), boxes_(boxes), price_(price) {}

  /// For `steps` steps the fullest box has had `imbalance` times the mean work. Returns better
  /// boxes if it is time for them, which it is at the first call. Collective.
  std::optional<std::vector<Extent>> review(double imbalance, Step steps, const Sampler& sample,
                                            const Ranks& ranks) {
    if (has_cut_) {
      if (imbalance <= tolerated) return std::nullopt;
      lost_ += (imbalance - 1) * static_cast<double>(steps);
      if (lost_ < patience_ * price_) return std::nullopt;
    }
    lost_ = 0;
    const std::vector<Lot> lots = bisect(whole_, sample(), boxes_, ranks);
    // Some work cannot be shared evenly, such as a few grains or the layers of a lattice.
    if (std::exchange(has_cut_, true) &&
        imbalance < least_gain * imbalance_of(lots, boxes_, ranks)) {
      patience_ = std::min(2 * patience_, most_patience);
      return std::nullopt;
    }
    patience_ = 1;
    return boxes_of(lots, ranks);
  }

 private:
  static constexpr double tolerated = 1.05;
  /// More than chance can make of the samples, so that the same work is never cut twice.
  static constexpr double least_gain = 1.03;
  static constexpr double most_patience = 64;

  static double imbalance_of(const std::vector<Lot>& own, int boxes, const Ranks& ranks) {
    const std::int64_t all = sum_over(own, &Lot::work);
    const std::int64_t most = ranks.max(std::ranges::max(own, {}, &Lot::work).work);
    return static_cast<double>(most * boxes) /
           static_cast<double>(std::max<std::int64_t>(ranks.sum(all), 1));
  }

  Extent whole_;
  int boxes_;
  double price_;
  bool has_cut_ = false;
  double lost_ = 0;      ///< Steps, since the last search.
  double patience_ = 1;  ///< Grows while searches find nothing better.
};

}  // namespace saltation
