#include <gtest/gtest.h>

#include <algorithm>

#include "kernels/core/random.hpp"
#include "parallel/split.hpp"
#include "parallel/totals.hpp"

namespace saltation {
namespace {

const Extent whole{{}, {1000000, 2000000, 500000}};

TEST(Split, EveryPointHasOneOwnerAndEveryRankItsShare) {
  Random random(7, Purpose::sample, 0);
  for (const int ranks : {1, 2, 3, 7, 12, 64}) {
    std::vector<WorkSample> heap(20000);
    for (WorkSample& sample : heap) {
      const Vec3d unit{random.uniform(), random.uniform(), random.uniform()};
      sample = {nearest(1e5 * unit.z * unit), unit.z < 0.5 ? 8 : 2};
    }
    const std::vector<Extent> boxes = split_by_work(whole, heap, ranks);
    std::vector<std::int64_t> work(ranks);
    for (const WorkSample& sample : heap) {
      for (const Vec3l point : {sample.position, 4 * sample.position}) {
        ASSERT_EQ(
            std::ranges::count_if(boxes, [&](const Extent& box) { return box.contains(point); }),
            1);
      }
      for (int rank = 0; rank < ranks; ++rank) {
        if (boxes[rank].contains(sample.position)) work[rank] += sample.work;
      }
    }
    EXPECT_LT(std::ranges::max(work), 1.1 * static_cast<double>(std::ranges::min(work))) << ranks;
  }
}

TEST(Split, FewerSamplesThanRanksStillCoverTheDomain) {
  for (const std::size_t count : {0, 1, 3}) {
    double volume = 0;
    for (const Extent& box :
         split_by_work(whole, std::vector<WorkSample>(count, {{5, 5, 5}, 1}), 8)) {
      const Vec3d side = (box.max - box.min).as<double>();
      EXPECT_GE(std::min({side.x, side.y, side.z}), 0);
      volume += side.x * side.y * side.z;
    }
    EXPECT_DOUBLE_EQ(volume, 1e18);
  }
}

TEST(Totals, LoseNothingOverTheWholeRangeOfFloats) {
  const MpiSession session;
  const Ranks ranks;
  const auto cpu = open_cpu(1);
  Totals totals(*cpu, 2);
  Random random(8, Purpose::sample, 0);
  std::vector<float> values(10000);
  for (float& value : values) value = static_cast<float>(std::exp2(270 * random.uniform() - 145));
  for (Index k = 0; k < values.size(); ++k) totals.tally().add(0, k, values[k]);
  totals.tally().add(0, 0, -0x1.8p-140F);
  totals.expect(std::int64_t{1} << 40);
  for (Index k = 0; k < values.size(); ++k) totals.tally().add(0, 7 * k, -values[k]);
  totals.tally().add(1, 0, 1 + 0x1p-40);
  EXPECT_EQ(totals.values(ranks), (std::vector{-0x1.8p-140, 1 + 0x1p-40}));
}

}  // namespace
}  // namespace saltation
