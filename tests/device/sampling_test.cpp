#include <gtest/gtest.h>

#include <cmath>

#include "device/card_record.hpp"
#include "device/launcher.hpp"
#include "device/sampler.hpp"

namespace saltation {
namespace {

/// Two SMs of four warps, each with room for two blocks of two warps.
constexpr LaunchShape two_sms{
    .threads = 64, .blocks_per_sm = 2, .sms = 2, .max_threads_per_sm = 128};

/// The low word of the clock wraps round during these launches.
BlockStamp block(std::uint32_t sm, std::uint64_t start, std::uint64_t first_end,
                 std::uint64_t end) {
  constexpr std::uint64_t origin = (std::uint64_t{7} << 32) - 900;
  return {origin + start, origin + end, sm,
          static_cast<std::uint32_t>(2 * origin + first_end + end)};
}

LaunchSample figures_of(const std::vector<BlockStamp>& blocks, std::size_t keep = 0) {
  LaunchSample sample;
  add_block_figures(sample, blocks, two_sms, keep);
  return sample;
}

const std::vector<BlockStamp> a_wave_and_a_block{block(0, 0, 800, 800), block(1, 0, 800, 800),
                                                 block(0, 0, 800, 800), block(1, 0, 800, 800),
                                                 block(0, 800, 1600, 1600)};

TEST(BlockFigures, OneBlockPastAWaveLeavesThreeQuartersEmptyForHalfTheTime) {
  const LaunchSample sample = figures_of(a_wave_and_a_block);
  EXPECT_FLOAT_EQ(sample.tail_loss, 0.375);
  EXPECT_FLOAT_EQ(sample.sm_balance, 0.75);
  EXPECT_FLOAT_EQ(sample.achieved_occupancy, 5.0 / 6);
  EXPECT_EQ(sample.sm_nanoseconds, (std::vector<std::int64_t>{1600, 800}));
  for (int k = 0; k < LaunchSample::slices; ++k)
    EXPECT_FLOAT_EQ(sample.resident[k], k < 8 ? 1 : 0.25);
  EXPECT_TRUE(sample.blocks.empty());
}

TEST(BlockFigures, AWarpThatEndsEarlyLowersTheOccupancyAndAnIdleSmDoesNot) {
  const LaunchSample sample = figures_of({block(1, 0, 500, 1000)});
  EXPECT_FLOAT_EQ(sample.achieved_occupancy, 1.5 / 4);
  EXPECT_FLOAT_EQ(sample.sm_balance, 0.5);
}

TEST(BlockFigures, KeepWholeSmsUpToTheCap) {
  EXPECT_EQ(figures_of(a_wave_and_a_block, 5).blocks.size(), 5);
  EXPECT_EQ(figures_of(a_wave_and_a_block, 4).blocks.size(), 3);
  const std::vector<BlockSpan> last = figures_of(a_wave_and_a_block, 1).blocks;
  ASSERT_EQ(last.size(), 1);
  EXPECT_EQ(last[0].start, 800);
}

TEST(BlockFigures, AreUnknownIfABlockLeftNoStamp) {
  EXPECT_TRUE(std::isnan(figures_of({block(0, 0, 5, 5), {}}).achieved_occupancy));
}

TEST(Sampler, TakesFewOfTenMillionStepsButSomeInEveryHundredth) {
  const auto cpu = open_cpu(1);
  Sampler sampler(*cpu, true);
  std::vector<Step> sampled;
  for (Step step = 0; step < 10'000'000; step += 100) {
    if (!sampler.step_is_due(step)) continue;
    EXPECT_LT(step - (sampled.empty() ? 0 : sampled.back()), 100'000);
    sampler.end_step(sampled.emplace_back(step));
  }
  ASSERT_FALSE(sampled.empty());
  EXPECT_LE(10'000'000 - sampled.back(), 100'000);
  EXPECT_LT(sampled.size(), 200);
  EXPECT_FALSE(Sampler(*cpu, false).step_is_due(0));
}

TEST(Launcher, FindsTheGapsBetweenTasksAndWhatOneHidesOfAnother) {
  const auto cpu = open_cpu(1);
  Launcher launcher(*cpu, true);
  for (const std::uint64_t step : {0, 1}) {
    const std::uint64_t start = 1000 + 100 * step;
    launcher.ring(0)[step] = {start, start + 10};
    launcher.ring(1)[step] = {start + 30, start + 90};
    launcher.ring(2)[step] = {start + 13, start + 50};
  }
  for (const int ring : {0, 1, 2}) {
    launcher.note({"task"}, {2, 1}, {ring, &Stamp::start}, {ring, &Stamp::end},
                  LaunchSample{.step = 1});
  }
  const std::vector<LaunchRecord> records = launcher.take_records();
  EXPECT_EQ(records[0].gap_nanoseconds, 10);
  EXPECT_EQ(records[1].gap_nanoseconds, 0);
  EXPECT_EQ(records[2].gap_nanoseconds, 6);
  EXPECT_EQ(records[0].hidden_nanoseconds, 0);
  EXPECT_EQ(records[1].hidden_nanoseconds, 40);
  EXPECT_EQ(records[1].samples.at(0).start, 1130);
}

TEST(Card, OfTheCpuHasNoCeilingsAndNoReadings) {
  const auto cpu = open_cpu(1);
  EXPECT_TRUE(std::isnan(measure_ceilings(*cpu, 1).bytes_per_second));
  EXPECT_FALSE(Nvml(cpu->info().bus_id).read());
}

}  // namespace
}  // namespace saltation
