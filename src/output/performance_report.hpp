#pragma once

#include <filesystem>
#include <iosfwd>

namespace saltation {

/// A row for each kernel, the costliest first.
void print_kernel_table(const std::filesystem::path& output_folder, std::ostream& stream);

/// A row for each rank, if there are several: its compute, exchange and waiting time.
void print_rank_table(const std::filesystem::path& output_folder, std::ostream& stream);

/// A row for each launch, by step and then rank. Holds one part of the record at a time.
void print_launch_csv(const std::filesystem::path& output_folder, std::ostream& stream);

}  // namespace saltation
