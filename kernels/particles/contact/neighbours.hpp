#pragma once

#include "kernels/particles/contact/history.hpp"
#include "kernels/particles/state/grains.hpp"
#include "kernels/particles/state/pool.hpp"

namespace saltation::dem {

/// One place in a grain's list: a neighbour and, while they touch, their history.
struct Slot {
  static constexpr std::uint32_t touching = 1U << 31;

  std::uint32_t *word, *first_of_history;
  Index history_words;

  /// The neighbour's index, with the `touching` bit if the history holds.
  [[nodiscard]] SALTATION_HD std::uint32_t& entry() const { return *word; }
  [[nodiscard]] SALTATION_HD HistoryWords history() const {
    return {first_of_history, bundle_size, history_words};
  }
};

struct NeighbourList {
  std::uint32_t* entries;
  Index first_line, lane;  ///< Among the entries of all rows, which takes a register less.
  std::uint32_t* history;
  Index history_words;

  SALTATION_HD Slot operator[](Index slot) const {
    return {entries + (std::size_t{first_line + slot} * bundle_size + lane),
            history + std::size_t{slot} * (history_words * bundle_size), history_words};
  }
};

/// The room that a bundle of rows has for history.
struct alignas(16) BundleSlots {
  Index first;
  Index count;  ///< As many as its longest list.
  Index close;  ///< The most that touched in any of its rows.
};

/// A row that holds a part of a coarse grain's list.
struct alignas(16) ListSegment {
  Index grain;
  Tag listed;   ///< Its own counts.
  Index among;  ///< The segments of its grain.
};

/// Full neighbour lists, in rows. Each grain of the finest level, and each ghost of the inbox, has
/// the row of its own index. The coarser ones come after them, and have as many rows as they need,
/// so that threads can share their contacts. A bundle of rows lies together, word by word, so that
/// a warp reads whole cache lines from one stretch of memory.
struct Neighbours {
  std::uint32_t *entries, *history;
  BundleSlots* slots;
  Index width;  ///< The entries that each row has room for.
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
    const Index lane = row % bundle_size;
    return {entries, row / bundle_size * width, lane,
            history_of(slots[row / bundle_size], known_words) + lane, known_words};
  }

  /// Each lane of a warp asks for a line of its bundle's entries, and one of their history.
  SALTATION_HD void prefetch_bundle(Index row, BundleSlots taken, Index known_words) const {
    const Index lane = row % bundle_size;
    if (lane < taken.count)
      prefetch(entries + std::size_t{row / bundle_size * width + lane} * bundle_size);
    if (lane < taken.close * known_words)
      prefetch(history_of(taken, known_words) + std::size_t{lane * bundle_size});
  }

 private:
  [[nodiscard]] SALTATION_HD std::uint32_t* history_of(BundleSlots taken, Index known_words) const {
    return history + std::size_t{taken.first} * (known_words * bundle_size);
  }
};

}  // namespace saltation::dem
