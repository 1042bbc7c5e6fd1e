#pragma once

#include "case/case.hpp"

namespace saltation {

/// About how many tiles the map of a wall has, without cutting them; 0 if it has no map.
double tiles_of(const Case& setup, std::size_t wall);

}  // namespace saltation
