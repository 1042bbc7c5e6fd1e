#pragma once

#include <string>
#include <vector>

#include "case/case.hpp"

namespace saltation {

/// A case of configs/benchmarks, which are built into the program, at one size.
struct Benchmark {
  std::string name;
  std::string file;
  std::vector<std::string> overrides;
  Step warm_up;  ///< Steps before the clock starts.
  bool default_on_gpu, default_on_cpu;

  [[nodiscard]] Case load(const std::vector<std::string>& more_overrides) const;
};

/// Those that are named or, with no names, those that suit the device.
std::vector<Benchmark> select_benchmarks(const std::vector<std::string>& names, bool gpu);

}  // namespace saltation
