#include "case/conform.hpp"

#include <algorithm>
#include <charconv>
#include <functional>
#include <numbers>

#include "base/error.hpp"
#include "base/text.hpp"
#include "case/case.hpp"
#include "case/keys.hpp"
#include "case/yaml.hpp"

namespace saltation {
namespace {

namespace fs = std::filesystem;
using Kind = Node::Kind;
using Scalar = Type::Scalar;
using Count = Type::Count;

Words key_names(std::string_view section, bool unavailable_too, std::string_view choice = {}) {
  Words names;
  for (const Key& key : keys_of(section)) {
    if (!unavailable_too && key.need == Need::unavailable) continue;
    if (choice.empty() || key.choice == choice) names.push_back(key.name);
  }
  return names;
}

std::string describe_one(const Type& type) {
  std::string text = type.words.empty() ? "" : alternatives(split_words(type.words));
  const auto add = [&](const std::string& form) { text += (text.empty() ? "" : ", or ") + form; };
  if (type.scalar == Scalar::quantity) add(describe(type.dimension));
  if (type.scalar == Scalar::whole) add("a whole number");
  if (type.scalar == Scalar::name) add("a name");
  if (type.scalar == Scalar::file) add("a file's path");
  if (type.scalar == Scalar::folder) add("a folder's path");
  if (type.scalar == Scalar::column) add("a column of series.csv");
  if (type.scalar == Scalar::reading) add("a value of the column");
  if (!keys_of(type.section).empty())
    add("a map with keys such as " + alternatives(key_names(type.section, false)));
  return text;
}

std::string describe_type(const Type& type) {
  switch (type.count) {
    case Count::one:
      return describe_one(type);
    case Count::two:
      return "[a, b], each " + describe_one(type);
    case Count::three:
      return "[x, y, z], each " + describe_one(type);
    case Count::one_or_three:
      return "one value or [x, y, z], each " + describe_one(type);
    case Count::list:
      return "a list, each item " + describe_one(type);
    case Count::one_or_list:
      return describe_one(type) + ", or a list of those";
    case Count::by_name:
      return "names, each followed by " + describe_one(type);
    case Count::shares:
      return "rows such as [[2 mm, 30%], [4 mm, ...], ...]" +
             (type.scalar == Scalar::file ? ", or " + describe_one(type) : "");
  }
  return "";
}

bool is_name(std::string_view text) {
  return !trimmed(text).empty() && text.size() <= longest_name &&
         std::none_of(text.begin(), text.end(), is_control);
}

bool all_valid(const Node& node) {
  return std::all_of(node.children.begin(), node.children.end(),
                     [](const Node& child) { return child.valid; });
}

class Conformer {
 public:
  Conformer(fs::path folder, bool grains, Problems& problems)
      : folder_(std::move(folder)), grains_(grains), problems_(problems) {}

  void value(Node& node, const Type& type) {
    if (problems_.full()) problems_.throw_if_any();
    const bool may_be_single = type.count == Count::one_or_three || type.count == Count::shares;
    const bool single =
        type.is_single(node.kind == Kind::list) || (may_be_single && node.kind == Kind::scalar);
    node.valid = type.tabled && node.kind == Kind::map ? table(node, type)
                 : single                              ? one(node, type)
                 : type.count == Count::shares         ? shares(node, type)
                 : type.count == Count::by_name        ? named(node, type)
                                                       : items(node, type);
  }

 private:
  bool refuse(const Node& node, const std::string& message) {
    problems_.add(node.place, node.path(), message);
    return false;
  }

  bool wrong_form(Node& node, const Type& type) {
    refuse(node, describe_found(node) + "; expected " + describe_type(type));
    node.children.clear();
    return false;
  }

  bool items(Node& node, Type type) {
    if (node.kind == Kind::null && type.count == Count::list) node.kind = Kind::list;
    const std::size_t size = type.count == Count::two ? 2 : 3;
    const bool any_size = type.count == Count::list || type.count == Count::one_or_list;
    if (node.kind != Kind::list || (!any_size && node.children.size() != size)) {
      return wrong_form(node, type);
    }
    type.count = Count::one;
    int index = 0;
    for (Node& item : node.children) {
      item.parent = &node;
      item.key = is_name(item["name"].text) ? item["name"].text : std::to_string(index);
      ++index;
      value(item, type);
    }
    return all_valid(node);
  }

