#pragma once

#include <filesystem>
#include <vector>

#include "case/case.hpp"
#include "solvers/frame.hpp"

/// The files in `probes/`. No call is collective.
namespace saltation::probe_files {

/// Evenly spaced, from one end to the other.
std::vector<Vec3d> points_of(const LineProbe& line);

/// Refuses, as bad input, a file that has the name of one of the probes or sinks, and that no run
/// wrote.
void check(const std::filesystem::path& output_folder, const Case& setup);

/// Writes `probes/NAME.csv`.
void write(const std::filesystem::path& output_folder, std::string_view name,
           std::string_view text);
/// The same with a sample for each of the line's points.
void write(const std::filesystem::path& output_folder, const LineProbe& line,
           const std::vector<Sample>& samples);

/// The files that `write` has left there, in an order in which they may be removed.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& output_folder);

}  // namespace saltation::probe_files
