#pragma once

#include <vector>

#include "device/card_record.hpp"
#include "device/launch_record.hpp"
#include "output/hdf5.hpp"
#include "output/profile/launch_sums.hpp"
#include "parallel/ranks.hpp"

namespace saltation {

/// One rank's launches over some steps. Once they are folded, `sums` counts them all, and
/// `launches` has only those of one sampled step and one sampled rebuild, for a timeline.
struct RankRecord {
  std::vector<LaunchRecord> launches;
  CardRecord card;
  std::vector<LaunchSums> sums;
};

/// In order of rank. Where n ranks share the work on a part, rank r has the tables r, r + n, ...
using Part = std::vector<RankRecord>;

/// As compressed columns, with a row for each record, and the groups `samples`, `card` and `sums`.
void write_rank_table(hdf5::Group table, const RankRecord& record, bool folded);
RankRecord read_rank_table(const hdf5::Group& table, bool folded);

/// Collective. Turns a whole part into a span, whose size does not depend on its steps. The step
/// of the set-up gets sums of its own.
Part fold(const Part& part, Step set_up, const Ranks& ranks);

/// Makes one span of two.
void append(Part& span, const Part& later);

/// Goes on with the readings of the same card, or else starts anew.
void append(CardRecord& card, const CardRecord& later);

}  // namespace saltation
