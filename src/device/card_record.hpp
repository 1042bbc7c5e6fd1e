#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <thread>

#include "device/device.hpp"
#include "device/launch_record.hpp"

namespace saltation {

/// What a card did at its best when the run began.
struct Ceilings {
  float bytes_per_second = unmeasured;  ///< Read plus written, by a copy.
  float flops_per_second = unmeasured;  ///< In FP32, with an FMA as two.
  float launch_seconds = unmeasured;    ///< From one empty launch on a stream to the next.
};

/// What NVML said of a card at about some step.
struct CardReading {
  Step step = 0;
  float sm_megahertz = unmeasured, top_megahertz = unmeasured, memory_megahertz = unmeasured;
  float watts = unmeasured, watt_limit = unmeasured, celsius = unmeasured;
  std::uint64_t throttle_reasons = 0;  ///< NVML's bits.
  std::int64_t count = 1;              ///< Of the readings that this is the mean of.
};

/// The GPU of a rank. The CPU has no name.
struct CardRecord {
  std::string name, host, bus_id;
  Ceilings ceilings;
  std::vector<CardReading> readings;
};

/// Bytes read and written each second by copies of this size, on any device.
double copy_rate(Device& device, std::size_t bytes);

/// Takes a few milliseconds on a GPU, and measures nothing on the CPU. The copy needs 256 MiB for a
/// moment, which the device's peak forgets, and is left out if that is much of a rank's memory.
Ceilings measure_ceilings(Device& device, int ranks_sharing);

/// Reads one card through NVML, which is loaded if it is there. Sets nothing.
class Nvml {
 public:
  explicit Nvml(const std::string& bus_id);
  ~Nvml();
  Nvml(const Nvml&) = delete;
  Nvml& operator=(const Nvml&) = delete;

  /// Empty without the library, or if it does not know the card.
  [[nodiscard]] std::optional<CardReading> read() const;

 private:
  template <class... Arguments>
  bool call(const char* function, Arguments... arguments) const;

  void* library_;
  bool started_;
  void* card_ = nullptr;
};

/// Reads a GPU's clocks and power now and then, on a thread of its own: a reading can take longer
/// than many steps.
class CardWatch {
 public:
  CardWatch(const DeviceInfo& device, Ceilings ceilings, Step step);

  void reach(Step step) { step_ = step; }
  /// The card, with its readings since the last call.
  CardRecord take();

 private:
  void watch(const std::stop_token& stop, const std::string& bus_id);

  std::atomic<Step> step_;
  std::mutex mutex_;
  CardRecord card_;
  std::jthread thread_;
};

}  // namespace saltation
