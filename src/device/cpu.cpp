#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <numeric>

#include "device/device.hpp"

namespace saltation {
namespace {

std::string processor_name() {
  std::ifstream cpuinfo("/proc/cpuinfo");
  for (std::string line; std::getline(cpuinfo, line);) {
    if (line.starts_with("model name")) return line.substr(line.find(':') + 2);
  }
  return "CPU";
}

std::uint64_t nanoseconds() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// Does all work at once, so its lanes are always empty.
class Cpu final : public Device {
 public:
  explicit Cpu(int threads)
      : Device({false, processor_name(), 0, threads, available_host_bytes()}) {}

  void copy(void* to, const void* from, std::size_t bytes, Lane /*lane*/) override {
    if (bytes > 0) std::memcpy(to, from, bytes);
  }

  void clear(void* data, std::size_t bytes) override {
    if (bytes > 0) std::memset(data, 0, bytes);
  }

  void scan(Index* values, std::size_t count) override {
    std::exclusive_scan(values, values + count, values, Index{0});
  }

  LaunchShape launch(const Launch& launch, Invocation invocation, Lane /*lane*/) override {
    constexpr Index chunk = 128;
    const Index chunks = (launch.items + chunk - 1) / chunk;
    const int threads = chunks > 2 ? info().threads : 1;
    const Step step = invocation.now();
    if (invocation.stamps != nullptr) invocation.stamp()->start = nanoseconds();
    if (threads == 1) {
      launch.kernel.on_cpu(launch.functor.data(), 0, launch.items, step);
    } else {
#pragma omp parallel for num_threads(threads) schedule(static)
      for (Index k = 0; k < chunks; ++k) {
        launch.kernel.on_cpu(launch.functor.data(), k * chunk,
                             std::min(launch.items, (k + 1) * chunk), step);
      }
    }
    if (invocation.stamps != nullptr) invocation.stamp()->end = nanoseconds();
    return {.threads = threads};
  }

  void order(Lane /*later*/, Lane /*earlier*/) override {}
  void finish(Lane /*lane*/) override {}

 private:
  void* obtain(std::size_t bytes, Memory /*memory*/) override {
    constexpr std::size_t line = 128;
    return std::aligned_alloc(line, (bytes + line - 1) / line * line);
  }

  void give_back(void* data, Memory /*memory*/) noexcept override { std::free(data); }
};

}  // namespace

std::unique_ptr<Device> open_cpu(int threads) { return std::make_unique<Cpu>(threads); }

}  // namespace saltation
