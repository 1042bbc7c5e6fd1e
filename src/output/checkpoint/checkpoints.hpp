#pragma once

#include <memory>

#include "output/checkpoint/checkpoint_file.hpp"

/// The files in a run's `checkpoints/`, which are named by their step.
namespace saltation::checkpoints {

/// Newest first.
std::vector<Step> steps_in(const std::filesystem::path& output_folder);
std::filesystem::path file_of(const std::filesystem::path& output_folder, Step step);

/// Makes sure that what the run has written so far is on the disk, publishes the checkpoint, and
/// only then removes all but the newest `keep`. Collective.
void add(const std::filesystem::path& output_folder, Step step, const State& state, int keep,
         const Ranks& ranks);

/// The newest that is intact, with a warning for each newer one; null if there are no checkpoints.
/// Throws a bad-input Error if all are damaged. Changes nothing. Collective.
std::unique_ptr<CheckpointFile> open_newest(const std::filesystem::path& output_folder,
                                            const Ranks& ranks);

/// Removes those after `step`.
void rewind(const std::filesystem::path& output_folder, Step step);

}  // namespace saltation::checkpoints
