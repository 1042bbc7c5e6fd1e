#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "output/profile/performance_log.hpp"
#include "output/report/report.hpp"
#include "output/report/sections.hpp"
#include "output/report/totals.hpp"
#include "tests/output/support.hpp"

namespace saltation {
namespace {

using namespace analysis;
using testing::IsSubstring;

constexpr Ceilings ceilings{1e12, 1e13, 4e-6};

/// A hundred launches of 10 us, on a card that holds 40 blocks.
LaunchRecord launches(const std::string& kernel, std::int64_t blocks, std::int64_t bytes = 0) {
  return {kernel, 1,     {blocks, 256, 64, 0, 4, Limiter::registers, 10, 2048},
          1000,   bytes, std::vector<std::uint64_t>(100, 10'000),
          0,      0,     0};
}

RunTotals run_of(const std::vector<LaunchRecord>& records) {
  RunTotals run{.stepping = {1, 101}, .ceilings = ceilings};
  for (const LaunchRecord& record : records) run.stepping.add(record, 0, 1);
  return run;
}

std::string advice_on(const RunTotals& run) {
  std::string all;
  for (const std::string& line : advice(run)) all += line;
  return all;
}

TEST(Verdict, NamesTheCeilingThatIsNearOrElseWhatTheTimeGoesTo) {
  const auto bound = [](std::int64_t bytes, std::int64_t flops, std::int64_t gap,
                        Ceilings known = ceilings) {
    LaunchRecord record = launches("step", 400, bytes);
    record.flops = flops;
    record.gap_nanoseconds = 100 * gap;
    return verdict("step", run_of({record}).stepping.kernels.at("step"), known);
  };
  EXPECT_EQ(bound(9e6, 1e7, 0), Bound::memory);
  EXPECT_EQ(bound(1e6, 6e7, 0), Bound::arithmetic);
  EXPECT_EQ(bound(1e6, 0, 1000), Bound::latency);
  EXPECT_EQ(bound(1e6, 0, 8000), Bound::launches);
  EXPECT_EQ(bound(9e6, 0, 0, {}), Bound::unknown);
}

TEST(Advice, OnASmallCaseIsToRunSeveralAndOnALargeFluidToHalveItsBytes) {
  EXPECT_PRED_FORMAT2(
      IsSubstring,
      "0.30 waves: this case fills 30% of the card. More ranks will not help; run 3 cases",
      advice_on(run_of({launches("particles.advance", 12)})));
  EXPECT_PRED_FORMAT2(IsSubstring, "at 90% of the copy bandwidth. `fluid.storage: fp16`",
                      advice_on(run_of({launches("fluid.collide", 400, 9e6)})));
  EXPECT_EQ(advice_on(run_of({launches("particles.advance", 400)})), "");
}

TEST(Advice, OnAKernelThatFillsTheCardAndWaitsNamesItsShareOfTheBandwidth) {
  EXPECT_PRED_FORMAT2(IsSubstring, "fills the card but reaches 32% of the copy bandwidth",
                      advice_on(run_of({launches("particles.advance", 400, 3.2e6)})));
}

TEST(Advice, OnWallsIsGivenForAFusedStepToo) {
  LaunchRecord walls = launches("output.touch_walls", 40);
  walls.nanoseconds = {9'000};
  EXPECT_PRED_FORMAT2(IsSubstring, "Wall contacts alone take 90",
                      advice_on(run_of({launches("particles.advance", 400), walls})));
  walls.nanoseconds = {4'000};
  EXPECT_EQ(advice_on(run_of({launches("particles.advance", 400), walls})), "");
}

TEST(Advice, OnTheExchangeIsGivenOnlyIfItIsNotHidden) {
  LaunchRecord exchange = launches("halo.exchange", 0);
  EXPECT_PRED_FORMAT2(IsSubstring, "The exchange takes 50%",
                      advice_on(run_of({launches("step", 400), exchange})));
  exchange.hidden_nanoseconds = 900'000;
  const RunTotals run = run_of({launches("step", 400), exchange});
  EXPECT_DOUBLE_EQ(run.stepping.exchange_hidden(), 0.9);
  EXPECT_EQ(advice_on(run), "");
}

TEST(Advice, OnImbalanceIsNotGivenForRanksThatAResumeAdded) {
  // One rank takes the first hundred steps, and four take the next hundred.
  const auto resumed = [](std::uint64_t nanoseconds_of_the_others) {
    RunTotals run{.stepping = {1, 201}};
    for (Step first = 1; first < 201; first += 40) run.spans.push_back({first, first + 40});
    const auto add = [&](const LaunchRecord& record, std::size_t rank, std::size_t ranks) {
      run.stepping.add(record, rank, ranks);
      for (Span& span : run.spans) span.add(record, rank, ranks);
    };
    LaunchRecord record = launches("step", 400);
    add(record, 0, 1);
    record.first_step = 101;
    add(record, 0, 4);
    record.nanoseconds.assign(100, nanoseconds_of_the_others);
    for (std::size_t rank = 1; rank < 4; ++rank) add(record, rank, 4);
    return run;
  };
  EXPECT_DOUBLE_EQ(resumed(10'000).stepping.rank_balance(), 0.625);
  EXPECT_EQ(advice_on(resumed(10'000)), "");
  EXPECT_PRED_FORMAT2(IsSubstring, "works 40% as long as the busiest", advice_on(resumed(2'000)));
}

TEST(Advice, NamesTheCardThatIsSlowerThanTheOthers) {
  RunTotals run;
  for (const char* host : {"a", "b", "c"})
    run.cards.push_back({"card", host, "0000:01", ceilings, {{1, 2000, 2000}}});
  EXPECT_EQ(advice_on(run), "");
  run.cards[1].readings = {{.sm_megahertz = 1200, .top_megahertz = 2000, .throttle_reasons = 0x40}};
  EXPECT_PRED_FORMAT2(IsSubstring, "rank 1 (0000:01 on b) runs at 60%", advice_on(run));
  std::ostringstream table;
  print_card_table(run, table);
  EXPECT_PRED_FORMAT2(IsSubstring, "1200  100% heat  slow\n", table.str());
}

class Report : public OutputTest {
 protected:
  Report() {
    LaunchRecord record = launches("rebuild.list_neighbours", 50, 5e6);
    record.flops = 1e6;
    record.samples.push_back({7,
                              0,
                              5000,
                              15'000,
                              0.4F,
                              0.25F,
                              0.75F,
                              {1, 1, 0.5F},
                              {9000, 4500},
                              {{0, 0, 4000}, {0, 10, 3000}, {0, 3500, 9000}}});
    Writer writer(ranks);
    PerformanceLog log(writer, folder);
    log.add({record},
            {"card", "node" + std::to_string(ranks.rank()), "0000:01", ceilings, {{7, 1500}}});
    log.finish();
    writer.wait();
    once([] {});
  }
};

TEST_F(Report, ShowsTheSamplesAndTheCeilingsThatWereStored) {
  std::ostringstream report;
  print_report(folder, report);
  std::string words;
  std::istringstream lines(report.str());
  for (std::string line; std::getline(lines, line); words += '\n') {
    EXPECT_LE(line.size(), 100) << line;
    for (const std::string_view word : split_words(line)) words.append(word) += ' ';
  }
  for (const char* expected :
       {"100.0% 10.0 0.00 500 50% 100 1% latency", "40.0% 25% 75%", "##50000000000000",
        "0 node0 1000 10000 4.00 1500", "from step 2 21 41 61 81"}) {
    EXPECT_PRED_FORMAT2(IsSubstring, expected, words);
  }
  std::ostringstream csv;
  print_launch_csv(folder, csv);
  EXPECT_PRED_FORMAT2(IsSubstring, ",1000000,0.4,0.25,0.75\n", csv.str());
}

using CardClock = OutputTest;

TEST_F(CardClock, ThatTicksEveryMicrosecondLeavesFinerFiguresOut) {
  const auto report_with = [&](std::uint64_t tick) {
    std::vector<LaunchRecord> records;
    for (const auto& [name, length] : {std::pair{"long", 30 * 1024}, {"short", 5 * 1024}}) {
      LaunchRecord& record = records.emplace_back(launches(name, 50));
      const float achieved = records.size() == 1 ? 0.41F : 0.23F;
      const std::int64_t busy = length - static_cast<std::int64_t>(tick);
      record.samples.push_back({7, 0, 77, 77UL + length, achieved, 0, 1, {}, {length, busy}});
      record.gap_nanoseconds = 100L * 640;
    }
    records.emplace_back(launches("tiny", 1)).nanoseconds.assign(100, 770);
    Writer writer(ranks);
    PerformanceLog log(writer, folder / std::to_string(tick));
    log.add(records, {"card", "node", "0000:01", ceilings});
    log.finish();
    writer.wait();
    std::ostringstream report;
    print_report(folder / std::to_string(tick), report);
    return report.str();
  };
  const std::string fine = report_with(32);
  const std::string coarse = report_with(1024);
  for (const char* figure : {"23.0%", " 0.64 ", " 0.77 "}) {
    EXPECT_PRED_FORMAT2(IsSubstring, figure, fine);
    EXPECT_PRED_FORMAT2(testing::IsNotSubstring, figure, coarse);
  }
  EXPECT_PRED_FORMAT2(IsSubstring, "41.0%", coarse);
  EXPECT_PRED_FORMAT2(IsSubstring, "ticks every 1.02 us", coarse);
}

TEST_F(Report, TracePutsBlocksThatOverlapOnTracksOfTheirOwn) {
  const auto trace = nlohmann::json::parse(trace_of(folder));
  std::vector<int> tracks;
  int tasks = 0;
  for (const auto& event : trace["traceEvents"]) {
    if (event.value("cat", "") == "task") tasks += event["dur"] == 10.0 ? 1 : 0;
    if (event.value("cat", "") == "block" && event["pid"] == 1) tracks.push_back(event["tid"]);
  }
  EXPECT_EQ(tasks, ranks.size());
  ASSERT_EQ(tracks.size(), 3);
  EXPECT_NE(tracks[0], tracks[1]);
  EXPECT_EQ(tracks[1], tracks[2]);
}

}  // namespace
}  // namespace saltation
