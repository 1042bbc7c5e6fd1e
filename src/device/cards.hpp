#pragma once

#include <span>
#include <string_view>

#include "device/launch_record.hpp"

namespace saltation {

inline constexpr int warp_threads = 32;
inline constexpr int most_block_threads = 1024;
inline constexpr int most_thread_registers = 255;

/// What one SM holds at a time.
struct Architecture {
  int capability;  ///< 90 for sm_90.
  int threads;
  int blocks;
  int shared_kibibytes;

  /// What the driver takes for itself in each block.
  [[nodiscard]] int reserved_shared_bytes() const { return capability >= 80 ? 1024 : 0; }
  [[nodiscard]] int most_block_shared_bytes() const {
    return 1024 * shared_kibibytes - reserved_shared_bytes();
  }
};

struct Card {
  std::string_view name;
  Architecture sm;
  int sms;
};

/// The first card of each architecture is a typical one.
std::span<const Card> known_cards();

/// All of a launch's shape but its count of blocks. `blocks_per_sm` is 0 if no block fits.
LaunchShape shape_on(const Card& card, int threads, int registers, int shared_bytes);

inline std::string architecture_name(int capability) { return "sm_" + std::to_string(capability); }

/// Says that a card cannot load this build's kernels, and what to do.
std::string not_covered(std::string_view name, int capability);

/// Only in a build with CUDA.
int capability_of_gpu(int index);

}  // namespace saltation
