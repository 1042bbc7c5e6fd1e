#pragma once

#include "kernels/core/portable.hpp"

namespace saltation {

/// Starts to bring a sector into the L1 cache, which each grid barrier empties. A prefetch reaches
/// only the L2 cache, so this is a copy that nothing waits for.
__device__ __forceinline__ void preload([[maybe_unused]] const void* address) {
#if __CUDA_ARCH__ >= 800
  constexpr Index most_threads = 1024;
  __shared__ std::uint32_t unread[most_threads];
  const auto to = static_cast<Index>(__cvta_generic_to_shared(unread + threadIdx.x));
  asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" ::"r"(to), "l"(address));
#endif
}

/// The `nth` sector of a table, if it has that many.
template <class T>
__device__ __forceinline__ void preload(const T* table, Index count, Index nth) {
  constexpr Index sector_bytes = 32;
  if (nth * sector_bytes < count * sizeof(T))
    preload(reinterpret_cast<const char*>(table) + nth * sector_bytes);
}

}  // namespace saltation
