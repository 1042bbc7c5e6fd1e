#include "device/cuda/gpu.hpp"

#include <cuda_occupancy.h>

#include <string_view>

#include "device/cards.hpp"

namespace saltation {
namespace {

/// Where several limits are met at once, the one that no change to the kernel would lift.
Limiter limiter_of(const Kernel& kernel, const cudaFuncAttributes& attributes,
                   const cudaDeviceProp& card) {
  const cudaOccDeviceProp device(card);
  const cudaOccFuncAttributes function(attributes);
  const cudaOccDeviceState state;
  cudaOccResult result{};
  if (cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &function, &state, kernel.threads,
                                              kernel.shared_bytes) != CUDA_OCC_SUCCESS) {
    return Limiter::none;
  }
  if ((result.limitingFactors & OCC_LIMIT_WARPS) != 0) return Limiter::threads;
  if ((result.limitingFactors & OCC_LIMIT_BLOCKS) != 0) return Limiter::blocks;
  if ((result.limitingFactors & OCC_LIMIT_REGISTERS) != 0) return Limiter::registers;
  return Limiter::shared_memory;
}

}  // namespace

GpuCount count_gpus() {
  int count = 0;
  const cudaError_t code = cudaGetDeviceCount(&count);
  if (code == cudaErrorInsufficientDriver) return {0, "no NVIDIA driver that suits this build"};
  if (code != cudaSuccess) return {0, cudaGetErrorString(code)};
  return {count, "no GPU is visible"};
}

std::string why_unusable(int index) {
  cudaFuncAttributes attributes{};
  cudaError_t code = cudaSetDevice(index);
  if (code == cudaSuccess) code = cudaFuncGetAttributes(&attributes, cuda_entry<Mark>());
  constexpr std::array no_code_for_it{cudaErrorNoKernelImageForDevice,
                                      cudaErrorInvalidDeviceFunction,
                                      cudaErrorUnsupportedPtxVersion, cudaErrorJitCompilerNotFound,
                                      cudaErrorJitCompilationDisabled};
  if (std::ranges::count(no_code_for_it, code) == 0) {
    check_cuda(code);
    return {};
  }
  cudaGetLastError();
  cudaDeviceProp card{};
  check_cuda(cudaGetDeviceProperties(&card, index));
  return not_covered(card.name, capability_of_gpu(index));
}

std::unique_ptr<Gpu> open_gpu(int index) {
  check_cuda(cudaSetDevice(index));
  cudaDeviceProp card{};
  check_cuda(cudaGetDeviceProperties(&card, index));
  std::size_t free = 0;
  std::size_t total = 0;
  check_cuda(cudaMemGetInfo(&free, &total));
  const std::size_t identity =
      std::hash<std::string_view>{}({card.uuid.bytes, sizeof card.uuid.bytes});
  std::array<char, 32> bus_id{};
  check_cuda(cudaDeviceGetPCIBusId(bus_id.data(), bus_id.size(), index));
  int mps = 0;
  // cudaDevAttrMpsEnabled, which older toolkits do not name and older drivers do not know.
  const auto mps_enabled = static_cast<cudaDeviceAttr>(133);
  if (cudaDeviceGetAttribute(&mps, mps_enabled, index) != cudaSuccess) cudaGetLastError();
  return std::make_unique<CudaGpu>(
      index, card,
      DeviceInfo{true, card.name, identity, 1, free, bus_id.data(),
                 static_cast<std::size_t>(card.l2CacheSize), mps != 0,
                 card.major >= 9 && CUDART_VERSION >= 12030, card.multiProcessorCount});
}

LaunchShape shape_of(const Kernel& kernel, const cudaDeviceProp& card) {
  cudaFuncAttributes attributes{};
  check_cuda(cudaFuncGetAttributes(&attributes, kernel.on_gpu));
  int blocks_per_sm = 0;
  check_cuda(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks_per_sm, kernel.on_gpu,
                                                           kernel.threads, kernel.shared_bytes));
  return {.threads = kernel.threads,
          .registers = attributes.numRegs,
          .shared_bytes = static_cast<int>(attributes.sharedSizeBytes) + kernel.shared_bytes,
          .blocks_per_sm = blocks_per_sm,
          .limiter = limiter_of(kernel, attributes, card),
          .sms = card.multiProcessorCount,
          .max_threads_per_sm = card.maxThreadsPerMultiProcessor};
}

int capability_of_gpu(int index) {
  cudaDeviceProp card{};
  check_cuda(cudaGetDeviceProperties(&card, index));
  return 10 * card.major + card.minor;
}

}  // namespace saltation
