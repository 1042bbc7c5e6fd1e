#pragma once

#include "kernels/particles/search/history_table.hpp"
#include "kernels/particles/search/search.hpp"

namespace saltation::dem {

/// Gives each bundle as many slots for history as its longest list has entries.
struct ClaimSlots {
  static constexpr auto name = "rebuild.claim_slots";

  Grains grains;
  Neighbours neighbours;
  ListStatistics* statistics;

  SALTATION_HD void operator()(Index bundle, Step step) const {
    Index longest = 0;
    SALTATION_UNROLL(8)
    for (Index lane = 0; lane < bundle_size; ++lane) {
      const Index row = lesser(bundle * bundle_size + lane, neighbours.rows - 1);
      const Tag tag = row < neighbours.fine ? grains.tag(row, step)
                                            : neighbours.segments[row - neighbours.fine].listed;
      longest = greater(longest, tag.neighbours());
    }
    neighbours.slots[bundle] = {claim(&statistics->slots, longest), longest, 0};
  }
};

/// Puts those of a row that touch first, with their history.
struct RestoreHistory {
  static constexpr auto name = "rebuild.restore_history";

  Grains grains;
  Neighbours neighbours;
  HistoryTable histories;
  HistoryIndex index;
  ListStatistics* statistics;

  SALTATION_HD void operator()(Index row, Step step) const {
    const Index i = neighbours.grain_of(row);
    const Index now = grains.at(step);
    const bool fine = row < neighbours.fine;
    Tag& tag = fine ? grains.tag(i, step) : neighbours.segments[row - neighbours.fine].listed;
    const Index count = tag.neighbours();
    const Position own = grains.position(now + i);
    const Identity identity = grains.identity[i];
    const NeighbourList list = neighbours.of(row);
    Index close = 0;
    for (Index k = 0; k < count; ++k) {
      const Index j = list[k].entry();
      if (!Sphere::within(own, grains.position(now + j), histories.neck)) continue;
      list[k].entry() = list[close].entry();
      list[close++].entry() = j;
    }
    const bool indexed = !fine && HistoryIndex::holds(identity);
    for (Index k = 0; k < close && identity.contacts > 0; ++k) {
      const Index j = list[k].entry();
      const std::uint64_t key =
          partner_key(grains.identity[j].id, separation(own, grains.position(now + j)));
      const Index old =
          indexed ? index.find(histories, identity, key) : histories.find(identity, key);
      if (old == no_index) continue;
      list[k].entry() = j | Slot::touching;
      list[k].history().assign(histories.history(old));
    }
    tag = tag.with_list(Tag{}.listed(close, count));
    atomic_max(&neighbours.slots[row / bundle_size].close, close);
    if (row % ListStatistics::sample == 0)
      atomic_add(&statistics->close_and_listed, std::uint64_t{close} << 32 | count);
  }
};

}  // namespace saltation::dem
