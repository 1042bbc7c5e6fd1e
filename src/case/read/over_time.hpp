#pragma once

#include "case/over_time.hpp"
#include "case/yaml/node.hpp"

namespace saltation {

/// One value, or a table of them. `read` takes a value from its node.
template <class Read>
auto read_over_time(const Node& node, Read read) {
  OverTime<decltype(read(node))> table;
  if (node.kind != Node::Kind::map) {
    table.add(0, read(node));
  } else if (node.valid) {
    for (const Node& row : node["table"].children)
      table.add(row.item(0), read(row.children.back()));
  }
  return table;
}

}  // namespace saltation
