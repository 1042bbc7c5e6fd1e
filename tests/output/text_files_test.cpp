#include <algorithm>

#include "base/log.hpp"
#include "output/output_folder.hpp"
#include "output/progress.hpp"
#include "output/results/series.hpp"
#include "output/results/summary.hpp"
#include "tests/output/support.hpp"

namespace saltation {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

using Folder = OutputTest;

TEST_F(Folder, IsNotCreatedByTheCheck) {
  OutputFolder::check(ranks, folder / "new", false);
  EXPECT_FALSE(fs::exists(folder / "new"));
}

TEST_F(Folder, WithResultsIsRefused) {
  OutputFolder(ranks, folder, false).write("summary.json", to_json({}));
  expect_error(ExitCode::bad_input, "--overwrite", [&] { OutputFolder(ranks, folder, false); });
  EXPECT_EQ(text_of(folder / "summary.json"), to_json({}));
}

TEST_F(Folder, ThatIsAFileIsRefused) {
  OutputFolder(ranks, folder, false).write("notes", "");
  expect_error(ExitCode::bad_input, "not a folder",
               [&] { OutputFolder::check(ranks, folder / "notes", true); });
  expect_error(ExitCode::machine, "cannot create",
               [&] { OutputFolder(ranks, folder / "notes" / "run", true); });
}

TEST_F(Folder, OverwritingKeepsTheUsersFiles) {
  const std::vector<std::string> ours{
      "series.csv", "performance.h5.partial", "snapshots/particles_000012.vtkhdf",
      "snapshots/walls.vtkhdf.series", "performance/part_000001.h5.partial.rank_000002"};
  const std::vector<std::string> theirs{"case.yaml", "series.csv.bak",
                                        "snapshots/particles_best.vtkhdf"};
  once([&] {
    fs::create_directory(folder / "snapshots");
    fs::create_directory(folder / "performance");
    for (const auto& name : ours) write_whole(folder / name, "");
    for (const auto& name : theirs) write_whole(folder / name, "");
  });
  const OutputFolder output(ranks, folder, true);
  for (const auto& name : ours) EXPECT_FALSE(fs::exists(folder / name)) << name;
  for (const auto& name : theirs) EXPECT_TRUE(fs::exists(folder / name)) << name;
  EXPECT_NO_THROW(OutputFolder::check(ranks, folder, false));
}

using SeriesFile = OutputTest;

TEST_F(SeriesFile, QuotesNamesAndKeepsEveryDigit) {
  Series series(ranks, folder, {"step", "a,\"b\".fx", "mean"});
  series.add({std::int64_t{9007199254740993}, 0.1 + 0.2, {}});
  series.add({std::int64_t{2}, 1e-7, 0.1});
  EXPECT_EQ(text_of(folder / "series.csv"),
            "step,\"a,\"\"b\"\".fx\",mean\n9007199254740993,0.30000000000000004,\n2,1e-07,0.1\n");
}

TEST_F(SeriesFile, TakesBackARowThatDoesNotFit) {
  Series series(ranks, folder, {"step", "time"});
  with_files_limited_to(13, [&] {
    expect_error(ExitCode::machine, "series.csv: File too large", [&] {
      series.add({std::int64_t{1}, 0.123456});
    });
  });
  EXPECT_EQ(text_of(folder / "series.csv"), "step,time\n");
}

TEST(SummaryFile, ReplacesBytesThatAreNotUtf8) {
  const auto text = to_json({.status = RunStatus::unstable, .groups = {"s\xE4nd"}});
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "\"s\uFFFDnd\"", text);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, R"("status": "unstable")", text);
}

/// A run of 1,000 particles at 100 steps a second.
std::string progress_over(std::chrono::seconds span, bool terminal) {
  std::ostringstream stream;
  const Progress::Clock::time_point start;
  Progress progress(0, 100'000, 1e-5, stream, terminal, start);
  for (auto now = 1s; now <= span; ++now) progress.update(100 * now.count(), {1000}, start + now);
  progress.clear();
  return stream.str();
}

TEST(ProgressLine, GivesTimeSpeedAndTimeLeft) {
  EXPECT_EQ(progress_over(5s, false),
            "  0%  0.005 of 1 s  1e+05 particle-steps/s  16 min 35 s left\n");
}

TEST(ProgressLine, IsRewrittenAndClearedOnATerminal) {
  const auto text = progress_over(3s, true);
  EXPECT_EQ(std::ranges::count(text, '\r'), 4);
  EXPECT_EQ(std::ranges::count(text, '\n'), 0);
}

TEST(ProgressLine, KeepsTheLogOfADayShort) {
  EXPECT_LT(std::ranges::count(progress_over(24h, false), '\n'), 250);
}

TEST(ProgressLine, IsSilentWhenQuiet) {
  set_verbosity(Verbosity::warnings);
  EXPECT_EQ(progress_over(60s, true), "");
  set_verbosity(Verbosity::everything);
}

}  // namespace
}  // namespace saltation
