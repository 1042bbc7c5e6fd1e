#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "kernels/core/lanes.hpp"
#include "kernels/core/long_sum.hpp"
#include "kernels/core/random.hpp"
#include "kernels/core/region.hpp"

namespace saltation {
namespace {

TEST(Elementary, ReciprocalAndRootAreWithinTwoUlps) {
  Random random(1, Purpose::sample, 0);
  for (int trial = 0; trial < 200000; ++trial) {
    const auto x = static_cast<float>(std::exp2(160 * random.uniform() - 80));
    ASSERT_NEAR(double{reciprocal(x)} * x, 1, 0x1p-22) << x;
    ASSERT_NEAR(inverse_root(x) * std::sqrt(double{x}), 1, 0x1p-22) << x;
    ASSERT_NEAR(double{rough_reciprocal(x)} * x, 0.99, 0.01 + 0x1p-22) << x;
  }
}

TEST(LongSum, KeepsWhatCancellingTermsLeaveWhetherOrNotItIsCarried) {
  for (const float rest : {0.0F, 0x1.234p-120F, -0x1.234p-120F, -7.5F}) {
    std::vector<std::int64_t> digits(LongSum::length);
    const LongSum sum{digits.data()};
    for (const float term : {0x1p100F, rest, -0x1p99F, 3.0F, -0x1p99F, -3.0F}) sum.add(term);
    EXPECT_EQ(sum.value(), rest);
    sum.carry();
    EXPECT_EQ(sum.value(), rest);
  }
}

TEST(Elementary, TranscendentalsAgreeWithTheLibrary) {
  Random random(2, Purpose::sample, 0);
  for (int trial = 0; trial < 20000; ++trial) {
    const double x = 40 * random.uniform() - 20;
    ASSERT_NEAR(sine_cosine(x).sine, std::sin(x), 1e-14);
    ASSERT_NEAR(sine_cosine(x).cosine, std::cos(x), 1e-14);
    ASSERT_NEAR(exponential(x) / std::exp(x), 1, 1e-14);
    ASSERT_NEAR(logarithm(std::exp(x)), x, 1e-14);
  }
}

TEST(Lanes, GatherAndSumAsPlainCodeDoes) {
  struct Record {
    Vec3f value;
    float unused;
  };
  Random random(3, Purpose::sample, 0);
  std::array<Record, 64> records{};
  for (Record& record : records) {
    record.value = (std::exp2(60 * random.uniform() - 4) * random.in_cube()).as<float>();
  }
  records[0].value = {0.5F, -1.5F, 2.5F};
  LaneSums sums{};
  PerLane<Vec3l> expected{};
  for (Index round = 0; round < 8; ++round) {
    PerLane<Index> indices{};
    for (Index lane = 0; lane < lane_count; ++lane) indices[lane] = (round * 8 + lane) * 11 % 64;
    Lanes<Record> gathered{};
    gathered.gather(records.data(), indices);
    Lanes<Vec3f> values{};
    for (Index lane = 0; lane < lane_count; ++lane) {
      values.set(lane, gathered[lane].value);
      expected[lane] += nearest(records[indices[lane]].value);
    }
    sums.add(values);
  }
  for (Index lane = 0; lane < lane_count; ++lane) EXPECT_TRUE(sums[lane] == expected[lane]);
}

TEST(Volume, ABallHoldsOnlyWhatIsWithinItsRadius) {
  const Volume ball{Volume::Kind::ball, {1, 2, 3}, {2, 2, 2}};
  EXPECT_TRUE(ball.contains({2.1, 3.1, 4.1}));
  EXPECT_FALSE(ball.contains({2.2, 3.2, 4.2}));
  EXPECT_NEAR(length(ball.confine({9, 9, 9}, 0.5) - ball.center), 1.5, 1e-12);
}

}  // namespace
}  // namespace saltation
