#pragma once

// The parts of a wall's `motion`.

#include "case/read/sections.hpp"

namespace saltation {

/// A constant or a table. `read` takes a value from its node.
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

/// The own motions of the next wall of the case, whose node is null if it has none. In a later
/// stage they go on from the earlier ones.
std::vector<WallMotion> read_motions(Node* node, Draft& draft);

/// All but its mass, which needs the shapes of all walls.
void read_freedom(Node& node, WallMotion& motion, Problems& problems);

}  // namespace saltation
