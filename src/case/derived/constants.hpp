#pragma once

#include <limits>
#include <numbers>

namespace saltation {

using std::numbers::pi;
inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double packed = 0.6;  ///< The solid fraction of a bed.

}  // namespace saltation
