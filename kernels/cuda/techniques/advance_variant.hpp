#pragma once

// Forms of the grains' kernel that exist to be measured: see docs/techniques.md.

#include "kernels/particles/step/advance.hpp"

namespace saltation::dem {

/// Reads neighbours through the read-only cache, and materials from constant memory, if asked to.
template <class Row>
struct ChosenFetch {
  bool read_only, constant;
  Row table[16];  ///< A kernel's arguments are in constant memory.

  template <class T>
  [[nodiscard]] SALTATION_HD T gather(const T* record) const {
#ifdef __CUDA_ARCH__
    const auto* words = reinterpret_cast<const uint4*>(record);
    return bits_as<T>(read_only ? __ldg(words) : __ldca(words));
#else
    return *record;
#endif
  }
  [[nodiscard]] SALTATION_HD Row pair(const Row* global, Index k) const {
    if (constant) return table[k];
    return global[k];
  }
};

/// For a launch of any count of blocks, of up to `tile_threads` each.
template <class Tier>
struct AdvanceVariant {
  static constexpr auto name = Advance<Tier>::name;
  static constexpr int min_blocks = Advance<Tier>::min_blocks / 2;
  static constexpr int tile_threads = 256;
  static constexpr int tile_shared_bytes = 0;
  static constexpr bool gpu_only = true;

  Advance<Tier, ChosenFetch<Pair<typename Tier::Parameters>>> advance;
  Index* tickets;  ///< Counts the shares that are done, and is zero again after a launch.

  [[nodiscard]] Index tiles() const { return (advance.items + tile_threads - 1) / tile_threads; }
};

}  // namespace saltation::dem
