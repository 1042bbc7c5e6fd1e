#pragma once

#include "app/run.hpp"

namespace saltation {

/// Writes the snapshot of step 0, in place of an earlier preview but never of a run. Returns the
/// folder that has it. Collective.
std::filesystem::path preview(const Ranks& ranks, RunOptions options);

}  // namespace saltation
