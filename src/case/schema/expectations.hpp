#pragma once

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"
#include "case/schema/keys.hpp"
#include "case/yaml/problems.hpp"

namespace saltation {

/// Checks the forms of values in a file that has no table of keys. Each call reports what does not
/// fit; `form` says in words what would.
class Expectations {
 public:
  explicit Expectations(Problems& problems) : problems_(problems) {}

  bool that(bool fits, const Node& node, std::string_view form) {
    return fits ||
           problems_.refuse(node, fmt::format("{}; expected {}", describe_found(node), form));
  }

  bool word(const Node& node, std::string_view form) {
    return that(node.kind == Node::Kind::scalar && !trimmed(node.text).empty() &&
                    std::ranges::none_of(node.text, is_control),
                node, form);
  }

  /// A map that has only `known` keys. Says whether it has the first `required` of them.
  bool keys(const Node& node, const Words& known, std::size_t required = 1) {
    if (!that(node.kind == Node::Kind::map, node, "a map with keys such as " + alternatives(known)))
      return false;
    Words meant;
    for (const Node& entry : node.children) {
      if (contains(known, entry.key)) continue;
      meant.push_back(nearest_word(entry.key, known));
      problems_.add(entry.key_place, entry.path(), "unknown key; " + suggestion(entry.key, known));
    }
    bool complete = true;
    for (std::size_t k = 0; k < required; ++k) {
      if (node[known[k]].given()) continue;
      if (!contains(meant, known[k])) problems_.error(node, "\"{}\" is missing; add it", known[k]);
      complete = false;
    }
    return complete;
  }

  /// Of a map that may be left out or empty.
  const std::list<Node>& entries(const Node& node) {
    static const std::list<Node> none;
    const bool fits = node.kind != Node::Kind::scalar && node.kind != Node::Kind::list;
    return that(fits, node, "a map, with \"key: value\" on each line") ? node.children : none;
  }

  /// `least` if it is left out or wrong.
  std::uint64_t whole(const Node& node, std::uint64_t least, std::uint64_t most) {
    const double number = parse_number(node.text).value_or(-1);
    const bool fits = number == std::floor(number) && number >= static_cast<double>(least) &&
                      number <= static_cast<double>(most);
    const std::string form = least == most
                                 ? std::to_string(least)
                                 : fmt::format("a whole number from {} to {}", least, most);
    return node.given() && that(fits, node, form) ? static_cast<std::uint64_t>(number) : least;
  }

 private:
  Problems& problems_;
};

}  // namespace saltation
