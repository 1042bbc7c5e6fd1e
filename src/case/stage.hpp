#pragma once

#include <string>

#include "case/output.hpp"

namespace saltation {

/// A part of a process. It goes on from the one before.
struct Stage {
  std::string name;
  Step first = never, last = never;  ///< `never` while they are not known.
};

}  // namespace saltation
