#include "device/card_watch.hpp"

#include <algorithm>
#include <condition_variable>
#include <utility>

#include "base/host.hpp"
#include "device/nvml.hpp"

namespace saltation {

CardWatch::CardWatch(const DeviceInfo& device, Ceilings ceilings, Step step) : step_(step) {
  if (!device.gpu) return;
  card_ = {device.name, host_name(), device.bus_id, ceilings};
  thread_ = std::jthread(
      [this, bus_id = device.bus_id](const std::stop_token& stop) { watch(stop, bus_id); });
}

CardRecord CardWatch::take() {
  const std::scoped_lock lock(mutex_);
  CardRecord card = card_;
  card_.readings.clear();
  return card;
}

void CardWatch::watch(const std::stop_token& stop, const std::string& bus_id) {
  using std::chrono::milliseconds;
  std::optional<Nvml> nvml;
  std::condition_variable_any stopping;
  for (milliseconds pause{200};; pause = std::min(pause * 5 / 4, milliseconds{10'000})) {
    std::unique_lock lock(mutex_);
    if (stopping.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); })) return;
    lock.unlock();
    if (!nvml) nvml.emplace(bus_id);
    std::optional<CardReading> reading = nvml->read();
    if (!reading) return;
    reading->step = step_;
    lock.lock();
    card_.readings.push_back(*reading);
  }
}

}  // namespace saltation
