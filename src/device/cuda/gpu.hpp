#pragma once

#include <cuda_runtime_api.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <unordered_map>

#include "device/buffer.hpp"
#include "device/cuda/check.hpp"
#include "device/kernel.hpp"
#include "device/launch_record.hpp"

namespace saltation {

/// All of a launch's shape but its count of blocks.
LaunchShape shape_of(const Kernel& kernel, const cudaDeviceProp& card);

class CudaReplay final : public Replay {
 public:
  explicit CudaReplay(cudaStream_t stream) : stream_(stream) {}

  void capture(const std::function<void()>& queue) override {
    check_cuda(cudaStreamBeginCapture(stream_, cudaStreamCaptureModeThreadLocal));
    queue();
    cudaGraph_t captured = nullptr;
    check_cuda(cudaStreamEndCapture(stream_, &captured));
    const CudaOwner<cudaGraph_t> graph(captured, cudaGraphDestroy);

    // Most rebuilds change only counts and pointers, and an update is cheaper than a new graph.
    cudaGraphExecUpdateResultInfo result{};
    if (graph_ && cudaGraphExecUpdate(graph_.get(), captured, &result) == cudaSuccess) return;
    cudaGetLastError();
    cudaGraphExec_t fresh = nullptr;
    check_cuda(
        cudaGraphInstantiateWithFlags(&fresh, captured, cudaGraphInstantiateFlagUseNodePriority));
    graph_.reset(fresh);
  }

  void play() override { check_cuda(cudaGraphLaunch(graph_.get(), stream_)); }

 private:
  cudaStream_t stream_;
  CudaOwner<cudaGraphExec_t> graph_{nullptr, cudaGraphExecDestroy};
};

inline CudaOwner<cudaStream_t> make_stream(bool urgent) {
  int least = 0;
  int most = 0;
  check_cuda(cudaDeviceGetStreamPriorityRange(&least, &most));
  cudaStream_t stream = nullptr;
  check_cuda(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, urgent ? most : least));
  return {stream, cudaStreamDestroy};
}

