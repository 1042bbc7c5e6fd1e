#pragma once

#include <string>
#include <string_view>

#include "case/case.hpp"
#include "case/node.hpp"

namespace saltation {

/// From a tree that has been read without errors.
Physics physics_of(const Node& root);

/// A line for each setting that a resumed run must keep, and one for the end. A file stands there
/// by its content, which this reads, so that it may move.
std::string fingerprint_of(const Case& setup);

/// A line that names the key for each change that `--resume` does not accept; else empty.
std::string forbidden_changes(std::string_view fingerprint_before, std::string_view fingerprint_now,
                              const std::filesystem::path& case_file);

}  // namespace saltation
