#include "solvers/particles/resident_blocks.hpp"

#include <gtest/gtest.h>

namespace saltation::dem {
namespace {

void expect_all_rows_and_no_empty_block(const BlockShares& shares, Index rows, Index sms) {
  EXPECT_EQ(shares.rows, rows);
  EXPECT_LE(shares.first_block + shares.blocks, sms);
  EXPECT_GE(shares.blocks * shares.rows_each, rows);
  if (rows == 0) return;
  EXPECT_LT((shares.blocks - 1) * shares.rows_each, rows);
  EXPECT_TRUE(shares.team_bits == 0 ||
              shares.rows_each << shares.team_bits <= BlockShares::threads);
}

TEST(ResidentBlocks, HoldEveryRowAndKeepWallsApartOnMoreThanOneSm) {
  for (const int sms : {1, 2, 7, 132}) {
    for (const Index rows : {1, 33, 5000, 1000000}) {
      for (const Index near : {Index{0}, Index{1}, rows / 3, rows}) {
        const auto [walls, grains] = share_blocks({.gpu = true, .sms = sms}, near, rows);
        expect_all_rows_and_no_empty_block(walls, near, sms);
        expect_all_rows_and_no_empty_block(grains, rows, sms);
        EXPECT_TRUE(near == 0 || sms == 1 || walls.first_block == grains.blocks);
      }
    }
  }
}

}  // namespace
}  // namespace saltation::dem
