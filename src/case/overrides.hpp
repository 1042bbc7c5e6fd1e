#pragma once

#include <string_view>

#include "case/node.hpp"
#include "case/problems.hpp"

namespace saltation {

/// Applies "KEY.PATH=VALUE" to a tree not yet conformed. The key displaces those that it excludes,
/// and the value `null` removes it. What it adds has `place`.
void apply_override(Node& root, std::string_view setting, Location place, Problems& problems);

}  // namespace saltation
