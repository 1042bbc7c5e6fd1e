#include "solvers/particles/feeds/demand.hpp"

#include <gtest/gtest.h>

namespace saltation::dem {
namespace {

OverTime<double> steady(double rate) {
  OverTime<double> table;
  table.add(0, rate);
  return table;
}

TEST(Demand, KeepsWhatWasDueWhenItsRateIsSet) {
  const OverTime<double> two = steady(2);
  Demand demand(two, 1, 10);
  demand.set_rate(5, 3);
  demand.set_rate(0, 4);
  demand.set_rate(1, 6);
  EXPECT_EQ(demand.by(20), 2 * 2 + 5 + 4);
}

TEST(Demand, KeepsARateThatWasSetUntilTheCaseChangesItsOwn) {
  const OverTime<double> two = steady(2), three = steady(3);
  Demand first(two), same(two), changed(three);
  first.set_rate(5, 1);
  ASSERT_TRUE(same.restore(first.saved(2), 2) && changed.restore(first.saved(2), 2));
  EXPECT_EQ(same.by(4), 2 + 5 * 3);
  EXPECT_EQ(changed.by(4), 2 + 5 + 3 * 2);
}

TEST(Demand, DoesNotMakeUpForAPause) {
  const OverTime<double> two = steady(2);
  Demand again(two, 0, 10), same(two, 0, 1);
  const Demand::Saved saved = same.saved(4);
  ASSERT_TRUE(again.restore(saved, 4) && same.restore(saved, 4));
  EXPECT_EQ(again.by(5), 2 + 2);
  EXPECT_TRUE(same.is_as_written());
}

}  // namespace
}  // namespace saltation::dem
