#include "device/device.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <limits>

#include "base/error.hpp"

namespace saltation {

void* Device::allocate(std::size_t bytes, Memory memory) {
  void* data = obtain(bytes, memory);
  if (data == nullptr) {
    throw Error(ExitCode::machine,
                fmt::format("{} is out of memory: {:.3g} GB are in use and {:.3g} GB more are "
                            "needed; use more ranks, or a smaller execution.skin",
                            memory == Memory::device ? info_.name : "the host",
                            1e-9 * static_cast<double>(bytes_), 1e-9 * static_cast<double>(bytes)));
  }
  if (memory == Memory::device) bytes_ += bytes;
  peak_bytes_ = std::max(peak_bytes_, bytes_);
  return data;
}

void Device::release(void* data, std::size_t bytes, Memory memory) noexcept {
  if (data == nullptr) return;
  give_back(data, memory);
  if (memory == Memory::device) bytes_ -= bytes;
}

std::size_t available_host_bytes() {
  std::size_t bytes = std::numeric_limits<std::size_t>::max();
  std::ifstream meminfo("/proc/meminfo");
  for (std::string word; meminfo >> word;) {
    std::size_t kibibytes = 0;
    if (word == "MemAvailable:" && meminfo >> kibibytes) bytes = kibibytes * 1024;
  }
  std::size_t limit = 0;
  if (std::ifstream("/sys/fs/cgroup/memory.max") >> limit) bytes = std::min(bytes, limit);
  return bytes;
}

#if !SALTATION_HAS_CUDA
GpuCount count_gpus() { return {0, "this build has no CUDA back end"}; }

std::unique_ptr<Gpu> open_gpu(int /*index*/) {
  throw Error(ExitCode::machine, count_gpus().why_none);
}
#endif

}  // namespace saltation
