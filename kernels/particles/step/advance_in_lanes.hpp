#pragma once

// How a CPU thread runs Advance: as a warp does, with eight grains going through their lists side
// by side. The law and the integration are the same code, and so are the bits.

#include <algorithm>

#include "kernels/core/lanes.hpp"
#include "kernels/particles/step/advance.hpp"

namespace saltation::dem {

/// Eight consecutive rows, part of the way through their lists.
template <class Tier>
class GrainLanes {
 public:
  SALTATION_HD void load(const Forces<Tier>& forces, Index first, Index now) {
    const Grains& grains = forces.grains;
    const Neighbours& lists = forces.neighbours;
    list_ = forces.list_of(first);
    now_ = now;
    each_lane([&](auto lane) { own_[lane] = now + lesser<Index>(first + lane, lists.rows - 1); });
    const bool shared = first + lane_count > lists.fine;
    for (Index lane = 0; shared && lane < lane_count; ++lane) {
      own_[lane] = now + lists.grain_of(own_[lane] - now);
    }
    PerLane<Index> own;
    each_lane([&](auto lane) { own[lane] = Bodies::offset_of(own_[lane]); });
    position_.gather(&grains.position(0), own);
    motion_.gather(&grains.motion(0), own);
    spin_.gather(&grains.spin(0), own);
    longest_ = 0;
    for (Index lane = 0; lane < lane_count; ++lane) {
      const Index row = first + lane;
      counts_[lane] = row < lists.rows ? lists.tag_in(row, spin_[lane].tag).neighbours() : 0;
      longest_ = std::max(longest_, counts_[lane]);
      scales_[lane] = forces.pair_table[spin_[lane].tag.material() * forces.materials].own_density;
    }
    each_lane(
        [&](auto lane) { scales_[lane] = ContactSum::scale(position_[lane], scales_[lane]); });
    force_sum_ = torque_sum_ = {};
    rigidity_ = contacts_ = {};
    deepest_ = {};
  }

  [[nodiscard]] Index longest() const { return longest_; }

  /// Looks at slot `k` of each list. Returns whether any of those neighbours touches, or did.
  SALTATION_HD bool meet(const Forces<Tier>& forces, Index k) {
    if (k >= longest_) return false;
    const std::uint32_t* entries = list_[k].word;
    each_lane([&](auto lane) {
      entries_[lane] = entries[lane];
      entries_[lane] = k < counts_[lane] ? entries_[lane] : own_[lane] - now_;
      others_[lane] = Bodies::offset_of(now_ + (entries_[lane] & ~Slot::touching));
    });
    other_position_.gather(&forces.grains.position(0), others_);
    each_lane([&](auto lane) {
      const float depth = Sphere::depth(position_[lane], other_position_[lane]);
      depths_[lane] = k < counts_[lane] ? depth : 0;
    });
    // No pair's radii add up to more than a largest diameter.
    const float least = -2.0F * largest_diameter * static_cast<float>(forces.grains.slack());
    std::uint32_t any = 0;
    for (Index lane = 0; lane < lane_count; ++lane) {
      any |= (entries_[lane] >> 31) | (k < counts_[lane] && depths_[lane] > least ? 1U : 0U);
    }
    return any != 0;
  }

  /// This and the next two stages are short enough for the CPU to overlap those of several sets of
  /// lanes.
  SALTATION_HD void measure(const Forces<Tier>& forces) {
    Lanes<Motion> other_motion;
    Lanes<Spin> other_spin;
    other_motion.gather(&forces.grains.motion(0), others_);
    other_spin.gather(&forces.grains.spin(0), others_);
    if (forces.grains.is_precise()) {
      each_lane([&](auto lane) {
        depths_[lane] += Sphere::depth_in_fractions({position_[lane], motion_[lane]},
                                                    {other_position_[lane], other_motion[lane]});
      });
    }
    PerLane<Index> pairs;
    each_lane([&](auto lane) {
      const Tag other = other_spin[lane].tag;
      pairs[lane] = spin_[lane].tag.material() * forces.materials + other.material();
      depths_[lane] = other.any(Tag::gone) ? 0 : depths_[lane];
      if constexpr (Tier::sticky) entries_[lane] &= other.any(Tag::gone) ? ~Slot::touching : ~0U;
    });
    pairs_.gather(forces.pair_table, pairs);
    each_lane([&](auto lane) {
      // Lanes that do not touch work on a harmless contact, and drop the result.
      const bool stretched = Tier::sticky && entries_[lane] >= Slot::touching;
      touch_.set(lane,
                 pairs_[lane].contact({position_[lane], motion_[lane], spin_[lane]},
                                      {other_position_[lane], other_motion[lane], other_spin[lane]},
                                      (stretched | (depths_[lane] > 0)) ? depths_[lane] : 1.0F));
    });
  }

