#pragma once

#include "kernels/particles/contact.hpp"

namespace saltation {

inline constexpr Index tile_size = 32;

/// One place in a grain's list: a neighbour and, while they touch, their history.
struct Slot {
  static constexpr std::uint32_t touching = 1U << 31;

  std::uint32_t* words;

  /// The neighbour's index, with the `touching` bit if the history holds.
  [[nodiscard]] SALTATION_HD std::uint32_t& entry() const { return *words; }

  [[nodiscard]] SALTATION_HD History history(bool rolling) const {
    return {vector(1), rolling ? vector(4) : Vec3f{}};
  }
  SALTATION_HD void set_history(const History& history, bool rolling) const {
    set_vector(1, history.sliding);
    if (rolling) set_vector(4, history.rolling);
  }

 private:
  [[nodiscard]] SALTATION_HD Vec3f vector(std::size_t plane) const {
    return {bits_as<float>(words[plane * tile_size]),
            bits_as<float>(words[(plane + 1) * tile_size]),
            bits_as<float>(words[(plane + 2) * tile_size])};
  }
  SALTATION_HD void set_vector(std::size_t plane, Vec3f value) const {
    words[plane * tile_size] = bits_as<std::uint32_t>(value.x);
    words[(plane + 1) * tile_size] = bits_as<std::uint32_t>(value.y);
    words[(plane + 2) * tile_size] = bits_as<std::uint32_t>(value.z);
  }
};

SALTATION_HD constexpr Index words_per_slot(bool rolling) { return rolling ? 7 : 4; }

struct NeighbourList {
  std::uint32_t* words;
  Index stride;

  SALTATION_HD Slot operator[](Index slot) const { return {words + std::size_t{slot} * stride}; }
};

/// Full neighbour lists. The lists of a tile of grains lie together, word by word, so that a warp
/// reads whole cache lines from one stretch of memory.
struct Neighbours {
  std::uint32_t* words;
  Index width;  ///< Slots for each grain.

  [[nodiscard]] SALTATION_HD NeighbourList of(Index i, bool rolling) const {
    const Index stride = words_per_slot(rolling) * tile_size;
    const Index tile_words = width * stride;
    std::uint32_t* first = words + std::size_t{i / tile_size} * tile_words + i % tile_size;
#ifdef __CUDA_ARCH__
    // Keeps the sum in registers, where the compiler would work it out again for every slot.
    asm("" : "+l"(first));
    __builtin_assume(__isGlobal(first));
#endif
    return {first, stride};
  }
};

}  // namespace saltation
