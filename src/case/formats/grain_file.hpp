#pragma once

#include <filesystem>
#include <functional>
#include <istream>

#include "case/case.hpp"

namespace saltation {

using GrainVisitor = std::function<void(const GrainRow&)>;
/// What a user should know of how a file was read.
using Remarks = std::vector<std::string>;

/// Gives the grains of a CSV file, a LAMMPS or LIGGGHTS dump or data file, or a snapshot, in SI.
/// The content tells which it is. Throws an Error that names the file and line.
Remarks for_each_grain(const std::filesystem::path& file, const GrainVisitor& visit);
/// The same for text, in a stream that can be rewound.
Remarks for_each_grain(std::istream& input, const std::string& name, const GrainVisitor& visit);

/// Streams the rows of a CSV file, as a spreadsheet, a script or ParaView saves it.
Remarks for_each_table_grain(std::istream& input, const std::string& name,
                             const GrainVisitor& visit);

/// Gives the grains of a snapshot in the order of their ids, which unlike that of its rows owes
/// nothing to the ranks that wrote it. Holds the whole snapshot meanwhile.
Remarks for_each_snapshot_grain(const std::filesystem::path& file, const GrainVisitor& visit);

}  // namespace saltation
