#pragma once

#include <filesystem>

namespace saltation {

/// Prints the performance record of the run in `folder`, finished or not: a table of kernels, or
/// one CSV row for each launch. Needs no MPI.
void report(const std::filesystem::path& folder, bool csv);

}  // namespace saltation
