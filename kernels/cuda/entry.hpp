#pragma once

// What the host compiler sees of the CUDA kernels. The .cu files instantiate these.

#include "kernels/core/clock.hpp"

namespace saltation {

inline constexpr int block_threads = 128;
inline constexpr int loop_threads = 256;

/// A kernel with the arguments (Functor, Invocation).
template <class Functor>
const void* cuda_entry();

/// A cooperative kernel with the arguments (First, Invocation, Second, Invocation), which runs the
/// two in turn until the clock halts.
template <class First, class Second>
const void* cuda_loop_entry();

/// An exclusive prefix sum in place, in CUB's manner: null scratch asks for its size. Returns a
/// cudaError_t.
int cuda_scan(void* scratch, std::size_t& scratch_bytes, Index* values, std::size_t count,
              void* stream);

}  // namespace saltation
