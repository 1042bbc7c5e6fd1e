#pragma once

#include "kernels/core/atomic.hpp"
#include "kernels/core/random.hpp"
#include "kernels/particles/contact/neighbours.hpp"
#include "kernels/particles/wall_contact/near_walls.hpp"

namespace saltation::dem {

/// The contacts of all grains in a form that owes nothing to the lists. Identity says whose is
/// whose.
struct HistoryTable : ContactRows {
  Index capacity;
  std::uint32_t neck;  ///< No contact holds across a wider gap.

  /// The place of a grain's contact, or no_index.
  [[nodiscard]] SALTATION_HD Index find(const Identity& identity, std::uint64_t wanted) const {
    for (Index k = identity.first_contact; k < identity.first_contact + identity.contacts; ++k) {
      if (key(k) == wanted) return k;
    }
    return no_index;
  }
};

/// A hash table over the saved contacts of the coarse grains that have many.
struct HistoryIndex {
  Index* places;  ///< Each plus one, or zero. At most half are taken.
  Index mask;

  SALTATION_HD static bool holds(const Identity& identity) { return identity.contacts > 16; }

  SALTATION_HD void add(const HistoryTable& histories, const Identity& identity, Index nth) const {
    const Index place = identity.first_contact + nth;
    Index at = home(identity, histories.key(place));
    while (!atomic_occupy(places + at, place + 1)) at = (at + 1) & mask;
  }

  /// As HistoryTable::find.
  [[nodiscard]] SALTATION_HD Index find(const HistoryTable& histories, const Identity& identity,
                                        std::uint64_t key) const {
    for (Index at = home(identity, key); places[at] != 0; at = (at + 1) & mask) {
      const Index place = places[at] - 1;
      if (place - identity.first_contact < identity.contacts && histories.key(place) == key)
        return place;
    }
    return no_index;
  }

 private:
  [[nodiscard]] SALTATION_HD Index home(const Identity& identity, std::uint64_t key) const {
    return static_cast<Index>(combine(identity.id, key)) & mask;
  }
};

/// Copies out the contacts that the next step will go on with. Changes nothing that a step reads.
struct HistorySaver {
  Grains grains;
  Neighbours neighbours;
  NearWalls near_walls;
  HistoryTable histories;
  Index* used;  ///< May pass the capacity; the history table is then incomplete.

  /// Calls `visit(key, history)` for those of a row.
  template <class Visit>
  SALTATION_HD void each_contact(Index row, Index now, Visit visit) const {
    const Index i = neighbours.grain_of(row);
    const Position own = grains.position(now + i);
    const NeighbourList list = neighbours.of(row);
    const Index count = neighbours.tag_in(row, grains.spin(now + i).tag).neighbours();
    Index touching = touching_in(list, count);
    for (Index k = 0; touching > 0; ++k) {
      const Index j = list[k].entry() ^ Slot::touching;
      if (j >= Slot::touching) continue;
      --touching;
      const Position other = grains.position(now + j);
      const bool gone = grains.spin(now + j).tag.any(Tag::gone);
      const std::uint64_t key = partner_key(grains.identity[j].id, separation(own, other));
      if (Sphere::within(own, other, histories.neck) && !gone) visit(key, list[k].history());
    }
  }

  SALTATION_HD static Index touching_in(NeighbourList list, Index count) {
    Index touching = 0;
    for (Index k = 0; k < count; ++k) touching += list[k].entry() >> 31;
    return touching;
  }

  [[nodiscard]] SALTATION_HD Index kept_in(Index row, Index now) const {
    Index kept = 0;
    each_contact(row, now, [&](std::uint64_t /*key*/, HistoryWords /*history*/) { ++kept; });
    return kept;
  }

  [[nodiscard]] SALTATION_HD Index at_walls(Index i, Step step) const {
    if (!grains.tag(i, step).any(Tag::near_wall)) return 0;
    return near_walls.remembered(near_walls.row_of[i], step);
  }

  /// Wall contacts come last in a grain's part of the history table.
  SALTATION_HD void copy_walls(Index i, Index count, Index to, Step step) const {
    for (Index k = 0; k < count; ++k) {
      histories.copy(to + k, near_walls.memories, near_walls.memory(near_walls.row_of[i], k, step));
    }
  }
};

/// For each fine grain.
struct SaveHistory : HistorySaver {
  static constexpr auto name = "rebuild.stash";

  SALTATION_HD void operator()(Index i, Step step) const {
    neighbours.prefetch_bundle(i, neighbours.slots[i / bundle_size], neighbours.history_words);
    const Index walls = at_walls(i, step);
    const Index most = walls + touching_in(neighbours.of(i), grains.tag(i, step).neighbours());
    const Index first = claim(used, most);
    if (first + most > histories.capacity) return;
    Index end = first;
    each_contact(i, grains.at(step), [&](std::uint64_t key, HistoryWords history) {
      histories.set(end++, key, history);
    });
    copy_walls(i, walls, end, step);
    grains.identity[i].first_contact = first;
    grains.identity[i].contacts = end + walls - first;
  }
};

/// The segments of each coarse grain count its contacts and make room for them. They leave
/// `first_contact` at the end of that room, which SaveSegmentHistory fills from the back.
struct ReserveHistory : HistorySaver {
  static constexpr auto name = "rebuild.reserve_stash";

  SALTATION_HD void operator()(Index segment, Step step) const {
    const Index row = neighbours.fine + segment;
    std::int64_t kept = kept_in(row, grains.at(step));
    if (!neighbours.join(row, kept)) return;
    const Index i = neighbours.grain_of(row);
    const Index walls = at_walls(i, step);
    const Index count = static_cast<Index>(kept) + walls;
    const Index end = claim(used, count) + count;
    if (end > histories.capacity) return;
    copy_walls(i, walls, end - walls, step);
    grains.identity[i].first_contact = end - walls;
    grains.identity[i].contacts = count;
  }
};

struct SaveSegmentHistory : HistorySaver {
  static constexpr auto name = "rebuild.stash_strands";

  SALTATION_HD void operator()(Index segment, Step step) const {
    const Index row = neighbours.fine + segment;
    const Index kept = kept_in(row, grains.at(step));
    if (kept == 0) return;
    Index end = atomic_add(&grains.identity[neighbours.grain_of(row)].first_contact, -kept);
    each_contact(row, grains.at(step), [&](std::uint64_t key, HistoryWords history) {
      histories.set(--end, key, history);
    });
  }
};

}  // namespace saltation::dem
