#include "case/yaml/node.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/text.hpp"

namespace saltation {

std::string Location::text() const {
  return line == 0 ? std::string(source) : fmt::format("{}:{}:{}", source, line, column);
}

Node* Node::find(std::string_view name) {
  for (Node& child : children) {
    if (kind == Kind::map && child.key == name) return &child;
  }
  return nullptr;
}

const Node& Node::operator[](std::string_view name) const {
  for (const Node& child : children) {
    if (kind == Kind::map && child.key == name) return child;
  }
  static const Node absent;
  return absent;
}

double Node::item(int index) const {
  if (!valid) return std::numeric_limits<double>::quiet_NaN();
  return kind == Kind::list ? std::next(children.begin(), index)->number : number;
}

Vec3d Node::vector() const { return {item(0), item(1), item(2)}; }

Node& Node::at(std::string_view name) {
  if (Node* child = find(name)) return *child;
  return children.emplace_back(
      Node{.key = std::string(name), .place = place, .key_place = place, .parent = this});
}

void Node::set_number(double value) {
  kind = Kind::scalar;
  number = value;
  valid = true;
  text = fmt::format("{}", value);
  // Readers of YAML 1.1 take "1e-05" for text.
  const auto exponent = text.find('e');
  if (exponent != std::string::npos && text.find('.') == std::string::npos)
    text.insert(exponent, ".0");
}

void Node::set_text(std::string value) {
  kind = Kind::scalar;
  text = std::move(value);
  valid = is_text = true;
}

void Node::set_word(std::string_view word) {
  set_text(std::string(word));
  is_text = false;
}

void Node::set_empty(Kind form) {
  kind = form;
  text.clear();
  children.clear();
  valid = true;
}

std::string Node::path() const {
  if (parent == nullptr) return "";
  return (parent->parent == nullptr ? "" : parent->path() + ".") + excerpt(key);
}

std::string Node::origin() const { return place.text() + (parent == nullptr ? "" : ": " + path()); }

}  // namespace saltation
