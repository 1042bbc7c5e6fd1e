#pragma once

#include "kernels/walls/tiles.hpp"
#include "solvers/walls/wall_motion.hpp"

namespace saltation {

/// A wall's shape as triangles to look at, in SI units, and the tiles that they belong to.
struct Drawing {
  /// With as few triangles as will show it.
  Drawing(const Shape& shape, const Domain& domain);
  /// For a map of what grains of about this diameter do to it. A repeated triangle is drawn once.
  Drawing(const Shape& shape, const Domain& domain, double diameter);

  /// Adds the triangles to `frame`, for the wall with this index.
  void place(WallFrame& frame, std::size_t wall, const Placement& placement) const;
  [[nodiscard]] std::size_t tiles() const { return triangles.size() / triangles_per_tile(); }
  [[nodiscard]] std::size_t triangles_per_tile() const { return charts.empty() ? 1 : 2; }

  std::vector<Triangle> triangles;  ///< Tile by tile.
  std::vector<Chart> charts;
  std::vector<Tiling> tilings;  ///< For each of facets_of(shape).

 private:
  void add_chart(Chart chart, double side);
  void add_mesh(const Shape& shape, double diameter);
};

}  // namespace saltation
