#include "case/schema/conform.hpp"

#include <algorithm>
#include <charconv>
#include <numbers>

#include "base/error.hpp"
#include "case/case.hpp"
#include "case/schema/keys.hpp"

namespace saltation {
namespace {

namespace fs = std::filesystem;

bool store(Node& node, double number, const Range& range, Problems& problems) {
  if (number < range.low || number > range.high) {
    return problems.refuse(node, fmt::format("{} is out of range; write a value {}",
                                             in_quotes(node.text), range.wording));
  }
  node.set_number(number);
  return true;
}

void warn_of_degrees(const Node& angle, Problems& problems) {
  const double bare = parse_number(angle.text).value_or(0);
  if (std::abs(bare) <= 2 * std::numbers::pi) return;
  problems.warn(
      angle, "a bare {0:g} is in radians, and over a full turn; for degrees, write \"{0:g} deg\"",
      bare);
}

bool conform_quantity(Node& node, const Type& type, Problems& problems) {
  if (type.dimension == dimension::angle) warn_of_degrees(node, problems);
  node.is_bare = parse_number(node.text).has_value();
  try {
    return store(node, parse_quantity(node.text, type.dimension, type.difference), type.range,
                 problems);
  } catch (const Error& error) {
    return problems.refuse(node, error.what());
  }
}

/// Keeps the digits too, as a seed may have more than a double holds.
bool conform_whole(Node& node, const Type& type, Problems& problems) {
  const auto number = parse_number(node.text);
  if (!number || *number != std::floor(*number)) return wrong_form(node, type, problems);
  std::string digits = replaced(node.text, "_", "");
  if (!std::ranges::all_of(digits, is_digit)) digits = fmt::format("{:.0f}", std::abs(*number));
  std::uint64_t exact = 0;
  const bool fits =
      std::from_chars(digits.data(), digits.data() + digits.size(), exact).ec == std::errc{};
  if (!store(node, fits ? *number : largest_value, type.range, problems)) return false;
  node.text = std::to_string(exact);
  return true;
}

bool conform_file(Node& node, const fs::path& folder, Problems& problems) {
  std::error_code error;
  for (const std::string& spelling : {node.text, replaced(node.text, "\\", "/")}) {
    const fs::path path = fs::canonical(folder / spelling, error);
    if (!fs::is_regular_file(path, error)) continue;
    node.set_text(path.string());
    return true;
  }
  if (std::ranges::any_of(node.text, is_control)) {
    return problems.refuse(node,
                           "in double quotes a backslash is an escape, such as \\n or \\t; write "
                           "paths with / or in single quotes");
  }
  return problems.refuse(
      node, fmt::format("there is no file \"{}\"; write its path from the case file's folder",
                        excerpt((folder / node.text).string(), 300)));
}

/// It need not be there: a resumed run does not read it.
void conform_folder(Node& node, const fs::path& folder) {
  std::error_code ignored;
  const fs::path path = fs::absolute(folder / replaced(node.text, "\\", "/") / "", ignored);
  const fs::path real = fs::weakly_canonical(path, ignored);
  node.set_text(((real.empty() ? path : real) / "").parent_path().string());
}

}  // namespace

bool is_name(std::string_view text) {
  return !trimmed(text).empty() && text.size() <= longest_name &&
         std::ranges::none_of(text, is_control);
}

bool check_name(const Node& node, std::string_view text, Problems& problems) {
  return is_name(text) ||
         problems.refuse(node,
                         fmt::format("{} cannot be a name; write 1 to {} printable characters",
                                     in_quotes(text), longest_name));
}

bool wrong_form(Node& node, const Type& type, Problems& problems) {
  problems.refuse(node, describe_found(node) + "; expected " + describe(type));
  node.children.clear();
  return false;
}

bool conform_scalar(Node& node, const Type& type, const fs::path& folder, Problems& problems) {
  node.is_text = false;
  const Words words = split_words(type.words);
  if (contains(words, lower_case(node.text))) {
    node.text = lower_case(node.text);
    return true;
  }
  if (!nearest_word(node.text, words).empty())
    return problems.refuse(node, describe_found(node) + "; " + suggestion(node.text, words));
  node.is_text = type.scalar == Type::Scalar::name || type.scalar == Type::Scalar::column;
  switch (type.scalar) {
    case Type::Scalar::quantity:
      return conform_quantity(node, type, problems);
    case Type::Scalar::whole:
      return conform_whole(node, type, problems);
    case Type::Scalar::name:
      return check_name(node, node.text, problems);
    case Type::Scalar::file:
      return conform_file(node, folder, problems);
    case Type::Scalar::count_or_file:
      return parse_number(node.text) ? conform_whole(node, type, problems)
                                     : conform_file(node, folder, problems);
    case Type::Scalar::folder:
      conform_folder(node, folder);
      return true;
    case Type::Scalar::column:
    case Type::Scalar::reading:
    case Type::Scalar::amount:
      return true;
    case Type::Scalar::none:
      break;
  }
  return wrong_form(node, type, problems);
}

}  // namespace saltation
