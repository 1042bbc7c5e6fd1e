#include <algorithm>
#include <random>

#include "output/files.hpp"
#include "output/hdf5.hpp"
#include "output/profile/performance_log.hpp"
#include "output/report/report.hpp"
#include "tests/output/support.hpp"

namespace saltation {
namespace {

namespace fs = std::filesystem;

/// 4 blocks of 8 warps fill half an SM; 50 blocks on 10 SMs are one wave and a quarter.
constexpr LaunchShape gpu_shape{50, 256, 64, 0, 4, Limiter::registers, 10, 2048};
constexpr LaunchShape cpu_shape{.threads = 2};

constexpr auto header =
    "step,rank,kernel,blocks,threads,registers,shared_bytes,blocks_per_sm,limiter,occupancy,waves,"
    "tail_fill,seconds,bytes,items,flops,achieved_occupancy,tail_loss,sm_balance\n";

class Performance : public OutputTest {
 protected:
  void add_on_last_rank(std::vector<LaunchRecord> records) {
    if (ranks.rank() != ranks.size() - 1) records.clear();
    log.add(std::move(records));
  }
  void finish() {
    log.finish();
    writer.wait();
  }

  Writer writer{ranks};
  PerformanceLog log{writer, folder};
};

TEST_F(Performance, CsvListsLaunchesByStepAndLeavesUnknownFiguresEmpty) {
  add_on_last_rank({{"sort", 7, cpu_shape, 5, 80, {500}},
                    {"step", 6, gpu_shape, 5, 40, {1000, 2000, 3000}},
                    {"sort", 7, cpu_shape, 5, 80, {600}},
                    {"late", 900, cpu_shape, 5, 0, {5'000'000'000}}});
  finish();
  const auto row = [&](const std::string& step, const std::string& rest) {
    return step + "," + std::to_string(ranks.size() - 1) + "," + rest + ",,,,\n";
  };
  const std::string step = "step,50,256,64,0,4,registers,0.5,1.25,0.25,";
  EXPECT_EQ(csv_of(folder),
            header + row("6", step + "1e-06,40,5") + row("7", "sort,,2,,,,,,,,5e-07,80,5") +
                row("7", step + "2e-06,40,5") + row("7", "sort,,2,,,,,,,,6e-07,80,5") +
                row("8", step + "3e-06,40,5") + row("900", "late,,2,,,,,,,,5,0,5"));
  EXPECT_FALSE(fs::exists(folder / "performance"));
}

TEST_F(Performance, ReadsTheSameBeforeAndAfterTheMergeAndIfKilledDuringIt) {
  for (const Step first : {0, 2, 4}) {
    log.add({{"step", first, gpu_shape, 5, 40, {10, 20}}});
    log.flush();
  }
  writer.wait();
  const auto unfinished = csv_of(folder);
  EXPECT_EQ(std::ranges::count(unfinished, '\n'), 1 + 6 * ranks.size());
  once([&] { fs::copy(folder / "performance", folder / "kept"); });
  finish();
  EXPECT_EQ(csv_of(folder), unfinished);
  once([&] { fs::rename(folder / "kept", folder / "performance"); });
  EXPECT_EQ(csv_of(folder), unfinished);
}

TEST_F(Performance, OfARunWithNoLaunchIsAHeader) {
  finish();
  EXPECT_EQ(csv_of(folder), header);
}

TEST_F(Performance, LeavesMemoryAsItGrowsAndTakesUnderTwoBytesALaunch) {
  constexpr Step steps = 1 << 20;
  constexpr Step batch = 1 << 12;
  std::mt19937 random(1);
  for (Step first = 0; first < steps; first += batch) {
    std::vector<std::uint64_t> times(batch);
    for (auto& time : times) time = 30'000 + random() % 1000;
    add_on_last_rank({{"step", first, gpu_shape, 5, 40, times}});
  }
  writer.wait();
  EXPECT_TRUE(fs::exists(folder / "performance" / "part_000001.h5"));
  once([] {});
  finish();
  EXPECT_LT(fs::file_size(folder / "performance.h5"), 2 * steps);
}

TEST_F(Performance, ThatDoesNotFitOnTheDiskSaysSo) {
  with_files_limited_to(1000, [&] {
    log.add({{"step", 0, gpu_shape, 5, 40, {10, 20}}});
    expect_error(ExitCode::machine, "File too large", [&] { finish(); });
  });
  EXPECT_FALSE(fs::exists(folder / "performance.h5"));
}

TEST_F(Performance, ThatIsMissingDamagedOrTooNewIsBadInput) {
  const auto path = folder / "performance.h5";
  const auto read = [&] { csv_of(folder); };
  expect_error(ExitCode::bad_input, "holds no performance.h5", read);

  once([&] { write_whole(path, "not HDF5"); });
  expect_error(ExitCode::bad_input, "damaged", read);

  once([&] { hdf5::create_file(path).set_attribute("format", 4); });
  expect_error(ExitCode::bad_input, "newer saltation", read);

  once([&] {
    const auto whole = text_of(SALTATION_SOURCE_DIR "/tests/formats/v1/performance.h5");
    write_whole(path, whole.substr(0, whole.size() / 2));
  });
  expect_error(ExitCode::bad_input, "damaged", read);
}

TEST_F(Performance, OfFormatOneGivesATableWithTheCostliestKernelFirst) {
  std::ostringstream text;
  print_report(SALTATION_SOURCE_DIR "/tests/formats/v1", text);
  EXPECT_EQ(text.str(), R"(Steps 0 to 2 on 1 rank: 8e-06 s in kernels, summed over ranks.

kernel  launches   time  mean us  GB/s
step           3  75.0%     2.00  2.00
sort           1  25.0%     2.00

kernel      shape  registers  blocks/SM    limiter  occupancy  waves  tail fill
step     50 x 256         64          4  registers      50.0%   1.25        25%
sort    2 threads

Advice
- Nothing stands out.
)");
}

}  // namespace
}  // namespace saltation
