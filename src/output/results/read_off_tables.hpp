#pragma once

// The text of the tables that a run of grains writes as it ends.

#include <string>
#include <vector>

#include "case/case.hpp"
#include "solvers/frame.hpp"

namespace saltation {

/// The classes of one sink and group follow one another.
std::string residence_table(const Case& setup, const std::vector<ResidenceClass>& classes);
/// The same, with sizes that rise.
std::string product_table(const Case& setup, const std::vector<ProductClass>& classes);
/// Of all groups together, from the finest class that has grains to the coarsest.
std::string sieve_table(const SieveCurve& curve);
std::string collision_table(const Case& setup, const std::vector<CollisionClass>& classes);

}  // namespace saltation
