#pragma once

// The lists of the grains above the finest level. No grain looks for finer ones, of which a boulder
// has tens of thousands: each of those finds it, and enters itself in its list.

#include "kernels/particles/search.hpp"

namespace saltation {

/// Counts the neighbours of each coarse grain or, once strands are laid, fills those.
struct MeetCoarse : Listing {
  static constexpr auto name = "rebuild.meet_coarse";

  Index* counts;  ///< For each coarse grain. Filling takes them back to zero.
  bool fills;

  SALTATION_HD void operator()(Index i, Step step) const {
    const Tag tag = grains.tag(i, step);
    if (tag.any(Tag::gone)) return;
    const bool ghost = tag.any(Tag::ghost);
    if (i < neighbours.fine && !ghost) {
      const NeighbourList list = neighbours.of(i, stash.has_rolling());
      for (Index k = 0; k < tag.neighbours(); ++k) {
        const Index j = list[k].entry() & ~Slot::touching;
        if (j >= neighbours.fine) enter(j, i, step);
      }
      return;
    }
    const Seeker own = seeker(i, step);
    const Index own_level = grids.levels.of(own.place.radius);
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
    const Index first = neighbours.first_strands[coarse];
    const Index among = neighbours.first_strands[coarse + 1] - first;
    const Index k = atomic_add(counts + coarse, no_index) - 1;
    const Index row = neighbours.fine + first + k % among;
    neighbours.of(row, stash.has_rolling())[k / among].entry() = neighbour;
  }
};

/// Gives each coarse grain its count of strands, and at least one.
struct CountStrands {
  static constexpr auto name = "rebuild.count_strands";

  Grains grains;
  Index fine;
  Index length;
  const Index* counts;
  Index* strands;
  ListCensus* census;

  SALTATION_HD void operator()(Index coarse) const {
    strands[coarse] = greater((counts[coarse] + length - 1) / length, Index{1});
    const Label& label = grains.label[fine + coarse];
    if (StashIndex::holds(label)) claim(&census->indexed, label.contacts);
  }
};

/// Each strand finds out whose it is, and indexes its share of that grain's stashed contacts.
struct LayStrands : Listing {
  static constexpr auto name = "rebuild.lay_strands";

  const Index* counts;

  SALTATION_HD void operator()(Index strand, Step step) const {
    const Index* firsts = neighbours.first_strands;
    Index coarse = 0;
    for (Index end = grains.count - neighbours.fine; end - coarse > 1;) {
      const Index middle = coarse + (end - coarse) / 2;
      (firsts[middle] <= strand ? coarse : end) = middle;
    }
    const Index i = neighbours.fine + coarse;
    const Index nth = strand - firsts[coarse];
    const Index among = firsts[coarse + 1] - firsts[coarse];
    const Index count = (counts[coarse] + among - 1 - nth) / among;
    neighbours.strands[strand] = {i, Tag{}.listed(0, count), among};
    if (nth == 0 && !grains.tag(i, step).any(Tag::ghost)) retag(seeker(i, step), {});

    const Label label = grains.label[i];
    if (!StashIndex::holds(label)) return;
    for (Index k = nth; k < label.contacts; k += among) index.add(stash, label, k);
  }
};

struct OrderStrands : Listing {
  static constexpr auto name = "rebuild.order_strands";

  SALTATION_HD void operator()(Index k, Step step) const {
    Strand& strand = neighbours.strands[k];
    strand.listed =
        order(neighbours.fine + k, strand.listed.neighbours(), seeker(strand.grain, step));
  }
};

}  // namespace saltation
