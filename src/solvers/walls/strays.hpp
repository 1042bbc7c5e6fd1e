#pragma once

#include "solvers/walls/posed_walls.hpp"

namespace saltation {

/// Words for where a drive has taken its wall, if all of that has passed a plane wall or has left
/// the domain. `bounds` are those of its shape.
std::optional<std::string> where_astray(const Case& setup, const PosedWalls& walls,
                                        std::size_t driven, const Box& bounds, Step step);

}  // namespace saltation