  bool pairs(Node& list, const Type& first, const Type& second, const std::string& expected) {
    int index = 0;
    for (Node& row : list.children) {
      row.parent = &list;
      row.key = std::to_string(index++);
      if (row.kind != Kind::list || row.children.size() != 2) {
        refuse(row, describe_found(row) + "; expected " + expected);
        continue;
      }
      int column = 0;
      for (Node& cell : row.children) {
        cell.parent = &row;
        cell.key = std::to_string(column);
        value(cell, column++ == 0 ? first : second);
      }
      row.valid = all_valid(row);
    }
    return all_valid(list);
  }

  static Type not_negative(Dimension dimension) {
    return {Scalar::quantity, dimension, {0, largest_value, "of 0 or more"}};
  }

  bool shares(Node& node, const Type& type) {
    if (node.kind != Kind::list || node.children.empty()) return wrong_form(node, type);
    return pairs(node, not_negative(dimension::length), not_negative(dimension::none),
                 "a length and a share, such as [2 mm, 0.3], with decimal points");
  }

  bool table(Node& node, Type type) {
    Node* const rows = node.find("table");
    if (rows == nullptr || node.children.size() > 1 || rows->kind != Kind::list ||
        rows->children.empty()) {
      node.children.clear();
      return refuse(node, fmt::format("expected {}, or {{table: [[time, value], ...]}}",
                                      describe_type(type)));
    }
    type.tabled = false;
    rows->parent = &node;
    if (!pairs(*rows, not_negative(dimension::time), type,
               "[time, value], with a value of " + describe_type(type))) {
      return false;
    }
    const auto early = std::ranges::adjacent_find(rows->children, std::greater_equal{},
                                                  [](const Node& row) { return row.item(0); });
    return rows->valid = early == rows->children.end() ||
                         refuse(*std::next(early),
                                "its time is not after that of the row before; write the times in "
                                "rising order");
  }

  bool named(Node& node, Type type) {
    if (node.kind == Kind::null) node.kind = Kind::map;
    if (node.kind != Kind::map) return wrong_form(node, type);
    type.count = Count::one;
    for (Node& entry : node.children) {
      entry.parent = &node;
      value(entry, type);
      if (!is_name(entry.key)) entry.valid = refuse_name(entry, entry.key);
    }
    return all_valid(node);
  }

  bool one(Node& node, const Type& type) {
    if (node.kind == Kind::null && !type.section.empty()) node.kind = Kind::map;
    if (node.kind == Kind::map && !type.section.empty()) return section(node, type.section);
    if (node.kind != Kind::scalar) return wrong_form(node, type);
    node.is_text = false;
    const Words words = split_words(type.words);
    if (!words.empty() && contains(words, lower_case(node.text))) {
      node.text = lower_case(node.text);
      return true;
    }
    if (!nearest_word(node.text, words).empty()) {
      return refuse(node, describe_found(node) + "; " + suggestion(node.text, words));
    }
    switch (type.scalar) {
      case Scalar::quantity:
        return quantity(node, type);
      case Scalar::whole:
        return whole(node, type);
      case Scalar::name:
        return name(node);
      case Scalar::file:
        return file(node);
      case Scalar::folder:
        return folder(node);
      case Scalar::column:
      case Scalar::reading:
        node.is_text = type.scalar == Scalar::column;
        return true;
      case Scalar::none:
        break;
    }
    return wrong_form(node, type);
  }

  bool store(Node& node, double number, const Range& range) {
    if (number < range.low || number > range.high) {
      return refuse(node, fmt::format("{} is out of range; write a value {}", in_quotes(node.text),
                                      range.wording));
    }
    node.set_number(number);
    return true;
  }

