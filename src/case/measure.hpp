#pragma once

#include <string>

namespace saltation {

/// A named result, which is taken from the series.
struct Measure {
  std::string name;
};

}  // namespace saltation
