#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "kernels/core/portable.hpp"

namespace saltation {

/// What caps the blocks that one SM holds at a time.
enum class Limiter { none, threads, blocks, registers, shared_memory };

/// How a kernel was launched. What a back end does not know is zero: on the CPU, all but `threads`.
struct LaunchShape {
  std::int64_t blocks = 0;
  int threads = 0;    ///< In a block; on the CPU, OpenMP threads.
  int registers = 0;  ///< For each thread.
  int shared_bytes = 0;
  int blocks_per_sm = 0;
  Limiter limiter = Limiter::none;
  int sms = 0;
  int max_threads_per_sm = 0;

  /// The share of an SM's warps that the kernel can keep resident.
  [[nodiscard]] double occupancy() const {
    const int warps = (threads + 31) / 32;
    return 32.0 * warps * blocks_per_sm / max_threads_per_sm;
  }
  [[nodiscard]] std::int64_t blocks_per_wave() const { return std::int64_t{blocks_per_sm} * sms; }
  [[nodiscard]] double waves() const {
    return static_cast<double>(blocks) / static_cast<double>(blocks_per_wave());
  }
  /// How full the last wave is.
  [[nodiscard]] double tail_fill() const {
    return static_cast<double>((blocks - 1) % blocks_per_wave() + 1) /
           static_cast<double>(blocks_per_wave());
  }

  bool operator==(const LaunchShape&) const = default;
};

/// One kernel in one shape over consecutive steps: one launch, and one time, for each step.
struct LaunchRecord {
  std::string kernel;
  Step first_step = 0;
  LaunchShape shape;
  std::int64_t items = 0;
  std::int64_t bytes = 0;  ///< That one launch must read and write.
  std::vector<std::uint64_t> nanoseconds;
};

}  // namespace saltation
