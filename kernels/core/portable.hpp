#pragma once

#include <cstddef>
#include <cstdint>

#ifdef __CUDACC__
#define SALTATION_HD __host__ __device__ __forceinline__
#else
#define SALTATION_HD inline __attribute__((always_inline))
#endif

// For what few threads need, so that it takes no registers from the rest.
#ifdef __CUDACC__
#define SALTATION_RARE __host__ __device__ __noinline__
#else
#define SALTATION_RARE __attribute__((noinline))
#endif

#ifdef __CUDA_ARCH__
#define SALTATION_PRAGMA(text) _Pragma(#text)
#define SALTATION_UNROLL(times) SALTATION_PRAGMA(unroll times)
#else
#define SALTATION_UNROLL(times)
#endif

// For a short loop over an array that must stay in registers, or in SIMD lanes.
#if defined(__CUDA_ARCH__)
#define SALTATION_UNROLL_FULLY _Pragma("unroll")
#elif defined(__CUDACC__)
#define SALTATION_UNROLL_FULLY
#else
#define SALTATION_UNROLL_FULLY _Pragma("GCC unroll 32")
#endif

namespace saltation {

/// Counts the items of one rank.
using Index = std::uint32_t;
using Step = std::int64_t;

inline constexpr Index no_index = ~Index{0};

/// Asks for a line to be brought into the L2 cache, which takes no register.
SALTATION_HD void prefetch([[maybe_unused]] const void* address) {
#ifdef __CUDA_ARCH__
  asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
#endif
}

}  // namespace saltation
