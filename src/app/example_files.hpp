#pragma once

#include <map>
#include <string_view>

namespace saltation {

/// The contents of configs/examples, which are built into the program, by their paths in there.
inline const std::map<std::string_view, std::string_view>& example_files() {
  static const std::map<std::string_view, std::string_view> files{
#include "example_files.inc"
  };
  return files;
}

}  // namespace saltation
