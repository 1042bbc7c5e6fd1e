#pragma once

#include "case/case.hpp"

namespace saltation::dem {

/// The steps at which a feed inserts. They follow from the physics of the case alone: not from
/// its end, its output or its rebuilds.
class Timetable {
 public:
  /// `longest_gap` is in steps, and is rounded down to a power of two.
  Timetable(Step from, Step until, double longest_gap);

  /// The first insertion after `step`, or `never`.
  [[nodiscard]] Step next(Step step) const;

 private:
  [[nodiscard]] Step gap_at(Step step) const;

  Step from_, until_, longest_gap_;
};

}  // namespace saltation::dem
