#pragma once

#include <optional>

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
                                            const Ranks& ranks);

 private:
  Extent whole_;
  int boxes_;
  double price_;
  bool has_cut_ = false;
  double lost_ = 0;      ///< Steps, since the last search.
  double patience_ = 1;  ///< Grows while searches find nothing better.
};

}  // namespace saltation