inline CudaOwner<cudaEvent_t> make_event() {
  cudaEvent_t event = nullptr;
  check_cuda(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
  return {event, cudaEventDestroy};
}

inline bool is_pageable(const void* data) {
  cudaPointerAttributes attributes{};
  check_cuda(cudaPointerGetAttributes(&attributes, data));
  return attributes.type == cudaMemoryTypeUnregistered;
}

class CudaGpu : public Gpu {
 public:
  CudaGpu(int index, const cudaDeviceProp& card, DeviceInfo info)
      : Gpu(std::move(info)), index_(index), card_(card) {
    for (const bool urgent : {true, false, false}) streams_.push_back(make_stream(urgent));
  }

  void copy(void* to, const void* from, std::size_t bytes, StreamRole role) override {
    if (bytes == 0) return;
    const bool down = is_pageable(to);
    const bool up = is_pageable(from);
    if (down != up && bytes <= staging_.capacity() && on(role) == on(StreamRole::main))
      return copy_staged(to, from, bytes, down);
    check_cuda(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, on(role)));
    // A card that cannot reach ordinary memory has had its source staged by now. Others may not.
    if (down || (up && card_.pageableMemoryAccessUsesHostPageTables != 0)) finish(role);
  }

  void clear(void* data, std::size_t bytes) override {
    if (bytes > 0) check_cuda(cudaMemsetAsync(data, 0, bytes, on(StreamRole::main)));
  }

  void scan(Index* values, std::size_t count) override {
    std::size_t bytes = 0;
    const auto call = [&](void* scratch) {
      check_cuda(
          static_cast<cudaError_t>(cuda_scan(scratch, bytes, values, count, on(StreamRole::main))));
    };
    call(nullptr);
    call(scan_scratch_.reserve(bytes));
  }

  LaunchShape launch(const Launch& launch, Invocation invocation, StreamRole role) override {
    const Kernel& kernel = launch.kernel;
    LaunchShape shape = this->shape(kernel);
    shape.blocks = launch.blocks();
    invocation.last_wave = std::max<std::int64_t>(0, shape.blocks - shape.blocks_per_wave());
    invocation.stagger = launch.stagger;
    std::array<void*, 2> arguments{argument(launch), &invocation};
    cudaLaunchAttribute early{.id = cudaLaunchAttributeProgrammaticStreamSerialization};
    early.val.programmaticStreamSerializationAllowed = 1;
    const cudaLaunchConfig_t config{dim3(shape.blocks),
                                    dim3(kernel.threads),
                                    static_cast<std::size_t>(kernel.shared_bytes),
                                    on(role),
                                    &early,
                                    launch.stagger == Stagger::follows ? 1U : 0U};
    check_cuda(cudaLaunchKernelExC(&config, kernel.on_gpu, arguments.data()));
    return shape;
  }

  LaunchShape launch_loop(const void* loop, std::span<const Launch* const> phases,
                          LoopInvocation invocation) override {
    Kernel kernel = *std::ranges::find(all_kernels(), loop, &Kernel::on_gpu);
    if (invocation.sampled) kernel.on_gpu = kernel.sampled_on_gpu;
    std::vector<void*> arguments{&invocation};
    std::int64_t blocks = 1;
    for (const Launch* phase : phases) {
      arguments.push_back(argument(*phase));
      blocks = std::max<std::int64_t>(
          {blocks, phase->tiles, (phase->items + kernel.threads - 1) / kernel.threads});
    }
    LaunchShape shape = this->shape(kernel);
    shape.blocks =
        std::min(blocks, std::max<std::int64_t>(1, shape.blocks_per_wave() / info().parts));
    check_cuda(cudaLaunchCooperativeKernel(kernel.on_gpu, dim3(shape.blocks), dim3(kernel.threads),
                                           arguments.data(), 0, on(StreamRole::main)));
    return shape;
  }

  [[nodiscard]] LaunchShape shape(const Kernel& kernel) override {
    const auto [entry, is_new] = shapes_.try_emplace(kernel.on_gpu);
    if (!is_new) return entry->second;
    if (kernel.shared_bytes > 0) {
      check_cuda(cudaFuncSetAttribute(kernel.on_gpu, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                      kernel.shared_bytes));
    }
    return entry->second = shape_of(kernel, card_);
  }

  void order(StreamRole later, StreamRole earlier) override {
    check_cuda(cudaEventRecord(event_.get(), on(earlier)));
    check_cuda(cudaStreamWaitEvent(on(later), event_.get()));
  }

  void finish(StreamRole role) override {
    check_cuda(cudaSetDevice(index_));
    check_cuda(cudaStreamSynchronize(on(role)));
    if (role == StreamRole::main) staged_ = 0;
  }

  [[nodiscard]] std::unique_ptr<Replay> make_replay() override {
    return std::make_unique<CudaReplay>(on(StreamRole::main));
  }

  void use_managed_memory() override { managed_ = true; }
  [[nodiscard]] void* stream(StreamRole role) const override { return on(role); }

 protected:
  /// With one stream for all roles, and cooperative kernels that leave room for the other parts.
  CudaGpu(const CudaGpu& whole, int parts)
      : Gpu(in_parts(whole.info(), parts)), index_(whole.index_), card_(whole.card_) {
    streams_.push_back(make_stream(false));
  }

  [[nodiscard]] cudaStream_t on(StreamRole role) const {
    return streams_[static_cast<std::size_t>(role) % streams_.size()].get();
  }

  /// CUDA only reads its arguments.
  static void* argument(const Launch& launch) {
    return const_cast<std::byte*>(launch.functor.data());
  }

  void* obtain(std::size_t bytes, Memory memory) override {
    if (managed_ && memory == Memory::device) return obtain_managed(bytes);
    void* data = nullptr;
    const cudaError_t code =
        memory == Memory::device ? cudaMalloc(&data, bytes) : cudaMallocHost(&data, bytes);
    if (code == cudaErrorMemoryAllocation) return nullptr;
    check_cuda(code);
    return data;
  }

  /// More than the card has free would be granted, and can hang it.
  void* obtain_managed(std::size_t bytes) {
    std::size_t free = 0;
    std::size_t total = 0;
    check_cuda(cudaMemGetInfo(&free, &total));
    if (bytes + total / 64 > free) return nullptr;
    void* data = nullptr;
    check_cuda(cudaMallocManaged(&data, bytes));
    if (card_.concurrentManagedAccess == 0) return data;
#if CUDART_VERSION >= 13000
    check_cuda(cudaMemPrefetchAsync(data, bytes, {cudaMemLocationTypeDevice, index_}, 0,
                                    on(StreamRole::main)));
#else
    check_cuda(cudaMemPrefetchAsync(data, bytes, index_, on(StreamRole::main)));
#endif
    finish(StreamRole::main);
    return data;
  }

  /// Both calls wait for work that may still use the memory.
  void give_back(void* data, Memory memory) noexcept override {
    memory == Memory::device ? cudaFree(data) : cudaFreeHost(data);
  }

  int index_;
  cudaDeviceProp card_;

 private:
  static DeviceInfo in_parts(DeviceInfo info, int parts) {
    info.parts = parts;
    return info;
  }

  /// Through pinned memory: CUDA is slow with any other, and holds up other threads meanwhile.
  void copy_staged(void* to, const void* from, std::size_t bytes, bool down) {
    if (staged_ + bytes > staging_.capacity()) finish(StreamRole::main);
    std::byte* const stage = staging_.data() + staged_;
    staged_ += (bytes + 255) / 256 * 256;
    if (!down) std::memcpy(stage, from, bytes);
    check_cuda(cudaMemcpyAsync(down ? stage : to, down ? from : stage, bytes, cudaMemcpyDefault,
                               on(StreamRole::main)));
    if (!down) return;
    finish(StreamRole::main);
    std::memcpy(to, stage, bytes);
  }

  bool managed_ = false;
  std::vector<CudaOwner<cudaStream_t>> streams_;
  CudaOwner<cudaEvent_t> event_ = make_event();
  std::unordered_map<const void*, LaunchShape> shapes_;
  Buffer<std::byte> scan_scratch_{*this};
  Buffer<std::byte> staging_{*this, 1 << 20, Memory::pinned_host};
  std::size_t staged_ = 0;  ///< The bytes of it that queued copies may still use.
};

}  // namespace saltation
