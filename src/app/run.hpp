#pragma once

#include <filesystem>

#include "parallel/machine.hpp"

namespace saltation {

struct RunOptions {
  std::filesystem::path case_file;
  std::vector<std::string> overrides;
  std::filesystem::path output;  ///< Empty for output/NAME.
  BackendChoice backend = BackendChoice::automatic;
  bool overwrite = false;
};

void run(const Ranks& ranks, const RunOptions& options);

}  // namespace saltation
