#pragma once

#include <filesystem>
#include <memory>

#include "parallel/ranks.hpp"
#include "solvers/state.hpp"

namespace saltation {

/// What one stage has saved at `step`, for the next to read as it would a checkpoint. Several ranks
/// pass it through a file in the run's folder; without a folder each gets a copy of all.
/// Collective.
std::unique_ptr<SavedState> carried_over(State state, Step step,
                                         const std::filesystem::path& folder, const Ranks& ranks);

/// Removes that file, once the state has been read and destroyed. Collective.
void clear_carried_state(Step step, const std::filesystem::path& folder, const Ranks& ranks);

}  // namespace saltation
