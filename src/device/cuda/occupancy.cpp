#include "device/cuda/occupancy.hpp"

#include <cuda_occupancy.h>

#include "device/cuda/check.hpp"

namespace saltation {
namespace {

/// Where several limits are met at once, the one that no change to the kernel would lift.
Limiter limiter_of(const cudaFuncAttributes& kernel, int threads, const cudaDeviceProp& card) {
  const cudaOccDeviceProp device(card);
  const cudaOccFuncAttributes function(kernel);
  const cudaOccDeviceState state;
  cudaOccResult result{};
  if (cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &function, &state, threads, 0) !=
      CUDA_OCC_SUCCESS) {
    return Limiter::none;
  }
  if ((result.limitingFactors & OCC_LIMIT_WARPS) != 0) return Limiter::threads;
  if ((result.limitingFactors & OCC_LIMIT_BLOCKS) != 0) return Limiter::blocks;
  if ((result.limitingFactors & OCC_LIMIT_REGISTERS) != 0) return Limiter::registers;
  return Limiter::shared_memory;
}

}  // namespace

LaunchShape shape_of(const void* kernel, int threads, const cudaDeviceProp& card) {
  cudaFuncAttributes attributes{};
  check_cuda(cudaFuncGetAttributes(&attributes, kernel));
  int blocks_per_sm = 0;
  check_cuda(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks_per_sm, kernel, threads, 0));
  return {.threads = threads,
          .registers = attributes.numRegs,
          .shared_bytes = static_cast<int>(attributes.sharedSizeBytes),
          .blocks_per_sm = blocks_per_sm,
          .limiter = limiter_of(attributes, threads, card),
          .sms = card.multiProcessorCount,
          .max_threads_per_sm = card.maxThreadsPerMultiProcessor};
}

}  // namespace saltation
