#pragma once

#include <filesystem>
#include <string_view>

#include "case/schema/keys.hpp"
#include "case/yaml/node.hpp"
#include "case/yaml/problems.hpp"

namespace saltation {

/// Whether a case has any of the sections that live on a grid.
bool wants_grid(const Node& root);
bool wants_grains(const Node& root);

/// Holds a tree to the key table: reports what does not fit, adds the defaults, and rewrites
/// quantities in SI and paths from `folder` as absolute. The tree must not move afterwards.
void conform(Node& root, const std::filesystem::path& folder, Problems& problems);
/// The same for a part of a case.
void conform(Node& value, const Type& type, const std::filesystem::path& folder,
             Problems& problems);

/// Puts the keys of a valid tree in the table's order, so that equal cases read the same.
void sort_keys(Node& root);

bool is_name(std::string_view text);
/// Reports text that is not one.
bool check_name(const Node& node, std::string_view text, Problems& problems);

/// Reports that a node is not of the type, and drops what it holds. Always false.
bool wrong_form(Node& node, const Type& type, Problems& problems);

/// Holds a scalar to its type, and says whether it fits. Rewrites a word in lower case, a quantity
/// in SI, and a path from `folder` as absolute.
bool conform_scalar(Node& node, const Type& type, const std::filesystem::path& folder,
                    Problems& problems);

/// Applies a setting, a value whose key is a path, to a tree not yet conformed. The key displaces
/// those that it excludes, and the value `null` removes it. Returns the type of that key.
Type apply_setting(Node& root, const Node& setting, Problems& problems);

/// "KEY.PATH=VALUE" as a setting; an absent node if it is none.
Node parse_setting(std::string_view text, Location place, Problems& problems);

}  // namespace saltation
