#pragma once

#include <cooperative_groups.h>

#include "kernels/cuda/entry.hpp"

namespace saltation {

__device__ __forceinline__ std::uint64_t device_nanoseconds() {
  std::uint64_t time = 0;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
  return time;
}

/// A functor may ask for room for more blocks on each SM, at the price of fewer registers.
template <class Functor>
constexpr int min_blocks_of() {
  if constexpr (requires { Functor::min_blocks; }) return Functor::min_blocks;
  return 1;
}

template <class Functor>
__global__ void __launch_bounds__(block_threads, min_blocks_of<Functor>())
    each_item(const __grid_constant__ Functor functor, const __grid_constant__ Invocation launch) {
  if (launch.halted()) return;
  const Step step = launch.now();
  if (launch.stamps != nullptr && blockIdx.x == 0 && threadIdx.x == 0) {
    launch.stamp(step)->start = device_nanoseconds();
  }
  const bool backwards = launch.clock != nullptr && sweeps_backwards(step);
  const Index block = backwards ? gridDim.x - 1 - blockIdx.x : blockIdx.x;
  const Index item = block * block_threads + threadIdx.x;
  if (item < launch.items) call(functor, item, step);
  if (launch.stamps != nullptr && blockIdx.x >= launch.last_wave) {
    __syncthreads();
    if (threadIdx.x == 0) {
      atomicMax(reinterpret_cast<unsigned long long*>(&launch.stamp(step)->end),
                device_nanoseconds());
    }
  }
}

template <class First, class Second>
__global__ void __launch_bounds__(loop_threads, 3)
    each_step(const __grid_constant__ First first, const __grid_constant__ Invocation first_launch,
              const __grid_constant__ Second second,
              const __grid_constant__ Invocation second_launch) {
  const auto grid = cooperative_groups::this_grid();
  const Index threads = gridDim.x * loop_threads;
  const bool keeps_time = second_launch.stamps != nullptr && grid.thread_rank() == 0;
  std::uint64_t time = keeps_time ? device_nanoseconds() : 0;
  const auto end_phase = [&](const Invocation& launch, Step step) {
    grid.sync();
    if (!keeps_time) return;
    const std::uint64_t start = time;
    time = device_nanoseconds();
    launch.stamps[ring_row(step)] = {start, time};
  };

  // A phase may ask for a halt after this step, and never before it, so all blocks stop together.
  const volatile Step& halt = second_launch.clock->halt;
  const Step end = second_launch.clock->end;
  for (Step step = second_launch.now(); step < end && step < halt; ++step) {
    if (first_launch.items > 0) {
      // The first phase is short: its warps are dealt out over all blocks.
      const Index warp = threadIdx.x / 32 * gridDim.x + blockIdx.x;
      for (Index item = warp * 32 + threadIdx.x % 32; item < first_launch.items; item += threads) {
        call(first, item, step);
      }
      end_phase(first_launch, step);
    }
    for (Index item = blockIdx.x * loop_threads + threadIdx.x; item < second_launch.items;
         item += threads) {
      call(second, item, step);
    }
    end_phase(second_launch, step);
  }
}

template <class Functor>
const void* cuda_entry() {
  return reinterpret_cast<const void*>(each_item<Functor>);
}

template <class First, class Second>
const void* cuda_loop_entry() {
  return reinterpret_cast<const void*>(each_step<First, Second>);
}

}  // namespace saltation
