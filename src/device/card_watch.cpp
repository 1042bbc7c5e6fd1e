#include "device/card_record.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <condition_variable>

#include "base/host.hpp"

namespace saltation {
namespace {

// From nvml.h, which not every toolkit has.
constexpr int success = 0;
constexpr int sm_clock = 1;
constexpr int memory_clock = 2;
constexpr int die_sensor = 0;

}  // namespace

template <class... Arguments>
bool Nvml::call(const char* function, Arguments... arguments) const {
  void* const symbol = library_ != nullptr ? dlsym(library_, function) : nullptr;
  return symbol != nullptr &&
         reinterpret_cast<int (*)(Arguments...)>(symbol)(arguments...) == success;
}

Nvml::Nvml(const std::string& bus_id)
    : library_(dlopen("libnvidia-ml.so.1", RTLD_NOW | RTLD_NODELETE)),
      started_(call("nvmlInit_v2")) {
  if (started_ && !call("nvmlDeviceGetHandleByPciBusId_v2", bus_id.c_str(), &card_))
    card_ = nullptr;
}

Nvml::~Nvml() {
  if (started_) call("nvmlShutdown");
  if (library_ != nullptr) dlclose(library_);
}

std::optional<CardReading> Nvml::read() const {
  if (card_ == nullptr) return std::nullopt;
  const auto figure = [&](const char* function, auto... which) {
    unsigned value = 0;
    return call(function, card_, which..., &value) ? static_cast<float>(value) : unmeasured;
  };
  unsigned long long reasons = 0;
  if (!call("nvmlDeviceGetCurrentClocksEventReasons", card_, &reasons)) {
    call("nvmlDeviceGetCurrentClocksThrottleReasons", card_, &reasons);
  }
  return CardReading{.sm_megahertz = figure("nvmlDeviceGetClockInfo", sm_clock),
                     .top_megahertz = figure("nvmlDeviceGetMaxClockInfo", sm_clock),
                     .memory_megahertz = figure("nvmlDeviceGetClockInfo", memory_clock),
                     .watts = figure("nvmlDeviceGetPowerUsage") / 1000,
                     .watt_limit = figure("nvmlDeviceGetEnforcedPowerLimit") / 1000,
                     .celsius = figure("nvmlDeviceGetTemperature", die_sensor),
                     .throttle_reasons = reasons};
}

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
