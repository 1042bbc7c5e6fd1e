#include <fcntl.h>
#include <sys/inotify.h>
#include <sys/stat.h>

#include "output/checkpoint/checkpoint_file.hpp"
#include "output/results/series.hpp"
#include "tests/output/support.hpp"

/// Stands in for NFS, which answers with the size that a file had when this node last looked.
extern "C" [[gnu::visibility("default")]] int stat(const char* file, struct stat* buf) noexcept {
  const int code = fstatat(AT_FDCWD, file, buf, 0);
  if (std::string_view(file).ends_with("/stale")) buf->st_size /= 2;
  return code;
}

namespace saltation {
namespace {

using Checksum = OutputTest;

TEST_F(Checksum, NoticesEveryFlippedBitAndEveryCut) {
  const auto path = folder / "sealed";
  once([&] { std::ofstream(path) << std::string("eleven byte") << std::string(10, '\0'); });
  append_checksum(path, ranks);
  ASSERT_TRUE(is_intact(path, ranks));
  const std::string whole = text_of(path);
  once([&] {
    const auto passes = [&](const std::string& bytes) {
      std::ofstream(path) << bytes;
      return is_intact(path, Ranks(MPI_COMM_SELF));
    };
    for (std::size_t bit = 0; bit < 8 * whole.size(); ++bit) {
      std::string flipped = whole;
      flipped[bit / 8] ^= 1 << bit % 8;
      EXPECT_FALSE(passes(flipped)) << bit;
    }
    for (std::size_t cut = 0; cut < whole.size(); ++cut) {
      EXPECT_FALSE(passes(std::string(whole).erase(cut, 1))) << cut;
    }
  });
}

TEST_F(Checksum, IsTheSameWhenRanksShareTheReading) {
  const auto path = folder / "sealed";
  once([&] { std::ofstream(path) << std::string(3'500'001, 'x'); });
  append_checksum(path, ranks);
  EXPECT_TRUE(is_intact(path, Ranks(MPI_COMM_SELF)));
  once([&] { std::fstream(path).seekp(3'500'000).put('y'); });
  EXPECT_FALSE(is_intact(path, ranks));
}

TEST_F(Checksum, TrustsNoSizeButThatOfTheOpenFile) {
  const auto path = folder / "stale";
  once([&] { std::ofstream(path) << std::string(3'500'001, 'x'); });
  ASSERT_EQ(std::filesystem::file_size(path), 1'750'000);
  append_checksum(path, ranks);
  EXPECT_TRUE(is_intact(path, ranks));
  once([&] { std::fstream(path).seekp(3'500'000).put('y'); });
  EXPECT_FALSE(is_intact(path, ranks));
}

TEST_F(Checksum, OpensTheFileOnceOnEachRank) {
  const auto path = folder / "sealed";
  once([&] { std::ofstream(path) << std::string(8 << 20, 'x'); });
  const int watcher = inotify_init1(IN_NONBLOCK);
  // Openings with no closing between them would be reported as one.
  inotify_add_watch(watcher, path.c_str(), IN_OPEN | IN_CLOSE);
  const auto openings = [&] {
    int count = 0;
    for (inotify_event event{}; read(watcher, &event, sizeof event) > 0;)
      count += event.mask == IN_OPEN ? 1 : 0;
    return ranks.max(std::int64_t{count});
  };
  together(ranks, [] {});
  append_checksum(path, ranks);
  EXPECT_LE(openings(), ranks.size());
  EXPECT_TRUE(is_intact(path, ranks));
  const std::int64_t count = openings();
  EXPECT_TRUE(count >= 1 && count <= ranks.size()) << count;
  close(watcher);
}

using ResumedSeries = OutputTest;

TEST_F(ResumedSeries, LosesARowThatWasCutShort) {
  once([&] {
    std::ofstream(folder / "series.csv") << "step,a\n0,1\n10,2\n2";
    Series::rewind(folder, 15, {});
  });
  Series(ranks, folder, {"step", "a"}).add({std::int64_t{20}, 3.0});
  EXPECT_EQ(text_of(folder / "series.csv"), "step,a\n0,1\n10,2\n20,3\n");
}

TEST_F(ResumedSeries, NamesTheLineOfAFaultAfterItsBookmark) {
  once([&] {
    std::ofstream(folder / "series.csv") << "step,a\n0,1\n10,2\n";
    const Series::Bookmark mark = Series::bookmark(folder);
    std::ofstream(folder / "series.csv", std::ios::app) << "5,3\n";
    expect_error(ExitCode::bad_input, "series.csv:4: the rows are not in the order",
                 [&] { Series::check(folder, 10, mark); });
  });
}

TEST_F(ResumedSeries, KeepsOldColumnsAndAddsNewOnes) {
  once([&] { std::ofstream(folder / "series.csv") << "step,old,\"a,b\"\n0,1,2\n"; });
  Series(ranks, folder, {"step", "new", "a,b"}).add({std::int64_t{5}, 3.0, 4.0});
  EXPECT_EQ(text_of(folder / "series.csv"), "step,old,\"a,b\",new\n0,1,2,\n5,,4,3\n");
}

}  // namespace
}  // namespace saltation
