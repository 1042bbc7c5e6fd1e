#pragma once

#include "kernels/core/clock.hpp"

namespace saltation {

/// The barrier of a cooperative kernel. Its count lies beside the batch's halt, so the look that
/// ends the wait also tells whether to go on. The arrivals of all blocks add up to the top bit.
class GridBarrier {
 public:
  __device__ explicit GridBarrier(StepClock* clock)
      : clock_(clock), sense_(*static_cast<volatile std::uint32_t*>(&clock->arrivals)) {}

  /// For a block that has nothing to show to the others, before its work.
  __device__ __forceinline__ void arrive_early() const {
    if (threadIdx.x != 0) return;
    asm volatile("red.relaxed.gpu.global.add.u32 [%0], %1;" ::"l"(&clock_->arrivals), "r"(share()));
  }

  /// Returns whether the batch halts before `step`.
  __device__ __forceinline__ bool pass(bool has_arrived, Step step) {
    __syncthreads();
    Step halt = StepClock::unasked;
    if (threadIdx.x == 0) {
      if (!has_arrived) arrive();
      halt = wait();
    }
    sense_ ^= top;
    return __syncthreads_or(halt <= step) != 0;
  }

 private:
  static constexpr std::uint32_t top = 1U << 31;

  __device__ __forceinline__ static std::uint32_t share() {
    return blockIdx.x == 0 ? top - (gridDim.x - 1) : 1;
  }

  __device__ __forceinline__ void arrive() const {
    asm volatile("red.release.gpu.global.add.u32 [%0], %1;" ::"l"(&clock_->arrivals), "r"(share())
                 : "memory");
  }

  __device__ __forceinline__ Step wait() const {
    Step halt = 0;
    std::uint64_t arrivals = 0;
    do {
      asm volatile("{ " SALTATION_LOAD_WHOLE("acquire") " }"
                   : "=l"(halt), "=l"(arrivals)
                   : "l"(&clock_->halt)
                   : "memory");
    } while (((arrivals ^ sense_) & top) == 0);
    return halt;
  }

  StepClock* clock_;
  std::uint32_t sense_;  ///< Has the top bit of the count before the next barrier.
};

}  // namespace saltation
