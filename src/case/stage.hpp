#pragma once

#include <string>

#include "case/output.hpp"

namespace saltation {

/// A part of a process. It goes on from the one before.
struct Stage {
  std::string name;
  Step first = never, last = never;  ///< `never` while they are not known.
  Step latest = never;               ///< Its last, if no stage meets its `stop_when` from now on.
  std::string condition;             ///< Its `stop_when` in words, if it has one.
};

}  // namespace saltation
