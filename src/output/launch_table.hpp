#pragma once

#include <string_view>
#include <vector>

#include "device/launch_record.hpp"
#include "output/hdf5.hpp"

namespace saltation {

/// Whether occupancy, waves and tail fill are known for a launch.
inline bool has_occupancy(const LaunchShape& shape) {
  return shape.blocks_per_wave() > 0 && shape.max_threads_per_sm > 0;
}

/// Empty for Limiter::none.
std::string_view limiter_name(Limiter limiter);

/// One rank's records as compressed columns, a row for each record.
void write_launch_table(const hdf5::Group& table, const std::vector<LaunchRecord>& records);
std::vector<LaunchRecord> read_launch_table(const hdf5::Group& table);

}  // namespace saltation
