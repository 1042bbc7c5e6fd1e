#pragma once

// What a stage may change, and how its case goes on from the one before.

#include "case/case.hpp"
#include "case/stages/stage_trees.hpp"

namespace saltation {

/// Reports each key in which a stage differs from the one before, and may not.
void check_changes(const StageTrees& trees, std::size_t stage, Problems& problems);

/// The same for what shows only once both have been read.
void check_changes(const StageTrees& trees, const Case& earlier, const Case& setup,
                   Problems& problems);

/// Idles the streams, bonds and sinks that the stage lacks, and lets the others go on from
/// `earlier`, which is null for the first stage and else ended at the time `begins`.
void carry_on(const StageTrees& trees, const Case* earlier, double begins, Case& setup);

}  // namespace saltation
