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
  bool resolved = true;
  Index contacts = 0;
  float deepest = 0;

  /// `scale` is the fineness over the grain's mass.
  SALTATION_HD void add(const Response& response, float overlap, float scale) {
    force += nearest(scale * response.force);
    turn += nearest(scale * response.turn);
    resolved = resolved && response.resolved;
    ++contacts;
    deepest = greater(deepest, overlap);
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

  /// Calls `visit(slot, other body, history)` for each grain that touches grain `i`. With `Commit`
  /// it notes which contacts begin and end.
  template <bool Commit, class Visit>
  SALTATION_HD void each_contact(Index i, Index now, const Body& own, Visit visit) const {
    const NeighbourList list = neighbours.of(i, Rule::rolling);
    const Index count = own.spin.tag.neighbours();
    Index close = own.spin.tag.close();
    // Each lane asks for one line of its tile's contacts.
    const Index lane = i % tile_size;
    if (lane < close * words_per_slot(Rule::rolling)) {
      prefetch(list.words + std::size_t{lane * (tile_size - 1)});
    }

    for (Index base = 0; base < count; base += 32, close = 0) {
      // Most neighbours do not touch. Picking out the rest first keeps a warp's lanes together.
      std::uint32_t picked = (1U << close) - 1;
      const Index end = lesser(count - base, Index{32});
      SALTATION_UNROLL(4)
      for (Index k = close; k < end; ++k) {
        const std::uint32_t entry = list[base + k].entry();
        const Place other = grains.place[now + (entry & ~Slot::touching)];
        picked |= (static_cast<std::uint32_t>(within(own.place, other)) | entry >> 31) << k;
      }

      std::uint32_t next = picked != 0 ? list[base + lowest_bit(picked)].entry() : 0;
      while (picked != 0) {
        const Slot slot = list[base + lowest_bit(picked)];
        const std::uint32_t entry = next;
        const Index j = entry & ~Slot::touching;
        const Body other = grains.body(now + j);
        const History history = entry != j ? slot.history(Rule::rolling) : History{};
        picked &= picked - 1;
        if (picked != 0) next = list[base + lowest_bit(picked)].entry();

        const bool touches = within(own.place, other.place) && !other.spin.tag.any(Tag::gone);
        if (Commit && touches != (entry != j)) slot.entry() = entry ^ Slot::touching;
        if (touches) visit(slot, other, history);
      }
    }
  }

  template <bool Commit>
  [[nodiscard]] SALTATION_HD ContactSum contacts(Index i, Index now, const Body& own) const {
    const Pairing* row = pairings_of(own);
    const float scale = sum_scale(own);
    ContactSum sum;
    each_contact<Commit>(i, now, own, [&](Slot slot, const Body& other, History history) {
      const Pairing pair = row[other.spin.tag.material()];
      const Touch touch = Encounter::of(own, other).touch(pair);
      sum.add(Rule::respond(pair, touch, history), touch.overlap, scale);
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
