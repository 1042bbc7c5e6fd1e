#pragma once

#include "kernels/core/region.hpp"
#include "kernels/particles/neighbours.hpp"

namespace saltation {

/// The change of velocity and of surface spin in one step.
struct Acceleration {
  Vec3f linear, angular;
};

/// A solid sphere's m r^2 over its moment of inertia.
inline constexpr float spin_per_turn = 2.5F;

/// The contacts of one grain, summed as integers so that their order does not matter.
struct ContactSum {
  static constexpr float fineness = 0x1p30F;

  Vec3l force{}, turn{};
  float instability = -1;
  Index contacts = 0;
  float deepest = 0;

  [[nodiscard]] SALTATION_HD bool resolved() const { return instability < 0; }

  /// What one contact adds, before it is rounded.
  struct Share {
    Vec3f force, turn;
    float instability;
  };

  /// `scale` is the fineness over the grain's mass.
  SALTATION_HD static Share share_of(const Response& response, float scale) {
    return {scale * response.force, scale * response.turn, response.instability};
  }

  SALTATION_HD void add(const Share& share) {
    force += nearest(share.force);
    turn += nearest(share.turn);
    instability = greater(instability, share.instability);
  }
};

SALTATION_HD Index lowest_bit(std::uint32_t mask) {
#ifdef __CUDA_ARCH__
  return __ffs(mask) - 1;
#else
  return __builtin_ctz(mask | 1U << 31);
#endif
}

/// Asks for a line to be brought into the L2 cache, which takes no register.
SALTATION_HD void prefetch([[maybe_unused]] const void* address) {
#ifdef __CUDA_ARCH__
  asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
#endif
}

/// All that acts on a grain.
template <class Rule>
struct Forces {
  Grains grains;
  Neighbours neighbours;
  const Pairing* pairings;  ///< A row for each material.
  Index materials;
  const Index* wall_row;  ///< Of grains near a wall.
  const Acceleration* wall_loads;
  Vec3f gravity;

  [[nodiscard]] SALTATION_HD const Pairing* pairings_of(const Body& own) const {
    return pairings + std::size_t{own.spin.tag.material() * materials};
  }

  [[nodiscard]] SALTATION_HD float sum_scale(const Body& own) const {
    return ContactSum::fineness *
           reciprocal(mass_of(radius_of(own.place), pairings_of(own)->own_density));
  }

  /// Most neighbours do not touch, and picking out the rest first keeps a warp's lanes together.
  /// Returns a bit for each of the first 32 slots that touches, or did in the last step.
  [[nodiscard]] SALTATION_HD std::uint32_t pick(NeighbourList list, Index now, const Place& own,
                                                Tag tag) const {
    constexpr Index batch = 4;  // loads in flight
    const Index end = lesser(tag.neighbours(), Index{32});
    std::uint32_t picked = (1U << tag.close()) - 1;
    SALTATION_UNROLL(1)
    for (Index first = tag.close(); first < end; first += batch) {
      std::uint32_t entries[batch];
      for (Index k = 0; k < batch; ++k) entries[k] = list[lesser(first + k, end - 1)].entry();
      for (Index k = 0; k < batch; ++k) {
        const bool touches = within(own, grains.place[now + (entries[k] & ~Slot::touching)]);
        picked |= (static_cast<std::uint32_t>(touches) | entries[k] >> 31)
                  << lesser(first + k, end - 1);
      }
    }
    return picked;
  }

  /// Calls `visit(slot, other body, history)` for each grain that touches grain `i`. With `Commit`
  /// it notes which contacts begin and end.
  template <bool Commit, class Visit>
  SALTATION_HD void each_contact(Index i, Index now, const Body& own, Visit visit) const {
    const NeighbourList list = neighbours.of(i, Rule::rolling);
    const Tag tag = own.spin.tag;
    // Each lane asks for one line of its tile's contacts.
    const Index lane = i % tile_size;
    if (lane < tag.close() * words_per_slot(Rule::rolling)) {
      prefetch(list.words + std::size_t{lane * (tile_size - 1)});
    }
    std::uint32_t picked = pick(list, now, own.place, tag);

    // Slots past those that can be picked are all looked at.
    Index k = picked != 0 ? lowest_bit(picked) : 32;
    std::uint32_t next = k < tag.neighbours() ? list[k].entry() : 0;
    while (k < tag.neighbours()) {
      const Slot slot = list[k];
      const std::uint32_t entry = next;
      const Index j = entry & ~Slot::touching;
      const Body other = grains.body(now + j);
      const History history = entry != j ? slot.history(Rule::rolling) : History{};
      picked &= picked - 1;
      k = picked != 0 ? lowest_bit(picked) : greater(k + 1, Index{32});
      if (k < tag.neighbours()) next = list[k].entry();

      if (within(own.place, other.place) && !other.spin.tag.any(Tag::gone)) {
        if (Commit && entry == j) slot.entry() = j | Slot::touching;
        visit(slot, other, history);
      } else if (Commit && entry != j) {
        slot.entry() = j;
      }
    }
  }

  template <bool Commit>
  [[nodiscard]] SALTATION_HD ContactSum contacts(Index i, Index now, const Body& own) const {
    const Index row = own.spin.tag.material() * materials;
    const float scale = sum_scale(own);
    ContactSum sum;
    each_contact<Commit>(i, now, own, [&](Slot slot, const Body& other, History history) {
      const Pairing pair = pairings[row + other.spin.tag.material()];
      const Touch touch = Encounter::of(own, other).touch(pair);
      sum.add(ContactSum::share_of(Rule::respond(pair, touch, history), scale));
      ++sum.contacts;
      sum.deepest = greater(sum.deepest, touch.overlap);
      if (Commit) slot.set_history(history, Rule::rolling);
    });
    return sum;
  }

  [[nodiscard]] SALTATION_HD Acceleration total(Index i, Tag tag, const ContactSum& sum) const {
    Acceleration change{(1 / ContactSum::fineness) * sum.force.template as<float>(),
                        (spin_per_turn / ContactSum::fineness) * sum.turn.template as<float>()};
    if (tag.any(Tag::near_wall)) {
      const Acceleration wall = wall_loads[wall_row[i]];
      change = {change.linear + wall.linear, change.angular + wall.angular};
    }
    return {change.linear + gravity, change.angular};
  }
};

}  // namespace saltation
