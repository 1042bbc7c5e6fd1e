#include <algorithm>
#include <nlohmann/json.hpp>
#include <random>

#include "output/files.hpp"
#include "output/profile/performance_log.hpp"
#include "output/report/report.hpp"
#include "output/report/sections.hpp"
#include "output/report/totals.hpp"
#include "tests/output/support.hpp"

namespace saltation {
namespace {

namespace fs = std::filesystem;
using namespace analysis;
using performance_folder::Piece;
using performance_folder::pieces_in;
using testing::IsSubstring;

constexpr Step part_steps = 1000;

double bytes_in(const fs::path& folder) {
  double bytes = 0;
  for (const auto& entry : fs::recursive_directory_iterator(folder))
    bytes += entry.is_regular_file() ? static_cast<double>(entry.file_size()) : 0;
  return bytes;
}

/// That this process has read and written.
std::int64_t bytes_moved() {
  std::int64_t read = 0;
  std::int64_t written = 0;
  std::string label;
  std::ifstream("/proc/self/io") >> label >> read >> label >> written;
  return read + written;
}

class Folding : public OutputTest {
 protected:
  /// Part n has 1 + n / 10 waves. Its steps take 10 to 11 us, but for one of 5 us and one of 50 us
  /// in part 2. Each rank's exchange takes 1 us more than that of the rank before.
  [[nodiscard]] std::vector<LaunchRecord> launches_of(int part, Step steps = part_steps) const {
    const Step first = part * steps;
    const LaunchShape shape{40 + 4 * part, 256, 64, 0, 4, Limiter::registers, 10, 2048};
    std::mt19937 random(part);
    std::vector<std::uint64_t> times(steps);
    for (std::uint64_t& time : times) time = 10'000 + random() % 1000;
    if (part == 2) std::tie(times[3], times[4]) = std::pair(5'000, 50'000);
    LaunchRecord step{"step", first, shape, 100 + part, 4000 + part, times, 70, 900 * steps, 0};
    const float share = 0.5F / static_cast<float>(1 + part);
    step.samples.push_back(
        {first + 8, 0, 1000, 11'001, share, share / 2, 1 - share, {share}, {9000, 4500}});
    times.assign(steps, 2000 + 1000 * ranks.rank());
    return {step,
            {exchange_name, first, {}, 0, 64, times, 0, 0, 500 * steps},
            {"rebuild.sort", first + 5, shape, 100, 800, {3000}}};
  }

  /// Each ends with a checkpoint.
  void add_parts(PerformanceLog& log, int first, int end, Step steps = part_steps) {
    for (int part = first; part < end; ++part) {
      const CardReading reading{.step = part * steps,
                                .sm_megahertz = static_cast<float>(2000 - 10 * part),
                                .throttle_reasons = part % 4 == 0 ? 0x4U : 0U};
      log.add(launches_of(part, steps),
              {"card", "node", std::to_string(ranks.rank()), {1e12, 1e13, 4e-6}, {reading}});
      log.flush();
    }
    writer.wait();
  }

  fs::path record(const std::string& name, int parts, double budget, Step steps = part_steps) {
    PerformanceLog log(writer, folder / name, budget);
    add_parts(log, 0, parts, steps);
    log.finish();
    writer.wait();
    return folder / name;
  }

  /// A few parts and a few spans.
  [[nodiscard]] double small_budget() const { return 2e5 * ranks.size(); }
  Writer writer{ranks};
};

TEST_F(Folding, KeepsTheTotalsOfKernelsRanksAndCards) {
  const RunTotals whole = sum_up(record("whole", 30, HUGE_VAL));
  const RunTotals folded = sum_up(record("folded", 30, small_budget()));
  EXPECT_EQ(whole.folded_end, 0);
  EXPECT_GT(folded.folded_end, 15 * part_steps);
  for (const auto print : {print_kernel_tables, print_rank_table, print_card_table}) {
    std::array<std::ostringstream, 2> texts;
    print(whole, texts[0]);
    print(folded, texts[1]);
    EXPECT_EQ(texts[1].str(), texts[0].str());
  }
  for (const auto& [name, kernel] : whole.stepping.kernels) {
    EXPECT_EQ(folded.stepping.kernels.at(name).launches, kernel.launches);
    EXPECT_EQ(folded.stepping.kernels.at(name).nanoseconds, kernel.nanoseconds);
  }
  EXPECT_EQ(folded.whole.kernels.at("step").launches, 30 * part_steps * ranks.size());
  EXPECT_EQ(folded.ranks.back().waiting, 1000.0 * 30 * part_steps * (ranks.size() - 1));
  EXPECT_NEAR(health_of(folded.cards)[0].megahertz, 1855, 1e-3);
  EXPECT_DOUBLE_EQ(health_of(folded.cards)[0].throttled, 8.0 / 30);
  for (const Span& fifth : folded.spans) {
    const auto launches = static_cast<double>((fifth.end - fifth.first) * ranks.size());
    EXPECT_NEAR(fifth.kernels.at("step").nanoseconds / launches, 10'500, 50);
  }
}

TEST_F(Folding, KeepsTheExtremesOfTimesWavesAndOccupancyAndASampledStep) {
  const fs::path path = record("folded", 12, 1);
  const Piece span = pieces_in(path).front();
  ASSERT_EQ(span.last, 9);
  // Launches, the last step, and the extremes of seconds, waves, occupancy and achieved occupancy.
  EXPECT_PRED_FORMAT2(IsSubstring, ",9999,9999,5e-06,5e-05,1,1.9,0.5,0.5,0.0500000", csv_of(path));
  std::vector<Step> traced;
  const auto trace = nlohmann::json::parse(trace_of(path));
  for (const auto& event : trace["traceEvents"]) {
    if (event.value("cat", "") == "task" && event["pid"] == 1)
      traced.push_back(event["args"]["step"]);
  }
  EXPECT_EQ(traced, (std::vector<Step>{8, 10'008, 11'008}));
}

TEST_F(Folding, BeginsOnlyAtTheBudgetAndThenStaysWithinIt) {
  PerformanceLog log(writer, folder, 2 * small_budget());
  double before = 0;
  for (int part = 0; part < 60; ++part) {
    add_parts(log, part, part + 1);
    const double bytes = bytes_in(folder);
    EXPECT_LE(bytes, 2 * small_budget()) << part;
    if (before < 1.6 * small_budget()) {
      EXPECT_FALSE(pieces_in(folder).front().folded()) << part;
    }
    before = bytes;
    once([] {});
  }
  EXPECT_GT(before, 1.6 * small_budget());
  EXPECT_TRUE(pieces_in(folder).front().folded());
}

TEST_F(Folding, LeavesAHundredSpansOfLikeLength) {
  if (ranks.size() > 1) GTEST_SKIP() << "takes long, and all ranks keep the same lists";
  const auto pieces = pieces_in(record("long", 250, 12e6, 60'000));
  std::vector<std::int64_t> lengths;
  for (const Piece& piece : pieces) {
    if (piece.folded()) lengths.push_back(piece.last + 1 - piece.first);
  }
  EXPECT_EQ(lengths.size(), 100);
  EXPECT_LE(std::ranges::max(lengths), 4);
}

TEST_F(Folding, SparesTheCheckpointHoweverLongAgoItWas) {
  {
    PerformanceLog log(writer, folder, 1);
    add_parts(log, 0, 5);
    for (int part = 5; part < 12; ++part) {
      std::vector<LaunchRecord> records = launches_of(part);
      records[0].nanoseconds.reserve(1 << 20);  // Makes a part due.
      log.add(std::move(records));
    }
  }
  EXPECT_EQ(sum_up(folder).folded_end, 11 * part_steps);
  once([] {});
  PerformanceLog resumed(writer, folder, 1);
  resumed.rewind(5);
  add_parts(resumed, 5, 7);
  EXPECT_EQ(sum_up(folder).whole.kernels.at("step").launches, 7 * part_steps * ranks.size());
}

TEST_F(Folding, CountsNothingTwiceIfKilledBeforeItRemovesWhatItFolded) {
  PerformanceLog log(writer, folder, 1);
  const auto add_files = [&](const char* from, const char* to) {
    fs::copy(folder / from, folder / to,
             fs::copy_options::recursive | fs::copy_options::skip_existing);
  };
  for (int part = 0; part < 8; ++part) {
    add_parts(log, part, part + 1);
    once([&] { add_files("performance", "all"); });
  }
  const std::string clean = csv_of(folder);
  const double bytes = bytes_in(folder / "performance");
  once([&] { add_files("all", "performance"); });
  EXPECT_GT(bytes_in(folder / "performance"), 2 * bytes);
  EXPECT_EQ(csv_of(folder), clean);
  once([] {});
  log.rewind(8);
  writer.wait();
  EXPECT_EQ(bytes_in(folder / "performance"), bytes);
  EXPECT_EQ(csv_of(folder), clean);
}

TEST_F(Folding, GoesOnPastADamagedPart) {
  PerformanceLog log(writer, folder, 1);
  add_parts(log, 0, 3);
  once([&] { write_whole(folder / "performance/part_000002.h5", "not HDF5"); });
  add_parts(log, 3, 6);
  EXPECT_EQ(sum_up(folder).whole.kernels.at("step").launches, 5 * part_steps * ranks.size());
}

TEST_F(Folding, WorksOffALoweredBudgetLittleByLittle) {
  const fs::path path = record("gathered", 41, HUGE_VAL);
  PerformanceLog log(writer, path, small_budget());
  log.rewind(40);
  add_parts(log, 40, 41);
  EXPECT_GT(sum_up(path).folded_end, 0);
  EXPECT_LE(sum_up(path).folded_end, 10 * part_steps);
  once([] {});
  add_parts(log, 41, 70);
  EXPECT_FALSE(fs::exists(path / "performance/part_000000-000039.h5"));
  EXPECT_LE(bytes_in(path), small_budget());
  EXPECT_EQ(sum_up(path).whole.kernels.at("step").launches, 70 * part_steps * ranks.size());
}

TEST_F(Folding, AStopAndAResumeMoveNoMoreBytesForALongRecordThanItsLinksTake) {
  const auto cost = [&](int parts) {
    const fs::path path = folder / std::to_string(parts);
    PerformanceLog log(writer, path, 3 * small_budget());
    add_parts(log, 0, parts);
    const std::int64_t before = bytes_moved();
    log.add(launches_of(parts));
    log.stop();
    PerformanceLog resumed(writer, path, 3 * small_budget());
    resumed.rewind(parts + 1);
    writer.wait();
    return bytes_moved() - before;
  };
  const std::int64_t young = cost(1);
  EXPECT_GT(young, 10'000);
  EXPECT_LT(cost(60), young + 10'000);
}

}  // namespace
}  // namespace saltation
