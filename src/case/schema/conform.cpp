#include "case/schema/conform.hpp"

#include <algorithm>
#include <functional>

#include "case/yaml/yaml.hpp"

namespace saltation {
namespace {

namespace fs = std::filesystem;
using Kind = Node::Kind;

using Count = Type::Count;

bool all_valid(const Node& node) { return std::ranges::all_of(node.children, &Node::valid); }

/// Follows lists, maps and sections down to their scalars.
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
                 : type.count == Count::row            ? row(node, type.columns)
                 : type.count == Count::rows           ? rows(node, type)
                 : type.count == Count::settings       ? settings(node, type)
                 : type.count == Count::by_name        ? named(node, type)
                                                       : items(node, type);
  }

 private:
  bool items(Node& node, Type type) {
    if (node.kind == Kind::null && type.count == Count::list) node.kind = Kind::list;
    const std::size_t size = type.count == Count::two ? 2 : 3;
    const bool any_size = type.count == Count::list || type.count == Count::one_or_list;
    if (node.kind != Kind::list || (!any_size && node.children.size() != size)) {
      return wrong_form(node, type, problems_);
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
        problems_.refuse(row, describe_found(row) + "; expected " + expected);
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

  bool row(Node& node, std::string_view columns) {
    const std::span<const Key> keys = keys_of(columns);
    if (node.kind != Kind::list || node.children.size() != keys.size())
      return wrong_form(node, {.count = Count::row, .columns = columns}, problems_);
    std::size_t column = 0;
    for (Node& cell : node.children) {
      cell.parent = &node;
      cell.key = std::to_string(column);
      value(cell, keys[column++].type);
    }
    return all_valid(node);
  }

  bool rows(Node& node, const Type& type) {
    if (node.children.empty()) return problems_.refuse(node, "is empty; write " + describe(type));
    int index = 0;
    for (Node& item : node.children) {
      item.parent = &node;
      item.key = std::to_string(index++);
      item.valid = row(item, type.columns);
    }
    return all_valid(node);
  }

  static Type not_negative(Dimension dimension) {
    return {Type::Scalar::quantity, dimension, {0, largest_value, "of 0 or more"}};
  }

  bool shares(Node& node, const Type& type) {
    if (node.kind != Kind::list || node.children.empty()) return wrong_form(node, type, problems_);
    return pairs(node, not_negative(dimension::length), not_negative(dimension::none),
                 "a length and a share, such as [2 mm, 0.3], with decimal points");
  }

  bool table(Node& node, Type type) {
    Node* const rows = node.find("table");
    if (rows == nullptr || node.children.size() > 1 || rows->kind != Kind::list ||
        rows->children.empty()) {
      node.children.clear();
      return problems_.refuse(
          node, fmt::format("expected {}, or {{table: [[time, value], ...]}}", describe(type)));
    }
    type.tabled = false;
    rows->parent = &node;
    if (!pairs(*rows, not_negative(dimension::time), type,
               "[time, value], with a value of " + describe(type))) {
      return false;
    }
    const auto early = std::ranges::adjacent_find(rows->children, std::greater_equal{},
                                                  [](const Node& row) { return row.item(0); });
    return rows->valid =
               early == rows->children.end() ||
               problems_.refuse(*std::next(early),
                                "its time is not after that of the row before; write the times in "
                                "rising order");
  }

  bool named(Node& node, Type type) {
    if (node.kind == Kind::null) node.kind = Kind::map;
    if (node.kind != Kind::map) return wrong_form(node, type, problems_);
    type.count = Count::one;
    for (Node& entry : node.children) {
      entry.parent = &node;
      value(entry, type);
      if (!check_name(entry, entry.key, problems_)) entry.valid = false;
    }
    return all_valid(node);
  }

  bool settings(Node& node, const Type& type) {
    if (node.kind == Kind::null) node.kind = Kind::map;
    return node.kind == Kind::map || wrong_form(node, type, problems_);
  }

  bool one(Node& node, const Type& type) {
    if (node.kind == Kind::null && !type.section.empty()) node.kind = Kind::map;
    if (node.kind == Kind::map && !type.section.empty()) return section(node, type.section);
    if (node.kind != Kind::scalar) return wrong_form(node, type, problems_);
    return conform_scalar(node, type, folder_, problems_);
  }

  bool section(Node& map, std::string_view section) {
    if (section == "sizes" && !map["uniform"].given() && !map["by"].given())
      map.at("by").set_word("mass");
    bool complete = true;
    Words meant;
    for (Node& entry : map.children) {
      entry.parent = &map;
      const Key* key = find_key(section, entry.key);
      if (key == nullptr) {
        meant.push_back(refuse_unknown(entry, section));
      } else if (key->need == Need::unavailable) {
        problems_.add(entry.key_place, entry.path(), "not available in this version; remove it");
      } else {
        value(entry, key->type);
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
    const Words known = key_names(section);
    const std::string cure = word.size() < entry.key.size()
                                 ? "write \"key: value\", with a space after the colon"
                                 : suggestion(word, known);
    problems_.add(entry.key_place, entry.path(), "unknown key; " + cure);
    return nearest_word(word, known);
  }

  bool supply(Node& map, const Key& key) {
    if (map[key.name].given()) return true;
    if (key.need == Need::required || (key.need == Need::for_grains && grains_)) {
      return problems_.refuse(
          map, fmt::format("\"{}\" is missing; add it as {}", key.name, describe(key.type)));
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
    const Words names = key_names(section, key.choice);
    if (names.front() != key.name) return true;
    std::vector<const Node*> given;
    for (const Node& entry : map.children) {
      if (contains(names, entry.key)) given.push_back(&entry);
    }
    if (given.empty() && key.need == Need::required) {
      return problems_.refuse(
          map, fmt::format("its {} is missing; add {}", key.choice, alternatives(names)));
    }
    if (given.size() < 2) return true;
    if (given[0]->valid && given[1]->valid) {
      problems_.refuse(*given[1],
                       fmt::format("cannot go with \"{}\"; keep one of them", given[0]->key));
    }
    return false;
  }

  fs::path folder_;
  bool grains_;
  Problems& problems_;
};

void sort_keys(Node& node, Type type) {
  if (type.tabled || type.count == Count::settings) return;
  const bool keyed = node.kind == Kind::map && type.is_single(false);
  const auto key_of = [&](const Node& entry) { return find_key(type.section, entry.key); };
  if (keyed)
    node.children.sort([&](const Node& a, const Node& b) { return key_of(a) < key_of(b); });
  type.count = Count::one;
  for (Node& child : node.children) sort_keys(child, keyed ? key_of(child)->type : type);
}

}  // namespace

bool wants_grid(const Node& root) {
  return root["grid"].given() || root["fluid"].given() || root["heat"].given();
}

bool wants_grains(const Node& root) {
  return !wants_grid(root) || !root["particles"].children.empty() || root["start_from"].given();
}

void sort_keys(Node& root) { sort_keys(root, case_key.type); }

void conform(Node& value, const Type& type, const fs::path& folder, Problems& problems) {
  Conformer(folder, false, problems).value(value, type);
}

void conform(Node& root, const fs::path& folder, Problems& problems) {
  Conformer(folder, wants_grains(root), problems).value(root, case_key.type);
}

}  // namespace saltation
