#pragma once

#include <memory>

#include "case/load.hpp"
#include "output/checkpoint_file.hpp"

namespace saltation {

/// The last checkpoint of the finished run that the case's `start_from` names; anything else there
/// is an error of the case. Collective, unless `ranks` is null.
std::unique_ptr<CheckpointFile> open_start(CaseFile& file, const Ranks* ranks);

/// Reads a case, and what its `start_from` brings. Needs no MPI.
Case load_case_and_start(const std::filesystem::path& path,
                         const std::vector<std::string>& overrides);

}  // namespace saltation
