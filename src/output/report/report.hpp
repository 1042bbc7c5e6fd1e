#pragma once

#include <filesystem>
#include <iosfwd>
#include <string>

namespace saltation {

/// Tables of the kernels, the spans of the run, the ranks and the cards, and then advice.
void print_report(const std::filesystem::path& output_folder, std::ostream& out);

/// A row for each launch, by step and then rank, and for each sum of folded launches. Holds one
/// part of the record at a time.
void print_launch_csv(const std::filesystem::path& output_folder, std::ostream& out);

/// The sampled steps, one after another, in Chrome's trace format.
std::string trace_of(const std::filesystem::path& output_folder);

}  // namespace saltation
