#pragma once

#include "kernels/core/cuda_entry.hpp"
#include "kernels/cuda/grid_barrier.cuh"

namespace saltation {

__device__ __forceinline__ std::uint64_t device_nanoseconds() {
  std::uint64_t time = 0;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
  return time;
}

/// Null if there is no room. Volatile reads keep no register busy from one call to the next.
__device__ __forceinline__ BlockStamp* own_stamp(const BlockStamps& sample) {
  Index block = 0;
  asm volatile("mov.u32 %0, %%ctaid.x;" : "=r"(block));
  return block < sample.count ? sample.data + block : nullptr;
}

__device__ __forceinline__ void stamp_block_start(const BlockStamps& sample) {
  if (sample.count == 0) return;
  BlockStamp* const stamp = own_stamp(sample);
  if (stamp == nullptr || threadIdx.x != 0) return;
  Index sm = 0;
  asm volatile("mov.u32 %0, %%smid;" : "=r"(sm));
  stamp->start = device_nanoseconds();
  stamp->sm = sm;
}

/// Each warp reports for itself, as a barrier would keep it resident for longer than it is.
__device__ __forceinline__ void stamp_warp_end(const BlockStamps& sample) {
  if (sample.count == 0) return;
  __syncwarp();
  Index lane = 0;
  asm volatile("mov.u32 %0, %%laneid;" : "=r"(lane));
  BlockStamp* const stamp = own_stamp(sample);
  if (stamp == nullptr || lane != 0) return;
  const std::uint64_t now = device_nanoseconds();
  atomicMax(reinterpret_cast<unsigned long long*>(&stamp->end), now);
  atomicAdd(&stamp->warp_ends, static_cast<std::uint32_t>(now));
}

__device__ __forceinline__ void stamp_launch_end(const Invocation& launch, Step step) {
  atomicMax(reinterpret_cast<unsigned long long*>(&launch.stamp(step)->end), device_nanoseconds());
}

/// A functor may ask for room for more blocks on each SM, at the price of fewer registers.
template <class Functor>
constexpr int min_blocks_of() {
  if constexpr (requires { Functor::min_blocks; }) return Functor::min_blocks;
  return 1;
}

/// Calls `work(block, step)` unless the batch has halted, and keeps the launch's time.
template <class Work>
__device__ __forceinline__ void run_block(const Invocation& launch, Work work) {
  stamp_block_start(launch.sample);
#if __CUDA_ARCH__ >= 900
  if (launch.stagger == Stagger::leads) asm volatile("griddepcontrol.launch_dependents;");
#endif
  if (launch.halted()) return;
  const Step step = launch.now();
  if (launch.stamps != nullptr && blockIdx.x == 0 && threadIdx.x == 0 && !launch.continues) {
    launch.stamp(step)->start = device_nanoseconds();
  }
  const bool backwards = launch.alternates && sweeps_backwards(step);
  work(backwards ? gridDim.x - 1 - blockIdx.x : blockIdx.x, step);
  if (launch.stamps != nullptr && blockIdx.x >= launch.last_wave) {
    __syncthreads();
    if (threadIdx.x == 0) stamp_launch_end(launch, step);
  }
  stamp_warp_end(launch.sample);
#if __CUDA_ARCH__ >= 900
  if (launch.stagger == Stagger::follows && blockIdx.x == 0)
    asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

template <class Functor>
__global__ void __launch_bounds__(block_threads, min_blocks_of<Functor>())
    each_item(const __grid_constant__ Functor functor, const __grid_constant__ Invocation launch) {
  run_block(launch, [&](Index block, Step step) {
    const Index item = block * block_threads + threadIdx.x;
    if (item < launch.items) call(functor, item, step);
  });
}

template <class Functor>
__global__ void __launch_bounds__(Functor::tile_threads, min_blocks_of<Functor>())
    each_tile(const __grid_constant__ Functor functor, const __grid_constant__ Invocation launch) {
  run_block(launch, [&](Index tile, Step step) { run_tile(functor, tile, step); });
}

/// The part of a phase that falls to this block.
template <int Threads, class Functor>
__device__ __forceinline__ void run_share(const Functor& functor, Index items, Step step) {
  if constexpr (Tiled<Functor>) {
    run_tile(functor, blockIdx.x, step);
  } else {
    const Index threads = gridDim.x * Threads;
    // A phase that would leave some blocks idle has its warps dealt out over all of them.
    const Index first = items <= threads - Threads
                            ? (threadIdx.x / 32 * gridDim.x + blockIdx.x) * 32 + threadIdx.x % 32
                            : blockIdx.x * Threads + threadIdx.x;
    for (Index item = first; item < items; item += threads) call(functor, item, step);
  }
}

/// Such a phase is passed over, with its barrier, until the step that it names.
template <class Functor>
concept Occasional = requires(Functor functor) {
  functor.next_step();
};

/// Whether the next step of other blocks may begin before this one has ended its tile.
template <class Functor>
__device__ __forceinline__ bool may_arrive_early(const Functor& /*functor*/, Index /*tile*/) {
  return false;
}

/// The steps of a cooperative kernel, as one of its threads goes through them.
template <bool Sampled, int Threads>
class PhaseLoop {
 public:
  __device__ explicit PhaseLoop(const LoopInvocation& loop) : loop_(loop), barrier_(loop.clock) {}

  template <class... Phases>
  __device__ __forceinline__ void run(const Phases&... functors) {
    // A phase may ask for a halt after its step, and never before, so all blocks stop together.
    halted_ = *static_cast<const volatile Step*>(&loop_.clock->halt) <= loop_.first;
    const unsigned all = with_items<Phases...>(true);
    const unsigned regular = with_items<Phases...>(false);
    Step occasion = next_occasion(functors...);
    for (Step step = loop_.first; step < loop_.end && !halted_; step += loop_.stride) {
      const unsigned due = step == occasion ? all : regular;
      int k = 0;
      ((run_phase(functors, loop_.phases[k], step, due >> k), ++k), ...);
      if (step == occasion) occasion = next_occasion(functors...);
    }
  }

 private:
  /// A bit for each such phase.
  template <class... Phases>
  __device__ __forceinline__ unsigned with_items(bool occasional_too) const {
    unsigned bits = 0;
    int k = 0;
    ((bits |= (loop_.phases[k].items > 0 && (occasional_too || !Occasional<Phases>)) << k, ++k),
     ...);
    return bits;
  }

  template <class... Phases>
  __device__ __forceinline__ Step next_occasion(const Phases&... functors) const {
    Step next = StepClock::unasked;
    const LoopInvocation::Phase* phase = loop_.phases;
    const auto ask = [&]<class Functor>(const Functor& functor) {
      if constexpr (Occasional<Functor>) {
        if (phase->items > 0) next = min(next, functor.next_step());
        __syncthreads();  // before any thread can change that
      }
      ++phase;
    };
    (ask(functors), ...);
    return next;
  }

  /// `due` has a bit for this phase, and one for each after it.
  template <class Functor>
  __device__ __forceinline__ void run_phase(const Functor& functor,
                                            const LoopInvocation::Phase& phase, Step step,
                                            unsigned due) {
    if (phase.items == 0) return;
    const auto stamp = [&](std::uint64_t Stamp::*side) {
      if (!keeps_time_ || phase.stamps == nullptr) return;
      phase.stamps[ring_row(step)].*side = device_nanoseconds();
    };
    stamp(&Stamp::start);
    if (!Occasional<Functor> || (due & 1) != 0) {
      const bool early = may_arrive_early(functor, blockIdx.x) && due == 1;
      if (early) barrier_.arrive_early();
      if constexpr (Sampled) stamp_block_start(phase.sample);
      run_share<Threads>(functor, phase.items, step);
      if constexpr (Sampled) stamp_warp_end(phase.sample);
      halted_ = barrier_.pass(early, step + loop_.stride);
    }
    stamp(&Stamp::end);
  }

  const LoopInvocation& loop_;
  GridBarrier barrier_;
  bool keeps_time_ = blockIdx.x == 0 && threadIdx.x == 0;
  bool halted_ = false;
};

template <bool Sampled, int Threads, class... Phases>
__global__ void __launch_bounds__(Threads, Threads == loop_threads ? 3 : 1)
    each_step(const __grid_constant__ LoopInvocation loop,
              const __grid_constant__ Phases... functors) {
  PhaseLoop<Sampled, Threads>(loop).run(functors...);
}

template <class Functor>
const void* cuda_entry() {
  if constexpr (Tiled<Functor>) {
    return reinterpret_cast<const void*>(each_tile<Functor>);
  } else {
    return reinterpret_cast<const void*>(each_item<Functor>);
  }
}

template <class... Phases>
const void* cuda_loop_entry(bool sampled) {
  static_assert(sizeof...(Phases) <= LoopInvocation::most_phases);
  constexpr int threads = loop_threads_of<Phases...>();
  constexpr bool has_twin = threads == loop_threads;
  return reinterpret_cast<const void*>(sampled ? each_step<true, threads, Phases...>
                                               : each_step<!has_twin, threads, Phases...>);
}

}  // namespace saltation
