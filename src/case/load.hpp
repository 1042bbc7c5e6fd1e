#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "case/case.hpp"

namespace saltation {

/// Reads and checks a case. Each override is the "KEY.PATH=VALUE" of a --set option. Throws one
/// Error with a line for each thing that is wrong.
Case load_case(const std::filesystem::path& file, const std::vector<std::string>& overrides = {});

/// The same from text. `pretend_file` gives the default name, the base of paths and the place of
/// errors.
Case parse_case(std::string_view yaml, const std::filesystem::path& pretend_file,
                const std::vector<std::string>& overrides = {});

}  // namespace saltation
