#pragma once

#include <string>
#include <string_view>

#include "case/node.hpp"

namespace saltation {

inline constexpr std::size_t max_case_bytes = std::size_t{16} << 20;
inline constexpr std::size_t max_nesting = 64;
inline constexpr std::size_t max_nodes = 2'000'000;
inline constexpr auto too_deep = "nested more than 64 levels deep; flatten it";
inline constexpr auto too_many_nodes =
    "more than two million nodes, aliases expanded; put long lists of grains in a CSV file";

/// Throws an Error. An `origin` of line 0 is an option, whose text has no lines to name.
[[noreturn]] void refuse_at(Location origin, int line, int column, const std::string& message);

/// Decodes the text and makes its blanks plain spaces. Refuses what yaml-cpp would misread, blame
/// on the wrong line or take long over: open quotes and brackets, tabs that indent, huge lists.
std::string clean_yaml(std::string_view bytes, Location origin);

}  // namespace saltation
