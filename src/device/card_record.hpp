#pragma once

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

}  // namespace saltation
