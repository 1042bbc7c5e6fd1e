#include "device/device.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/error.hpp"

namespace saltation {

void* Device::allocate(std::size_t bytes, Memory memory) {
  void* data = obtain(bytes, memory);
  if (data == nullptr) {
    throw Error(ExitCode::machine,
                "{} is out of memory: {:.3g} GB are in use and {:.3g} GB more are "
                "needed; use more ranks, or a smaller execution.skin",
                memory == Memory::device ? info_.name : "the host",
                1e-9 * static_cast<double>(bytes_), 1e-9 * static_cast<double>(bytes));
  }
  if (memory == Memory::device) bytes_ += bytes;
  peak_bytes_ = std::max(peak_bytes_, bytes_);
  return data;
}

void Device::release(void* data, std::size_t bytes, Memory memory) noexcept {
  if (data == nullptr) return;
  if (memory == Memory::device) {
    for (MemoryWatcher* watcher : watchers_)
      watcher->before_release({static_cast<const std::byte*>(data), bytes});
    bytes_ -= bytes;
  }
  give_back(data, memory);
}

#if !SALTATION_HAS_CUDA
GpuCount count_gpus() { return {0, "this build has no CUDA back end"}; }

std::string why_unusable(int /*index*/) { return count_gpus().why_none; }

std::unique_ptr<Gpu> open_gpu(int /*index*/) {
  throw Error(ExitCode::machine, count_gpus().why_none);
}

std::unique_ptr<Gpu> open_gpu_part(const Gpu& /*whole*/, int /*parts*/) { return open_gpu(0); }
#endif

void ask_for_all_queues() {
  setenv("CUDA_DEVICE_MAX_CONNECTIONS", std::to_string(hardware_queues).c_str(), 0);
}

std::unique_ptr<Device> open_part(const Device& whole, int parts, int processes) {
  if (const auto* gpu = dynamic_cast<const Gpu*>(&whole)) {
    // A part spends about half of its time between kernels.
    return open_gpu_part(*gpu, (parts * processes + 1) / 2);
  }
  return open_cpu(std::max(1, whole.info().threads / parts));
}

}  // namespace saltation