  SALTATION_HD void respond(Index k, float dither) {
    const Slot first = list_[k];
    each_lane([&](auto lane) {
      const Slot slot{first.word + lane, first.first_of_history + lane, Tier::most_words};
      const bool touched = entries_[lane] >= Slot::touching;
      const auto pair = pairs_[lane].model;
      const Sphere::Contact touch = touch_[lane];
      const bool holds = Tier::holds(pair, touch);
      const bool touches = acts<Tier>(depths_[lane] > 0, touched, holds);
      auto history = slot.history().template read<Tier::most_words>();
      SALTATION_UNROLL_FULLY
      for (std::uint32_t& word : history.word) word = touched ? word : 0;
      Springs springs = Tier::unpacked(history);
      const Response response = Tier::respond(pair, touch, springs);
      slot.history().write(Tier::packed(springs, dither));
      slot.entry() = (entries_[lane] & ~Slot::touching) | (touches ? Slot::touching : 0);
      force_.set(lane, keep_if(touches, scales_[lane] * response.force));
      torque_.set(lane, keep_if(touches, scales_[lane] * response.torque));
      const Index rigidity = ContactSum::rigidity_of(touch, response, scales_[lane]);
      rigidity_[lane] += touches ? rigidity : 0;
      contacts_[lane] += touches ? 1 : 0;
      deepest_[lane] =
          greater(deepest_[lane], (touches & (response.stiffness > 0)) ? touch.overlap : 0);
    });
  }

  SALTATION_HD void add() {
    force_sum_.add(force_);
    torque_sum_.add(torque_);
  }

  [[nodiscard]] SALTATION_HD ContactSum sum(Index lane) const {
    return {force_sum_[lane], torque_sum_[lane], rigidity_[lane], contacts_[lane], deepest_[lane]};
  }

 private:
  template <class T>
  SALTATION_HD static Vec3<T> keep_if(bool keep, Vec3<T> v) {
    return {keep ? v.x : 0, keep ? v.y : 0, keep ? v.z : 0};
  }

  NeighbourList list_;
  Index now_, longest_;
  PerLane<Index> own_, counts_, entries_, others_, rigidity_, contacts_;
  PerLane<float> scales_, depths_, deepest_;
  Lanes<Position> position_, other_position_;
  Lanes<Motion> motion_;
  Lanes<Spin> spin_;
  Lanes<typename Forces<Tier>::Row> pairs_;
  Lanes<Sphere::Contact> touch_;
  Lanes<Vec3f> force_, torque_;
  LaneSums force_sum_, torque_sum_;
};

/// `first` is the start of a bundle.
template <class Model>
__attribute__((flatten)) void run_items(const Advance<Tuned<Model>>& advance, Index first,
                                        Index end, Step step) {
  using Tier = Tuned<Model>;
  const Forces<Tier>& forces = advance.forces;
  const Grains& grains = forces.grains;
  const Neighbours& lists = forces.neighbours;
  const Index now = grains.at(step);
  std::array<GrainLanes<Tier>, bundle_size / lane_count> sets;
  for (Index item = first; item < end; item += bundle_size) {
    const Index bundle = advance.row_of(item);
    const NeighbourList ahead =
        forces.list_of(bundle + bundle_size < lists.rows ? bundle + bundle_size : bundle);
    Index longest = 0;
    for (Index set = 0; set < sets.size(); ++set) {
      sets[set].load(forces, bundle + set * lane_count, now);
      longest = std::max(longest, sets[set].longest());
    }
    for (Index k = 0; k < longest; ++k) {
      std::array<GrainLanes<Tier>*, sets.size()> busy{};
      std::size_t count = 0;
      for (auto& set : sets) {
        busy[count] = &set;
        count += set.meet(forces, k) ? 1 : 0;
      }
      __builtin_prefetch(ahead[k].word);
      __builtin_prefetch(ahead[k].word + 16);
      for (std::size_t line = 0; count > 0 && line < 2 * Tier::most_words; ++line)
        __builtin_prefetch(ahead[k].first_of_history + 16 * line);
      for (std::size_t set = 0; set < count; ++set) busy[set]->measure(forces);
      for (std::size_t set = 0; set < count; ++set) busy[set]->respond(k, dither_of(step));
      for (std::size_t set = 0; set < count; ++set) busy[set]->add();
    }
    const Index rows = std::min(bundle_size, lists.rows - bundle);
    for (Index k = 0; k < rows; ++k) {
      const Index i = lists.grain_of(bundle + k);
      ContactSum sum = sets[k / lane_count].sum(k % lane_count);
      Index held = 1;
      for (; i >= lists.fine && k + 1 < rows && lists.grain_of(bundle + k + 1) == i; ++held) {
        ++k;
        sum = sum + sets[k / lane_count].sum(k % lane_count);
      }
      advance.conclude(bundle + k, step, grains.body(now + i), sum, held);
    }
  }
}

}  // namespace saltation::dem
