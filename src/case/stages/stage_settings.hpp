#pragma once

// The fingerprint of a case with stages has the settings of its first stage, and under
// `stages.NAME.` what each stage changes and how it ends. A checkpoint's also says how far the run
// is.

#include <span>

#include "case/case.hpp"

namespace saltation {

class StageTrees;

Physics physics_of_stages(const std::vector<Case>& stages, const StageTrees& trees);

/// The line to add to a fingerprint, for the last steps of the stages before the present one.
std::string note_of_ends(std::span<const Step> ends);
std::vector<Step> ends_in(const Settings& settings);

/// Those of the stage that a checkpoint's run was in.
Settings in_present_stage(Settings settings);

/// Leaves out what a resumed run may change: all stages that have not begun, and a later end or
/// another `stop_when` of the present one. Without a checkpoint the last stage counts as that.
void drop_what_is_to_come(Settings& before, Settings& now);

/// Whether two fingerprints have the same stages.
bool have_same_stages(Settings before, Settings now);

}  // namespace saltation