  void warn_of_degrees(const Node& angle) {
    const double bare = parse_number(angle.text).value_or(0);
    if (std::abs(bare) <= 2 * std::numbers::pi) return;
    problems_.warn(
        angle,
        fmt::format(
            "a bare {0:g} is in radians, and over a full turn; for degrees, write \"{0:g} deg\"",
            bare));
  }

  bool quantity(Node& node, const Type& type) {
    if (type.dimension == dimension::angle) warn_of_degrees(node);
    node.is_bare = parse_number(node.text).has_value();
    try {
      return store(node, parse_quantity(node.text, type.dimension, type.difference), type.range);
    } catch (const Error& error) {
      return refuse(node, error.what());
    }
  }

  /// Keeps the digits too, as a seed may have more than a double holds.
  bool whole(Node& node, const Type& type) {
    const auto number = parse_number(node.text);
    if (!number || *number != std::floor(*number)) return wrong_form(node, type);
    std::string digits = replaced(node.text, "_", "");
    if (!std::all_of(digits.begin(), digits.end(), is_digit))
      digits = fmt::format("{:.0f}", std::abs(*number));
    std::uint64_t exact = 0;
    const bool fits =
        std::from_chars(digits.data(), digits.data() + digits.size(), exact).ec == std::errc{};
    if (!store(node, fits ? *number : largest_value, type.range)) return false;
    node.text = std::to_string(exact);
    return true;
  }

  bool refuse_name(const Node& node, const std::string& text) {
    return refuse(node, fmt::format("{} cannot be a name; write 1 to {} printable characters",
                                    in_quotes(text), longest_name));
  }

  bool name(Node& node) {
    node.is_text = true;
    return is_name(node.text) || refuse_name(node, node.text);
  }

  bool file(Node& node) {
    std::error_code error;
    for (const std::string& spelling : {node.text, replaced(node.text, "\\", "/")}) {
      const fs::path path = fs::canonical(folder_ / spelling, error);
      if (!fs::is_regular_file(path, error)) continue;
      node.set_text(path.string());
      return true;
    }
    if (std::ranges::any_of(node.text, is_control)) {
      return refuse(node,
                    "in double quotes a backslash is an escape, such as \\n or \\t; write "
                    "paths with / or in single quotes");
    }
    return refuse(node,
                  fmt::format("there is no file \"{}\"; write its path from the case file's folder",
                              excerpt((folder_ / node.text).string(), 300)));
  }

  /// It need not be there: a resumed run does not read it.
  bool folder(Node& node) {
    std::error_code ignored;
    const fs::path path = fs::absolute(folder_ / replaced(node.text, "\\", "/") / "", ignored);
    const fs::path real = fs::weakly_canonical(path, ignored);
    node.set_text(((real.empty() ? path : real) / "").parent_path().string());
    return true;
  }

  bool section(Node& map, std::string_view section) {
    if (section == "sizes" && !map["uniform"].given() && !map["by"].given())
      map.at("by").set_word("mass");
    bool complete = true;
    Words meant;
    for (Node& entry : map.children) {
      entry.parent = &map;
      const Key* key = find_key(section, entry.key);
      if (key != nullptr && key->need != Need::unavailable) {
        value(entry, key->type);
      } else {
        meant.push_back(key != nullptr ? key->name : refuse_unknown(entry, section));
        if (key != nullptr) refuse_unavailable(entry, *key, section);
      }
    }
    // A misspelt key stands in, as an invalid value, for the one meant: that is then not missing.
    for (const auto name : meant) {
      if (!name.empty() && !map[name].given()) map.at(name).kind = Kind::null;
    }
    for (const Key& key : keys_of(section)) {
      complete =
          (key.choice.empty() ? supply(map, key) : check_choice(map, key, section)) && complete;
    }
    return complete && all_valid(map);
  }

