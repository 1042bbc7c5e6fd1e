#include "output/seal.hpp"
#include "output/series.hpp"
#include "tests/output/support.hpp"

namespace saltation {
namespace {

using Seal = OutputTest;

TEST_F(Seal, NoticesEveryFlippedBitAndEveryCut) {
  const auto path = folder / "sealed";
  once([&] { std::ofstream(path) << std::string("eleven byte") << std::string(10, '\0'); });
  seal(path, ranks);
  ASSERT_TRUE(is_intact(path, ranks));
  const std::string whole = text_of(path);
  once([&] {
    const auto passes = [&](const std::string& bytes) {
      std::ofstream(path) << bytes;
      return is_intact(path);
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

TEST_F(Seal, IsTheSameWhenRanksShareTheReading) {
  const auto path = folder / "sealed";
  once([&] { std::ofstream(path) << std::string(3'500'001, 'x'); });
  seal(path, ranks);
  EXPECT_TRUE(is_intact(path));
  once([&] { std::fstream(path).seekp(3'500'000).put('y'); });
  EXPECT_FALSE(is_intact(path, ranks));
}

using ResumedSeries = OutputTest;

TEST_F(ResumedSeries, LosesARowThatWasCutShort) {
  once([&] {
    std::ofstream(folder / "series.csv") << "step,a\n0,1\n10,2\n2";
    Series::rewind(folder, 15);
  });
  Series(ranks, folder, {"step", "a"}).add({std::int64_t{20}, 3.0});
  EXPECT_EQ(text_of(folder / "series.csv"), "step,a\n0,1\n10,2\n20,3\n");
}

TEST_F(ResumedSeries, KeepsOldColumnsAndAddsNewOnes) {
  once([&] { std::ofstream(folder / "series.csv") << "step,old,\"a,b\"\n0,1,2\n"; });
  Series(ranks, folder, {"step", "new", "a,b"}).add({std::int64_t{5}, 3.0, 4.0});
  EXPECT_EQ(text_of(folder / "series.csv"), "step,old,\"a,b\",new\n0,1,2,\n5,,4,3\n");
}

}  // namespace
}  // namespace saltation
