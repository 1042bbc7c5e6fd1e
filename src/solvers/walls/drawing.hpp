#pragma once

#include "kernels/walls/chart.hpp"
#include "kernels/walls/facet.hpp"
#include "solvers/frame.hpp"
#include "solvers/walls/wall_motion.hpp"

namespace saltation {

/// The face of an analytic shape that begins with this facet, in as few elements as will show it. A
/// plane becomes a rectangle that covers the domain.
Chart chart_of(const Facet& facet, const Domain& domain);
/// Whether a facet of an analytic shape, with this place among them, is on the face of the last.
bool is_second_half(const Facet& facet, std::size_t place);
/// `x` and `y` run from 0 to 1, across the columns and the rows.
Vec3d point_on(const Chart& chart, double x, double y);

/// Adds a triangle of the wall with this index to `frame`.
void draw(WallFrame& frame, std::size_t wall, const Placement& placement, const Triangle& triangle);
/// Adds the whole of a wall.
void draw(WallFrame& frame, std::size_t wall, const Placement& placement, const Case& setup);

}  // namespace saltation
