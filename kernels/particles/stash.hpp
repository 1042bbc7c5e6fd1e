#pragma once

#include "kernels/core/atomic.hpp"
#include "kernels/particles/neighbours.hpp"
#include "kernels/walls/near_walls.hpp"

namespace saltation {

/// Names a partner whatever its index or rank. The side tells two periodic images apart.
SALTATION_HD std::uint64_t partner_key(std::uint64_t id, Vec3<std::int32_t> apart) {
  return id << 3 | (apart.x < 0 ? 4U : 0U) | (apart.y < 0 ? 2U : 0U) | (apart.z < 0 ? 1U : 0U);
}

/// The contacts of all grains in a form that owes nothing to the lists. Label says whose is whose.
struct Stash {
  std::uint64_t* keys;
  Vec3f* sliding;
  Vec3f* rolling;  ///< Null without rolling friction.
  Index capacity;
  std::uint32_t neck;  ///< No contact holds across a wider gap.

  [[nodiscard]] SALTATION_HD bool has_rolling() const { return rolling != nullptr; }

  SALTATION_HD Contact operator[](Index k) const {
    return {keys[k], {sliding[k], has_rolling() ? rolling[k] : Vec3f{}}};
  }

  SALTATION_HD void set(Index k, const Contact& contact) const {
    keys[k] = contact.key;
    sliding[k] = contact.history.sliding;
    if (has_rolling()) rolling[k] = contact.history.rolling;
  }

  /// The place of a grain's contact, or no_index.
  [[nodiscard]] SALTATION_HD Index find(const Label& label, std::uint64_t key) const {
    for (Index k = label.first_contact; k < label.first_contact + label.contacts; ++k) {
      if (keys[k] == key) return k;
    }
    return no_index;
  }
};

/// Copies out the contacts that the next step will go on with. Changes nothing that a step reads.
struct StashContacts {
  static constexpr auto name = "rebuild.stash";

  Grains grains;
  Neighbours neighbours;
  NearWalls near_walls;
  Stash stash;
  Index* used;  ///< May pass the capacity; the stash is then incomplete.

  SALTATION_HD void operator()(Index i, Step step) const {
    const Index now = grains.at(step);
    const Tag tag = grains.spin[now + i].tag;
    const NeighbourList list = neighbours.of(i, stash.has_rolling());
    const Index row = tag.any(Tag::near_wall) ? near_walls.row_of[i] : no_index;
    const Index at_walls = row == no_index ? 0 : near_walls.remembered(row, step);
    Index touching = 0;
    for (Index k = 0; k < tag.neighbours(); ++k) touching += list[k].entry() >> 31;

    const Index first = claim(used, touching + at_walls);
    if (first + touching + at_walls > stash.capacity) return;
    Index end = first;
    const Place own = grains.place[now + i];
    for (Index k = 0; touching > 0; ++k) {
      const Index j = list[k].entry() ^ Slot::touching;
      if (j >= Slot::touching) continue;
      --touching;
      const Place other = grains.place[now + j];
      const Contact contact{partner_key(grains.label[j].id, separation(own, other)),
                            list[k].history(stash.has_rolling())};
      const bool gone = grains.spin[now + j].tag.any(Tag::gone);
      if (within(own, other, stash.neck) && !gone) stash.set(end++, contact);
    }
    for (Index k = 0; k < at_walls; ++k) stash.set(end++, near_walls.memory(row, k, step));
    grains.label[i].first_contact = first;
    grains.label[i].contacts = end - first;
  }
};

}  // namespace saltation
