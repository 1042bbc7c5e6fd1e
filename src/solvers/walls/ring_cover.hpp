#pragma once

#include <algorithm>

#include "kernels/core/clock.hpp"

namespace saltation {

/// The steps [first, end).
struct StepRange {
  Step first = 0, end = 0;
};

/// For which steps the host has filled a ring.
class RingCover {
 public:
  /// The steps to fill so that it holds [first, end). It goes on to `ahead` steps from the first,
  /// so that short batches share one copy.
  StepRange extend(Step first, Step end, Step ahead = 256) {
    if (first >= filled_.first && end <= filled_.end) return {};
    const Step from = first >= filled_.first ? std::max(first, filled_.end) : first;
    filled_ = {first, std::min(std::max(end, first + ahead), ring_end(first))};
    return {from, filled_.end};
  }
  void forget() { filled_ = {}; }

 private:
  StepRange filled_;
};

}  // namespace saltation
