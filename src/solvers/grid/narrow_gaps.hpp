#pragma once

#include "solvers/grid/boundaries.hpp"

namespace saltation {

/// Refuses a turbulent flow that lies mostly in gaps too narrow for the wall law.
void require_wide_gaps(const GridSystem& system, const Boundaries& boundaries);

}  // namespace saltation
