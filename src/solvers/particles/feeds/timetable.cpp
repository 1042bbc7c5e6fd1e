#include "solvers/particles/feeds/timetable.hpp"

#include <algorithm>
#include <bit>

namespace saltation::dem {
namespace {

/// A feed waits no longer than this part of its age, and so is never 1% behind.
constexpr Step insertions_in_an_age = 128;

Step power_of_two_within(Step steps) {
  return static_cast<Step>(std::bit_floor(static_cast<std::uint64_t>(std::max<Step>(steps, 1))));
}

}  // namespace

Timetable::Timetable(Step from, Step until, double longest_gap)
    : from_(from),
      until_(until),
      longest_gap_(power_of_two_within(static_cast<Step>(std::min(longest_gap, 4096.0)))) {}

Step Timetable::gap_at(Step step) const {
  return std::min(longest_gap_, power_of_two_within((step - from_) / insertions_in_an_age));
}

/// Insertions are multiples of their gaps, so that several feeds share them, and their rebuilds.
Step Timetable::next(Step step) const {
  if (step >= until_ || from_ >= until_) return never;
  step = std::max(step, from_);
  do {
    step += gap_at(step) - step % gap_at(step);
  } while (step % gap_at(step) != 0);
  return std::min(step, until_);
}

}  // namespace saltation::dem
