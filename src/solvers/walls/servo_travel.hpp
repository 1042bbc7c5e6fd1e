#pragma once

#include "solvers/walls/posed_walls.hpp"

namespace saltation {

/// Ends the run if a servo has taken the wall `driven` to where no grain can be. `bounds` are those
/// of its shape.
void check_travel(const Case& setup, const PosedWalls& walls, std::size_t driven, const Box& bounds,
                  Step step);

}  // namespace saltation
