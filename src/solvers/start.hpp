#pragma once

#include "solvers/state.hpp"

namespace saltation {

/// Where the first state of a simulation comes from, besides its case. At most one is set.
struct Start {
  const SavedState* resumed = nullptr;    ///< This run's own checkpoint, taken at `step`.
  const SavedState* inherited = nullptr;  ///< That of the run which `start_from` names.
  Step step = 0;
};

}  // namespace saltation
