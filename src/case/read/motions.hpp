#pragma once

// The parts of a wall's `motion`.

#include "case/read/over_time.hpp"
#include "case/read/sections.hpp"

namespace saltation {

/// The own motions of the next wall of the case, whose node is null if it has none. In a later
/// stage they go on from the earlier ones.
std::vector<WallMotion> read_motions(Node* node, Draft& draft);

/// All but its mass, which needs the shapes of all walls.
void read_freedom(Node& node, WallMotion& motion, Problems& problems);

}  // namespace saltation
