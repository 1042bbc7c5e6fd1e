#pragma once

#include "case/read/sections.hpp"

namespace saltation {

/// Reads what a wall asks for of pressure, shear and wear.
void read_maps(Node& node, Wall& wall, Draft& draft);

}  // namespace saltation
