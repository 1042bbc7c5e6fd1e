#pragma once

// How a CPU thread runs Advance. One contact is a long chain of dependent operations, so contacts
// are lined up in columns and the same law is applied to eight at a time. The bits do not change.

#include <algorithm>
#include <array>
#include <utility>

#include "kernels/particles/advance.hpp"

namespace saltation {

/// Structs of floats, stored one field after another.
template <class T, std::size_t Rows>
class Columns {
 public:
  SALTATION_HD void set(std::size_t row, const T& value) {
    set(row, bits_as<Row>(value), std::make_index_sequence<fields>());
  }
  SALTATION_HD T operator[](std::size_t row) const {
    return get(row, std::make_index_sequence<fields>());
  }

 private:
  static constexpr std::size_t fields = sizeof(T) / sizeof(float);
  struct Row {
    float field[fields];
  };

  template <std::size_t... K>
  SALTATION_HD void set(std::size_t row, const Row& values, std::index_sequence<K...> /*fields*/) {
    ((columns_[K][row] = values.field[K]), ...);
  }
  template <std::size_t... K>
  [[nodiscard]] SALTATION_HD T get(std::size_t row, std::index_sequence<K...> /*fields*/) const {
    return bits_as<T>(Row{{columns_[K][row]...}});
  }

  alignas(32) float columns_[fields][Rows];
};

/// Contacts that wait to be worked out.
template <class Rule>
class ContactBatch {
 public:
  explicit ContactBatch(const Pairing* table) : table_(table) { pairing_of_.fill(no_index); }

  SALTATION_HD void add(const Encounter& encounter, Index pairing, const History& history,
                        Slot slot, float scale, ContactSum& sum) {
    encounters_.set(size_, encounter);
    sliding_.set(size_, history.sliding);
    if (Rule::rolling) rolling_.set(size_, history.rolling);
    if (pairing_of_[size_] != pairing) {
      pairing_of_[size_] = pairing;
      pairings_.set(size_, table_[pairing]);
    }
    scales_[size_] = scale;
    slots_[size_] = slot;
    sums_[size_] = &sum;
    if (++size_ == rows) flush();
  }

  __attribute__((noinline)) void flush() {
    const std::size_t size = std::exchange(size_, 0);
#pragma GCC ivdep
    for (std::size_t k = 0; k < size; ++k) {
      const Pairing pair = pairings_[k];
      History history{sliding_[k], Rule::rolling ? rolling_[k] : Vec3f{}};
      const Response response = Rule::respond(pair, encounters_[k].touch(pair), history);
      shares_.set(k, ContactSum::share_of(response, scales_[k]));
      sliding_.set(k, history.sliding);
      if (Rule::rolling) rolling_.set(k, history.rolling);
    }
    for (std::size_t k = 0; k < size; ++k) {
      sums_[k]->add(shares_[k]);
      slots_[k].set_history({sliding_[k], Rule::rolling ? rolling_[k] : Vec3f{}}, Rule::rolling);
    }
  }

 private:
  static constexpr std::size_t rows = 72;

  const Pairing* table_;
  std::size_t size_ = 0;
  Columns<Encounter, rows> encounters_;
  Columns<Pairing, rows> pairings_;
  Columns<Vec3f, rows> sliding_, rolling_;
  Columns<ContactSum::Share, rows> shares_;
  std::array<float, rows> scales_;
  std::array<Index, rows> pairing_of_;
  std::array<Slot, rows> slots_;
  std::array<ContactSum*, rows> sums_;
};

/// `first` is the start of a tile.
template <class Rule>
void run_items(const Advance<Rule>& advance, Index first, Index end, Step step) {
  const Forces<Rule>& forces = advance.forces;
  const Grains& grains = forces.grains;
  const Index now = grains.at(step);
  ContactBatch<Rule> batch(forces.pairings);
  for (Index item = first; item < end; item += tile_size) {
    const Index tile = advance.grain_of(item);
    const Index count = std::min(tile_size, grains.count - tile);
    std::array<ContactSum, tile_size> sums;
    for (Index k = 0; k < count; ++k) {
      const Body own = grains.body(now + tile + k);
      if (own.spin.tag.neighbours() == 0) continue;
      const std::uint32_t* ahead = forces.neighbours.of(tile + tile_size, Rule::rolling).words;
      __builtin_prefetch(ahead + std::size_t{k * tile_size});
      __builtin_prefetch(ahead + std::size_t{k * tile_size} + tile_size / 2);
      const Index row = own.spin.tag.material() * forces.materials;
      const float scale = forces.sum_scale(own);
      forces.template each_contact<true>(
          tile + k, now, own, [&](Slot slot, const Body& other, const History& history) {
            batch.add(Encounter::of(own, other), row + other.spin.tag.material(), history, slot,
                      scale, sums[k]);
          });
    }
    batch.flush();
    for (Index k = 0; k < count; ++k) {
      advance.finish(tile + k, step, grains.body(now + tile + k), sums[k]);
    }
  }
}

}  // namespace saltation
