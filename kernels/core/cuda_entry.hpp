#pragma once

// What the host compiler sees of the CUDA kernels. The .cu files instantiate these.

#include "kernels/core/clock.hpp"

namespace saltation {

inline constexpr int block_threads = 128;
inline constexpr int loop_threads = 256;

/// On the GPU such a functor is given a whole block at a time, with `tile_shared_bytes` of shared
/// memory, through an overload `run_tile(functor, tile, step)`.
template <class Functor>
concept Tiled = requires {
  Functor::tile_threads;
};

/// The threads in a block of a cooperative kernel. One whose first phase is tiled has a single
/// block on each SM, and that is its tile.
template <class First, class... Rest>
constexpr int loop_threads_of() {
  if constexpr (Tiled<First>) return First::tile_threads;
  return loop_threads;
}

/// A kernel with the arguments (Functor, Invocation).
template <class Functor>
const void* cuda_entry();

/// What a cooperative kernel is told besides its functors.
struct LoopInvocation {
  static constexpr int most_phases = 9;

  struct Phase {
    Index items;
    Stamp* stamps;  ///< A ring; null for no record.
    BlockStamps sample{};
  };

  StepClock* clock;
  Step first, end, stride;
  bool sampled;  ///< Whether blocks are stamped, for which this must be a single pass.
  Phase phases[most_phases];
};

/// A cooperative kernel with the arguments (LoopInvocation, Phases...), which runs the phases in
/// order until the clock halts. Sampled steps have a twin where their stamps make registers spill.
template <class... Phases>
const void* cuda_loop_entry(bool sampled);

/// An exclusive prefix sum in place, in CUB's manner: null scratch asks for its size. Returns a
/// cudaError_t.
int cuda_scan(void* scratch, std::size_t& scratch_bytes, Index* values, std::size_t count,
              void* stream);

}  // namespace saltation
