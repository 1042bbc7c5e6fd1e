#include "device/launcher.hpp"

#include <gtest/gtest.h>

#include "base/error.hpp"

namespace saltation {
namespace {

TEST(Buffer, KeepsItsContentAsItGrowsAndIsCounted) {
  const auto cpu = open_cpu(1);
  Buffer<int> buffer(*cpu, {1, 2, 3});
  buffer.reserve(100000, 3);
  EXPECT_EQ(buffer.read(3), (std::vector{1, 2, 3}));
  EXPECT_EQ(cpu->peak_bytes(), sizeof(int) * (buffer.capacity() + 3));
}

TEST(Buffer, TooMuchIsAFailureOfTheMachine) {
  const auto cpu = open_cpu(1);
  try {
    const Buffer<char> buffer(*cpu, std::size_t{1} << 60);
    FAIL();
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), ExitCode::machine);
  }
}

TEST(Launcher, RecordsMoreLaunchesThanItHasStamps) {
  const auto cpu = open_cpu(1);
  Launcher launcher(*cpu, true);
  const Buffer<StepClock> clock(*cpu, std::vector<StepClock>(1));
  for (Step step = 0; step < 5000; ++step) launcher.run(Tick{clock.data(), 2}, 1, step, 16);
  EXPECT_EQ(clock.at(0).step, 10000);
  const std::vector<LaunchRecord> records = launcher.take_records();
  ASSERT_EQ(records.size(), 5000);
  EXPECT_EQ(records.back().first_step, 4999);
  EXPECT_EQ(records.back().bytes, 16);
  EXPECT_TRUE(launcher.take_records().empty());
}

TEST(Launcher, TheStepsOfAPassShareItsTimeAndBytes) {
  const auto cpu = open_cpu(1);
  Launcher launcher(*cpu, true);
  launcher.ring(2)[5] = {100, 130};
  launcher.ring(2)[8] = {200, 211};
  launcher.note({"pass", 5, {}, 1, 24}, {11, 3}, {2, &Stamp::start}, {2, &Stamp::end});
  const LaunchRecord record = launcher.take_records().at(0);
  EXPECT_EQ(record.nanoseconds, (std::vector<std::uint64_t>{10, 10, 10, 3, 4, 4}));
  EXPECT_EQ(record.bytes, 8);
}

TEST(LaunchShape, WavesAndTailFollowFromTheResidentBlocks) {
  const LaunchShape shape{
      .blocks = 1000, .threads = 128, .blocks_per_sm = 6, .sms = 100, .max_threads_per_sm = 2048};
  EXPECT_DOUBLE_EQ(shape.occupancy(), 0.375);
  EXPECT_DOUBLE_EQ(shape.waves(), 5.0 / 3);
  EXPECT_DOUBLE_EQ(shape.tail_fill(), 2.0 / 3);
}

}  // namespace
}  // namespace saltation
