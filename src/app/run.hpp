#pragma once

#include <filesystem>
#include <optional>

#include "parallel/machine.hpp"

namespace saltation {

struct RunOptions {
  std::filesystem::path case_file;
  std::vector<std::string> overrides;
  std::filesystem::path output;  ///< Empty for output/NAME.
  BackendChoice backend = BackendChoice::automatic;
  bool overwrite = false;
  bool resume = false;
  std::optional<double> max_wall;  ///< In seconds.
};

/// Throws an Error with ExitCode::stopped if it leaves the run to be resumed.
void run(const Ranks& ranks, const RunOptions& options);

}  // namespace saltation
