#include "case/schema/conform.hpp"

#include <algorithm>
#include <charconv>

#include "base/error.hpp"
#include "base/text.hpp"
#include "case/schema/keys.hpp"
#include "case/yaml/yaml.hpp"

namespace saltation {
namespace {

using Kind = Node::Kind;

/// Follows a key path down the tree and the key table together.
class Walk {
 public:
  Walk(Node& root, std::string_view path, Location place)
      : node_(&root), rest_(path), place_(place) {}

  [[nodiscard]] const Type& type() const { return type_; }

  void assign(Node value) {
    for (std::size_t depth = 0; !rest_.empty(); ++depth) {
      if (depth == max_nesting) refuse_input(too_deep);
      if (type_.count == Type::Count::settings) return keep_for_later(std::move(value));
      parent_ = node_;
      const bool list = node_->kind == Kind::list ||
                        (node_->kind != Kind::map && type_.count == Type::Count::list);
      node_ = list ? &enter_list(value) : &enter_map(value.kind != Kind::null);
    }
    if (value.kind == Kind::null && may_remove_) {
      parent_->children.remove_if([&](const Node& child) { return &child == node_; });
      return;
    }
    value.key = node_->key;
    value.key_place = place_;
    *node_ = std::move(value);
  }

 private:
  [[nodiscard]] std::string_view next_word() const { return rest_.substr(0, rest_.find('.')); }

  /// Names may hold dots, so the longest that fits wins.
  template <class NameOf>
  Node* take_named(NameOf name_of) {
    Node* best = nullptr;
    std::size_t length = 0;
    for (Node& child : node_->children) {
      const std::string_view name = name_of(child);
      const bool fits =
          rest_.starts_with(name) && (rest_.size() == name.size() || rest_[name.size()] == '.');
      if (!fits || name.size() <= length) continue;
      best = &child;
      length = name.size();
    }
    if (best != nullptr) skip(length);
    return best;
  }

  void skip(std::size_t length) { rest_.remove_prefix(std::min(length + 1, rest_.size())); }

  /// In a stage's `set` the rest of the path is one key, and `null` is a value like any other.
  void keep_for_later(Node value) {
    node_->kind = Kind::map;
    value.key = rest_;
    value.key_place = place_;
    node_->at(rest_) = std::move(value);
  }

  /// Whether the rest of the path can be the name of `value` as a whole item of this list.
  [[nodiscard]] bool names(const Node& value) const {
    return value.kind == Kind::map && find_key(type_.section, "name") != nullptr &&
           (value["name"].given() ? value["name"].text == rest_ : rest_ == next_word());
  }

  Node& enter_list(Node& value) {
    node_->kind = Kind::list;
    const bool may_grow = type_.count == Type::Count::list ||
                          type_.count == Type::Count::one_or_list ||
                          type_.count == Type::Count::shares || type_.count == Type::Count::rows;
    type_.count = Type::Count::one;
    may_remove_ = true;
    const bool is_whole_item = names(value) && !std::ranges::all_of(rest_, is_digit);
    if (is_whole_item && !value["name"].given()) {
      value.children.push_front({.kind = Kind::scalar,
                                 .key = "name",
                                 .text = std::string(rest_),
                                 .place = place_,
                                 .key_place = place_});
    }
    if (Node* item =
            take_named([](const Node& child) -> std::string_view { return child["name"].text; }))
      return *item;
    if (is_whole_item) {
      rest_ = {};
      return node_->children.emplace_back();
    }
    const auto word = next_word();
    auto& items = node_->children;
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), index);
    if (error != std::errc{} || end != word.data() + word.size() ||
        index >= items.size() + (may_grow ? 1 : 0)) {
      refuse_item(word);
    }
    skip(word.size());
    if (index == items.size()) return items.emplace_back(Node{.place = place_});
    return *std::next(items.begin(), static_cast<std::ptrdiff_t>(index));
  }

  [[noreturn]] void refuse_item(std::string_view word) const {
    Words names;
    for (const Node& item : node_->children) {
      if (item["name"].given()) names.push_back(item["name"].text);
    }
    const std::string cure =
        names.empty() ? "write an index, counted from 0" : suggestion(word, names);
    refuse_input("the list of {} has no item {}; {}", node_->children.size(), in_quotes(word),
                 cure);
  }

  Node& enter_map(bool displace) {
    if (next_word().empty()) refuse_input("the path has an empty key; write KEY.PATH=VALUE");
    if (node_->kind != Kind::map) {
      node_->kind = Kind::map;
      node_->place = place_;
    }
    Node* entry = take_named([](const Node& child) -> std::string_view { return child.key; });
    const bool fresh = entry == nullptr;
    if (fresh) {
      entry = &node_->children.emplace_back(
          Node{.key = std::string(next_word()), .place = place_, .key_place = place_});
      skip(entry->key.size());
    }
    if (type_.count == Type::Count::by_name) {
      type_.count = Type::Count::one;
      may_remove_ = !fresh;
      return *entry;
    }
    const Key* key = find_key(type_.section, entry->key);
    // A misspelt key is kept, to be reported, even when it was to be removed.
    may_remove_ = key != nullptr || !fresh;
    if (key != nullptr && displace) remove_rivals(*key);
    type_ = key != nullptr ? key->type : Type{};
    return *entry;
  }

  void remove_rivals(const Key& key) {
    if (key.choice.empty()) return;
    node_->children.remove_if([&](const Node& entry) {
      const Key* other = find_key(type_.section, entry.key);
      return other != nullptr && other != &key && other->choice == key.choice;
    });
  }

  Node* node_;
  Node* parent_ = nullptr;
  Type type_ = case_key.type;
  std::string_view rest_;
  Location place_;
  bool may_remove_ = false;
};

}  // namespace

Type apply_setting(Node& root, const Node& setting, Problems& problems) {
  Walk walk(root, setting.key, setting.key_place);
  try {
    walk.assign(setting);
  } catch (const Error& error) {
    problems.add(setting.key_place, "", error.what());
  }
  return walk.type();
}

Node parse_setting(std::string_view text, Location place, Problems& problems) {
  try {
    const auto equals = text.find('=');
    const auto path = trimmed(text.substr(0, equals));
    if (equals == std::string_view::npos || path.empty() ||
        trimmed(text.substr(equals + 1)).empty()) {
      refuse_at(place, 0, 0, "a key or a value is missing; write KEY.PATH=VALUE");
    }
    Node setting = parse_yaml(text.substr(equals + 1), place, problems);
    setting.key = path;
    setting.key_place = place;
    return setting;
  } catch (const Error& error) {
    problems.add(place, "", std::string(error.what()).substr(place.source.size() + 2));
    return {};
  }
}

}  // namespace saltation
