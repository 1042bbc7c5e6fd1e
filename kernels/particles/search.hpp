#pragma once

#include "kernels/core/region.hpp"
#include "kernels/particles/cells.hpp"
#include "kernels/particles/sinks.hpp"
#include "kernels/particles/stash.hpp"

namespace saltation {

struct ListCensus {
  Index widest;  ///< If more than the width, the lists are incomplete.
  Index unused;
  std::uint64_t close_and_listed;  ///< Two sums over every `sample`th grain, in the two halves.

  static constexpr Index sample = 61;
};

/// Lists the grains within the skin of each, those that touch first, with their history.
struct ListNeighbours {
  static constexpr auto name = "rebuild.list_neighbours";

  Grains grains;
  CellGrid grid;
  const Index* starts;
  Neighbours neighbours;
  Stash stash;
  Space space;
  Sinks sinks;
  std::uint32_t skin;
  ListCensus* census;

  SALTATION_HD void operator()(Index i, Step step) const {
    const Index now = grains.at(step);
    Tag& tag = grains.spin[now + i].tag;
    if (tag.any(Tag::ghost)) return;
    const Place own = grains.place[now + i];
    const Label label = grains.label[i];
    const Vec3l position = position_of(own, label);
    const NeighbourList list = neighbours.of(i, stash.has_rolling());

    Index count = 0;
    grid.each_run(grid.cell_of(position), [&](Index first_cell, Index end_cell) {
      const Index end = starts[end_cell];
      for (Index j = starts[first_cell]; j < end; ++j) {
        const Place other = grains.place[now + j];
        if (!within(own, other, skin) || j == i) continue;
        if (grid.folded && !truly_near(position, position_of(other, grains.label[j]))) continue;
        if (count < neighbours.width) list[count].entry() = j;
        ++count;
      }
    });
    atomic_max(&census->widest, count);
    if (count > neighbours.width) return;

    const Index close = bring_contacts_forward(list, count, now, own, label);
    tag = tag.listed(close, count);
    const std::int64_t reach = std::int64_t{skin} + own.radius;
    if (space.near_exit(position, reach) || sinks.in_reach(space, position, reach)) {
      tag.bits |= Tag::near_exit;
    }
    if (i % ListCensus::sample == 0) {
      atomic_add(&census->close_and_listed, std::uint64_t{close} << 32 | count);
    }
  }

 private:
  /// Cells that share a number may hold grains whose low words are close by chance.
  SALTATION_HD static bool truly_near(Vec3l a, Vec3l b) {
    return Extent{a, a}.grown(4 * largest_diameter).contains(b);
  }

  [[nodiscard]] SALTATION_HD Index bring_contacts_forward(NeighbourList list, Index count,
                                                          Index now, const Place& own,
                                                          const Label& label) const {
    Index close = 0;
    for (Index k = 0; k < count; ++k) {
      const Index j = list[k].entry();
      if (!within(own, grains.place[now + j], stash.neck)) continue;
      list[k].entry() = list[close].entry();
      list[close++].entry() = j;
    }
    for (Index k = 0; k < close && label.contacts > 0; ++k) {
      const Index j = list[k].entry();
      const Index old = stash.find(
          label, partner_key(grains.label[j].id, separation(own, grains.place[now + j])));
      if (old == no_index) continue;
      list[k].entry() = j | Slot::touching;
      list[k].set_history(stash[old].history, stash.has_rolling());
    }
    return close;
  }
};

}  // namespace saltation
