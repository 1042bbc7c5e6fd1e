#pragma once

// Sorts one rank's grains by id, without comparing them: each sets the bit of its id, and its row
// is the count of bits before that one.

#include "kernels/core/atomic.hpp"
#include "kernels/particles/state/team.hpp"

namespace saltation::dem {

struct IdSpan {
  std::int64_t least, greatest;
};

struct IdOrder {
  std::int64_t least;
  std::uint32_t* bits;
  Index* before;  ///< For each word of bits, how many are set in the earlier words.

  [[nodiscard]] SALTATION_HD std::int64_t word(std::int64_t id) const { return (id - least) / 32; }
  [[nodiscard]] SALTATION_HD std::uint32_t bit(std::int64_t id) const {
    return 1U << (id - least) % 32;
  }
  [[nodiscard]] SALTATION_HD std::size_t row(std::int64_t id) const {
    return before[word(id)] + bit_count(bits[word(id)] & (bit(id) - 1));
  }
};

struct SpanIds {
  static constexpr auto name = "access.span_ids";

  const std::int64_t* ids;
  IdSpan* span;

  SALTATION_HD void operator()(Index k, Step /*step*/) const {
    atomic_min(&span->least, ids[k]);
    atomic_max(&span->greatest, ids[k]);
  }
};

/// Leaves the count of each word in `before`, for a scan.
struct MarkIds {
  static constexpr auto name = "access.mark_ids";

  const std::int64_t* ids;
  IdOrder order;

  SALTATION_HD void operator()(Index k, Step /*step*/) const {
    atomic_add(order.bits + order.word(ids[k]), order.bit(ids[k]));
    atomic_add(order.before + order.word(ids[k]), 1);
  }
};

struct SortRows {
  static constexpr auto name = "access.sort_rows";

  const std::int64_t* ids;
  IdOrder order;
  const std::uint32_t* rows;
  std::uint32_t* sorted;
  std::size_t words;  ///< In a row.

  SALTATION_HD void operator()(Index k, Step /*step*/) const {
    const std::size_t row = order.row(ids[k]);
    for (std::size_t word = 0; word < words; ++word)
      sorted[row * words + word] = rows[k * words + word];
  }
};

}  // namespace saltation::dem
