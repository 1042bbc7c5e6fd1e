#pragma once

#include <functional>
#include <memory>
#include <set>
#include <span>
#include <string>

#include "device/kernel.hpp"
#include "device/launch_record.hpp"

namespace saltation {

/// Streams, by role. Work on `main` goes before work on `bulk` when both are ready.
enum class StreamRole { main, bulk, output };

struct DeviceInfo {
  bool gpu;
  std::string name;
  std::uint64_t identity;  ///< The same for all ranks that use one GPU.
  int threads;             ///< That this rank runs kernels with on the CPU.
  std::size_t memory;      ///< Free when the device was opened.
  std::string bus_id{};    ///< A GPU's place on the PCI bus.
  std::size_t cache = 0;   ///< The bytes of a GPU's L2 cache.
  bool mps = false;        ///< Whether the GPU is reached through CUDA's Multi-Process Service.
  bool staggers = false;   ///< Whether a launch can start before the one before it has ended.
  int sms = 0;             ///< Of a whole GPU.
  int parts = 1;           ///< Of the GPU, if this device is one of several.
};

/// Is told of device memory just before it is freed.
class MemoryWatcher {
 public:
  virtual void before_release(std::span<const std::byte> memory) noexcept = 0;

 protected:
  ~MemoryWatcher() = default;
};

/// Where kernels run and their memory lives. Work is queued on a stream and done in order.
class Device {
 public:
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  virtual ~Device() = default;

  [[nodiscard]] const DeviceInfo& info() const { return info_; }
  [[nodiscard]] std::size_t peak_bytes() const { return peak_bytes_; }
  [[nodiscard]] std::size_t fetched_bytes() const { return fetched_bytes_; }
  void forget_peak() { peak_bytes_ = bytes_; }

  enum class Memory { device, pinned_host };
  void* allocate(std::size_t bytes, Memory memory);
  void release(void* data, std::size_t bytes, Memory memory) noexcept;
  void add_watcher(MemoryWatcher& watcher) { watchers_.insert(&watcher); }
  void remove_watcher(MemoryWatcher& watcher) { watchers_.erase(&watcher); }

  /// Between any two kinds of memory. Ordinary host memory is free again on return.
  virtual void copy(void* to, const void* from, std::size_t bytes, StreamRole role) = 0;
  /// Every copy from the device to its host comes this way, and is counted.
  void fetch(void* to, const void* from, std::size_t bytes, StreamRole role) {
    fetched_bytes_ += bytes;
    copy(to, from, bytes, role);
  }
  virtual void clear(void* data, std::size_t bytes) = 0;
  /// An exclusive prefix sum in place.
  virtual void scan(Index* values, std::size_t count) = 0;

  virtual LaunchShape launch(const Launch& launch, Invocation invocation, StreamRole role) = 0;

  /// Work queued on `later` from now on waits for all that `earlier` holds now.
  virtual void order(StreamRole later, StreamRole earlier) = 0;
  /// Blocks until the stream is empty. Any thread may call it.
  virtual void finish(StreamRole role) = 0;

 protected:
  explicit Device(DeviceInfo info) : info_(std::move(info)) {}

  /// Returns null when there is no room.
  virtual void* obtain(std::size_t bytes, Memory memory) = 0;
  virtual void give_back(void* data, Memory memory) noexcept = 0;

 private:
  DeviceInfo info_;
  std::size_t bytes_ = 0, peak_bytes_ = 0, fetched_bytes_ = 0;
  std::set<MemoryWatcher*> watchers_;
};

/// Work that was captured once and can be queued again at little cost.
class Replay {
 public:
  Replay() = default;
  Replay(const Replay&) = delete;
  Replay& operator=(const Replay&) = delete;
  virtual ~Replay() = default;

  /// Replaces the work with all that `queue` puts on the streams.
  virtual void capture(const std::function<void()>& queue) = 0;
  virtual void play() = 0;
};

/// What only a GPU can do.
class Gpu : public Device {
 public:
  [[nodiscard]] virtual std::unique_ptr<Replay> make_replay() = 0;
  /// Starts the kernel from loop_of() in a single wave.
  virtual LaunchShape launch_loop(const void* loop, std::span<const Launch* const> phases,
                                  LoopInvocation invocation) = 0;
  /// All of the shape of the kernel's launches but their count of blocks.
  [[nodiscard]] virtual LaunchShape shape(const Kernel& kernel) = 0;
  /// From now on device memory is managed, and prefetched to the card.
  virtual void use_managed_memory() = 0;
  /// The stream's cudaStream_t.
  [[nodiscard]] virtual void* stream(StreamRole role) const = 0;

 protected:
  using Device::Device;
};

std::unique_ptr<Device> open_cpu(int threads);

struct GpuCount {
  int count;
  std::string why_none;
};

GpuCount count_gpus();
/// Empty if this build's kernels load on that GPU.
std::string why_unusable(int index);
std::unique_ptr<Gpu> open_gpu(int index);

/// The most streams that Hyper-Q keeps from waiting for one another.
inline constexpr int hardware_queues = 32;

/// CUDA gives a process 8 unless it is asked before its first call. Call before any thread starts.
void ask_for_all_queues();

/// One of `parts` devices for as many threads, which share `whole` and hold one another up as
/// little as can be. Each of `processes` does the same with a GPU; CPU cores are shared out
/// already.
std::unique_ptr<Device> open_part(const Device& whole, int parts, int processes);

/// That, for a GPU. A cooperative kernel of the part takes at most 1 / `parts` of a wave.
std::unique_ptr<Gpu> open_gpu_part(const Gpu& whole, int parts);

}  // namespace saltation
