#include "device/cuda/gpu.hpp"
#include "device/device.hpp"

namespace saltation {
namespace {

/// The card's own, set to keep what is freed. Null if it has none.
cudaMemPool_t pool_of(int index, const cudaDeviceProp& card) {
  if (card.memoryPoolsSupported == 0) return nullptr;
  cudaMemPool_t pool = nullptr;
  check_cuda(cudaDeviceGetDefaultMemPool(&pool, index));
  std::uint64_t kept = UINT64_MAX;
  check_cuda(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &kept));
  // Looking for room among what other streams are freeing makes a set-up five times as slow.
  int off = 0;
  for (const auto way :
       {cudaMemPoolReuseAllowOpportunistic, cudaMemPoolReuseAllowInternalDependencies,
        cudaMemPoolReuseFollowEventDependencies}) {
    check_cuda(cudaMemPoolSetAttribute(pool, way, &off));
  }
  return pool;
}

/// One of several on a card, each with a thread and a hardware queue of its own. It avoids the
/// calls that hold up other threads: cudaFree, and copies between the card and ordinary memory.
class CudaPart final : public CudaGpu {
 public:
  CudaPart(const CudaGpu& whole, int parts) : CudaGpu(whole, parts) {
    // There may be more parts than cores.
    check_cuda(cudaSetDeviceFlags(cudaDeviceScheduleYield));
  }

  void copy(void* to, const void* from, std::size_t bytes, StreamRole role) override {
    CudaGpu::copy(to, from, bytes, role);
    if (role == StreamRole::output) finish(StreamRole::main);
  }

  void order(StreamRole /*later*/, StreamRole /*earlier*/) override {}

  /// Output has landed already, so the writer's thread leaves alone a stream that may be capturing.
  void finish(StreamRole role) override {
    if (role != StreamRole::output) CudaGpu::finish(role);
  }

  void use_managed_memory() override {}

 private:
  [[nodiscard]] bool pools(Memory memory) const {
    return memory == Memory::device && pool_ != nullptr;
  }

  void* obtain(std::size_t bytes, Memory memory) override {
    if (!pools(memory)) return CudaGpu::obtain(bytes, memory);
    void* data = nullptr;
    const cudaError_t code = cudaMallocFromPoolAsync(&data, bytes, pool_, on(StreamRole::main));
    if (code == cudaErrorMemoryAllocation) return nullptr;
    check_cuda(code);
    return data;
  }

  void give_back(void* data, Memory memory) noexcept override {
    if (!pools(memory)) return CudaGpu::give_back(data, memory);
    cudaFreeAsync(data, on(StreamRole::main));
  }

  cudaMemPool_t pool_ = pool_of(index_, card_);
};

}  // namespace

std::unique_ptr<Gpu> open_gpu_part(const Gpu& whole, int parts) {
  return std::make_unique<CudaPart>(dynamic_cast<const CudaGpu&>(whole), parts);
}

}  // namespace saltation
