#pragma once

// The lists of the grains above the finest level. No grain looks for finer ones, of which a boulder
// has tens of thousands: each of those finds it, and enters itself in its list.

#include "kernels/particles/search/history_table.hpp"
#include "kernels/particles/search/search.hpp"

namespace saltation::dem {

/// Counts the neighbours of each coarse grain or, once segments are laid, fills those.
struct MeetCoarse : Listing {
  static constexpr auto name = "rebuild.meet_coarse";

  Index* counts;  ///< For each coarse grain. Filling takes them back to zero.
  bool fills;

  SALTATION_HD void operator()(Index i, Step step) const {
    const Tag tag = grains.tag(i, step);
    if (tag.any(Tag::gone)) return;
    const bool ghost = tag.any(Tag::ghost);
    if (i < neighbours.fine && !ghost) {
      const NeighbourList list = neighbours.of(i);
      for (Index k = 0; k < tag.neighbours(); ++k) {
        const Index j = list[k].entry() & ~Slot::touching;
        if (j >= neighbours.fine) enter(j, i, step);
      }
      return;
    }
    const Seeker own = seeker(i, step);
    const Index own_level = grids.levels.of(Sphere::bound(own.local));
    each_neighbour_from(own_level + (ghost ? 1 : 0), own, [&](Index j, Index level) {
      enter(i, j, step);
      if (level > own_level) enter(j, i, step);
    });
  }

 private:
  SALTATION_HD void enter(Index grain, Index neighbour, Step step) const {
    if (grains.tag(grain, step).any(Tag::ghost)) return;
    const Index coarse = grain - neighbours.fine;
    if (!fills) {
      atomic_add(counts + coarse, 1);
      return;
    }
    const Index first = neighbours.first_segments[coarse];
    const Index among = neighbours.first_segments[coarse + 1] - first;
    const Index k = atomic_add(counts + coarse, no_index) - 1;
    const Index row = neighbours.fine + first + k % among;
    neighbours.of(row)[k / among].entry() = neighbour;
  }
};

/// Gives each coarse grain its count of segments, and at least one.
struct CountSegments {
  static constexpr auto name = "rebuild.count_strands";

  Grains grains;
  Index fine;
  Index length;
  const Index* counts;
  Index* segments;
  ListStatistics* statistics;

  SALTATION_HD void operator()(Index coarse) const {
    segments[coarse] = greater((counts[coarse] + length - 1) / length, Index{1});
    const Identity& identity = grains.identity[fine + coarse];
    if (HistoryIndex::holds(identity)) claim(&statistics->indexed, identity.contacts);
  }
};

/// Each segment finds out whose it is, and indexes its share of that grain's saved contacts.
struct LaySegments : Listing {
  static constexpr auto name = "rebuild.lay_strands";

  HistoryTable histories;
  HistoryIndex index;
  const Index* counts;

  SALTATION_HD void operator()(Index segment, Step step) const {
    const Index* firsts = neighbours.first_segments;
    Index coarse = 0;
    for (Index end = grains.count - neighbours.fine; end - coarse > 1;) {
      const Index middle = coarse + (end - coarse) / 2;
      (firsts[middle] <= segment ? coarse : end) = middle;
    }
    const Index i = neighbours.fine + coarse;
    const Index nth = segment - firsts[coarse];
    const Index among = firsts[coarse + 1] - firsts[coarse];
    const Index count = (counts[coarse] + among - 1 - nth) / among;
    neighbours.segments[segment] = {i, Tag{}.listed(0, count), among};
    if (nth == 0 && !grains.tag(i, step).any(Tag::ghost)) retag(seeker(i, step), {});

    const Identity identity = grains.identity[i];
    if (!HistoryIndex::holds(identity)) return;
    for (Index k = nth; k < identity.contacts; k += among) index.add(histories, identity, k);
  }
};

}  // namespace saltation::dem
