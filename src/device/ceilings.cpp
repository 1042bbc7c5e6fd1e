#include "device/card_record.hpp"

#include <algorithm>

#include "device/buffer.hpp"
#include "device/named_range.hpp"
#include "kernels/core/multiply_add.hpp"

namespace saltation {
namespace {

/// The least of a few tries, by the device's clock.
double best_seconds(Device& device, const std::function<void()>& queue) {
  Buffer<Stamp> stamps(device);
  const Launch mark = Launch::of(Mark{}, 1, 0);
  std::uint64_t least = UINT64_MAX;
  for (int attempt = 0; attempt < 3; ++attempt) {
    Stamp* const marks = stamps.zeroed(2);
    device.launch(mark, {1, nullptr, 0, marks}, StreamRole::main);
    queue();
    device.launch(mark, {1, nullptr, 0, marks + 1}, StreamRole::main);
    const std::vector<Stamp> times = stamps.read(2);
    least = std::min(least, times[1].start - times[0].end);
  }
  return 1e-9 * static_cast<double>(least);
}

double arithmetic_rate(Device& device) {
  constexpr Index items = 1 << 21;
  const Buffer<float> sink(device, 1);
  const Launch launch = Launch::of(MultiplyAdd{0.5F, sink.data()}, items, 0);
  return MultiplyAdd::flops_per_item * items /
         best_seconds(device, [&] { device.launch(launch, {items}, StreamRole::main); });
}

double launch_seconds(Device& device) {
  constexpr int launches = 64;
  const Launch empty = Launch::of(Mark{}, 1, 0);
  const auto queue = [&] {
    for (int k = 1; k < launches; ++k) device.launch(empty, {1}, StreamRole::main);
  };
  return best_seconds(device, queue) / launches;
}

}  // namespace

double copy_rate(Device& device, std::size_t bytes) {
  constexpr int copies = 8;
  const Buffer<std::byte> halves(device, 2 * bytes);
  device.clear(halves.data(), bytes);
  return 2.0 * copies * static_cast<double>(bytes) / best_seconds(device, [&] {
           for (int k = 0; k < copies; ++k) {
             device.copy(halves.data() + bytes, halves.data(), bytes, StreamRole::main);
           }
         });
}

Ceilings measure_ceilings(Device& device, int ranks_sharing) {
  Ceilings ceilings;
  if (!device.info().gpu) return ceilings;
  const NamedRange range("ceilings");
  constexpr std::size_t copied = 128 << 20;
  ceilings.flops_per_second = arithmetic_rate(device);
  if (device.info().memory / ranks_sharing >= 8 * copied) {
    ceilings.bytes_per_second = copy_rate(device, copied);
  }
  ceilings.launch_seconds = launch_seconds(device);
  device.forget_peak();
  return ceilings;
}

}  // namespace saltation
