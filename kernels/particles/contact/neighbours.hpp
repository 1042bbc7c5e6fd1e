#pragma once

#include "kernels/particles/contact/history.hpp"
#include "kernels/particles/state/grains.hpp"
#include "kernels/particles/state/pool.hpp"

namespace saltation::dem {

/// One place in a grain's list: a neighbour and, while they touch, their history.
struct Slot {
  static constexpr std::uint32_t touching = 1U << 31;

  std::uint32_t* words;
  Index history_words;

  /// The neighbour's index, with the `touching` bit if the history holds.
  [[nodiscard]] SALTATION_HD std::uint32_t& entry() const { return *words; }
  [[nodiscard]] SALTATION_HD HistoryWords history() const {
    return {words + bundle_size, bundle_size, history_words};
  }
};

struct NeighbourList {
  std::uint32_t* words;
  Index history_words;

  [[nodiscard]] SALTATION_HD Index stride() const { return (1 + history_words) * bundle_size; }
  SALTATION_HD Slot operator[](Index slot) const {
    return {words + std::size_t{slot} * stride(), history_words};
  }
};

/// A row that holds a part of a coarse grain's list.
struct alignas(16) ListSegment {
  Index grain;
  Tag listed;   ///< Its own counts.
  Index among;  ///< The segments of its grain.
};

/// Full neighbour lists, in rows of one width. Each grain of the finest level, and each ghost of
/// the inbox, has the row of its own index. The coarser ones come after them, and have as many rows
/// as they need, so that threads can share their contacts. A bundle of rows lies together, word by
/// word, so that a warp reads whole cache lines from one stretch of memory.
struct Neighbours {
  std::uint32_t* words;
  Index width;  ///< Slots in each row.
  Index history_words;
  Index fine, rows;
  ListSegment* segments;        ///< For each row after the fine ones.
  const Index* first_segments;  ///< For each coarse grain, and then their count.
  Pool* pools;                  ///< For each coarse grain.

  [[nodiscard]] SALTATION_HD Index grain_of(Index row) const {
    return row < fine ? row : segments[row - fine].grain;
  }

  /// The tag of a row's grain, with the counts of that row.
  [[nodiscard]] SALTATION_HD Tag tag_in(Index row, Tag tag) const {
    return row < fine || tag.any(Tag::gone) ? tag : tag.with_list(segments[row - fine].listed);
  }

  /// Adds up what the threads of a grain's rows have found, all of which must call it. Returns true
  /// to one of them, which then holds the totals.
  template <class... Sums>
  [[nodiscard]] SALTATION_HD bool join(Index row, Sums&... sums) const {
    return join_several(row, 1, sums...);
  }
  /// For a CPU thread that has summed `held` of those rows itself.
  template <class... Sums>
  [[nodiscard]] SALTATION_HD bool join_several(Index row, Index held, Sums&... sums) const {
    if (row < fine) return true;
    const ListSegment segment = segments[row - fine];
    return pools[segment.grain - fine].join(held, segment.among, sums...);
  }

  /// Calls `visit(slot)` for all of a grain's list, which for a boulder is slow.
  template <class Visit>
  SALTATION_HD void each_slot(Index i, Tag tag, Visit visit) const {
    const Index end = i < fine ? i + 1 : fine + first_segments[i - fine + 1];
    for (Index row = i < fine ? i : fine + first_segments[i - fine]; row < end; ++row) {
      for (Index k = 0; k < tag_in(row, tag).neighbours(); ++k) visit(of(row)[k]);
    }
  }

  [[nodiscard]] SALTATION_HD NeighbourList of(Index row) const { return of(row, history_words); }

  /// For a kernel that knows `history_words` when it is compiled.
  [[nodiscard]] SALTATION_HD NeighbourList of(Index row, Index known_words) const {
    const Index bundle_words = width * ((1 + known_words) * bundle_size);
    std::uint32_t* first =
        words + std::size_t{row / bundle_size} * bundle_words + row % bundle_size;
#ifdef __CUDA_ARCH__
    // Keeps the sum in registers, where the compiler would work it out again for every slot.
    asm("" : "+l"(first));
    __builtin_assume(__isGlobal(first));
#endif
    return {first, known_words};
  }
};

}  // namespace saltation::dem
