#pragma once

#include <filesystem>
#include <functional>
#include <istream>

#include "case/case.hpp"

namespace saltation {

using GrainVisitor = std::function<void(const GrainRow&)>;

/// Streams the rows of a CSV file of grains, in SI. Throws an Error that names the file and line.
void for_each_grain(const std::filesystem::path& file, const GrainVisitor& visit);
void for_each_grain(std::istream& input, const std::string& name, const GrainVisitor& visit);

}  // namespace saltation