  std::string_view refuse_unknown(const Node& entry, std::string_view section) {
    if (problems_.full()) problems_.throw_if_any();
    if (entry.kind == Kind::null && !entry.key.empty() && is_digit(entry.key.front())) {
      problems_.add(entry.key_place, entry.parent->path(),
                    fmt::format("the comma before {} ends a value; decimals take a point, as in "
                                "0.5, and thousands no mark",
                                in_quotes(entry.key)));
      return {};
    }
    if (keys_of(section).empty()) {
      problems_.add(entry.key_place, entry.path(), "unknown key; this takes none, so write {}");
      return {};
    }
    const auto word = std::string_view(entry.key).substr(0, entry.key.find_first_of(":="));
    const auto meant = nearest_word(word, key_names(section, true));
    const std::string cure = word.size() < entry.key.size()
                                 ? "write \"key: value\", with a space after the colon"
                                 : suggestion(word, key_names(section, !meant.empty()));
    problems_.add(entry.key_place, entry.path(), "unknown key; " + cure);
    return meant;
  }

  void refuse_unavailable(const Node& entry, const Key& key, std::string_view section) {
    const std::string cure = key.choice.empty()
                                 ? "remove it"
                                 : "write " + alternatives(key_names(section, false, key.choice));
    problems_.add(entry.key_place, entry.path(), "not available in this version; " + cure);
  }

  bool supply(Node& map, const Key& key) {
    if (map[key.name].given()) return true;
    if (key.need == Need::required || (key.need == Need::for_grains && grains_)) {
      return refuse(
          map, fmt::format("\"{}\" is missing; add it as {}", key.name, describe_type(key.type)));
    }
    if (key.fallback.empty()) return true;
    Node& entry = map.at(key.name);
    Node fallback = parse_yaml(key.fallback, {map.place.source}, problems_);
    entry.kind = fallback.kind;
    entry.text = fallback.text;
    entry.children = std::move(fallback.children);
    value(entry, key.type);
    return true;
  }

  bool check_choice(const Node& map, const Key& key, std::string_view section) {
    const Words names = key_names(section, false, key.choice);
    if (names.front() != key.name) return true;
    std::vector<const Node*> given;
    for (const Node& entry : map.children) {
      if (contains(key_names(section, true, key.choice), entry.key)) given.push_back(&entry);
    }
    if (given.empty() && key.need == Need::required) {
      return refuse(map, fmt::format("its {} is missing; add {}", key.choice, alternatives(names)));
    }
    if (given.size() < 2) return true;
    if (given[0]->valid && given[1]->valid) {
      refuse(*given[1], fmt::format("cannot go with \"{}\"; keep one of them", given[0]->key));
    }
    return false;
  }

  fs::path folder_;
  bool grains_;
  Problems& problems_;
};

void sort_keys(Node& node, Type type) {
  if (type.tabled) return;
  const bool keyed = node.kind == Kind::map && type.is_single(false);
  const auto key_of = [&](const Node& entry) { return find_key(type.section, entry.key); };
  if (keyed)
    node.children.sort([&](const Node& a, const Node& b) { return key_of(a) < key_of(b); });
  type.count = Count::one;
  for (Node& child : node.children) sort_keys(child, keyed ? key_of(child)->type : type);
}

}  // namespace

std::string decimal_comma_hint(const Node& list) {
  const auto joined = [](const Node& a, const Node& b) {
    return !a.text.empty() && !b.text.empty() && is_digit(a.text.back()) && is_digit(b.text[0]) &&
           b.place.column == a.place.column + std::ssize(a.text) + 1;
  };
  const bool splits = std::ranges::adjacent_find(list.children, joined) != list.children.end();
  return splits ? " (a comma parts two values; decimals take a point)" : "";
}

std::string describe_found(const Node& node) {
  if (node.kind == Kind::scalar) return "found " + in_quotes(node.text);
  if (node.kind == Kind::list)
    return fmt::format("found a list of {}{}", node.children.size(), decimal_comma_hint(node));
  return node.kind == Kind::map ? "found a map" : "has no value";
}

bool wants_grid(const Node& root) {
  return root["grid"].given() || root["fluid"].given() || root["heat"].given();
}

bool wants_grains(const Node& root) {
  return !wants_grid(root) || !root["particles"].children.empty() || root["start_from"].given();
}

void sort_keys(Node& root) { sort_keys(root, case_key.type); }

void conform(Node& root, const fs::path& folder, Problems& problems) {
  Conformer(folder, wants_grains(root), problems).value(root, case_key.type);
}

}  // namespace saltation
