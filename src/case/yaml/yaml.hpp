#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "case/yaml/node.hpp"
#include "case/yaml/problems.hpp"

namespace saltation {

inline constexpr std::size_t max_case_bytes = std::size_t{16} << 20;
inline constexpr std::size_t max_nesting = 64;
inline constexpr std::size_t max_nodes = 2'000'000;
inline constexpr auto too_deep = "nested more than 64 levels deep; flatten it";
inline constexpr auto too_many_nodes =
    "more than two million nodes, aliases expanded; put long lists of grains in a CSV file";

/// Throws an Error. An `origin` of line 0 is an option, whose text has no lines to name.
[[noreturn]] void refuse_at(Location origin, int line, int column, const std::string& message);

/// The decoded text, with a line feed after each line. Refuses control characters, as YAML does.
std::string yaml_text(std::string_view bytes, Location origin);

/// With a space for each tab and non-breaking space, and two for a tab that indents.
std::string with_plain_spaces(std::string_view text);

struct Slip {
  int line, column;
  std::string message;
};

/// Throws an Error if the text is past a limit, which yaml-cpp would take long to find. Else gives
/// the first open quote, open bracket or stray tab, for which yaml-cpp would blame a later line.
/// That is only a likely cause: it counts once the parser bears it out.
std::optional<Slip> scan_yaml(std::string_view text, Location origin);

bool starts_with_curly_quote(std::string_view text);

/// Parses one document into a tree of bounded size. Throws an Error where the syntax or a limit
/// leaves no tree to go on with. `origin` has line 1 for a file and 0 for an option.
Node parse_yaml(std::string_view bytes, Location origin, Problems& problems);

std::string write_yaml(const Node& map);
std::string on_one_line(const Node& node);

}  // namespace saltation
