#include "solvers/walls/map_size.hpp"

#include <algorithm>

#include "case/derived/shapes.hpp"
#include "solvers/walls/drawing.hpp"
#include "solvers/walls/mapped_wall.hpp"

namespace saltation {

double area_of_wall(const Case& setup, std::size_t wall) {
  WallFrame drawn;
  draw(drawn, wall, {setup.walls[wall], 0}, setup);
  double area = 0;
  for (std::size_t k = 0; k < drawn.points.size(); k += 3)
    area += area_of({drawn.points[k], drawn.points[k + 1], drawn.points[k + 2]});
  return area;
}

double elements_of(const Case& setup, std::size_t wall) {
  const auto [smallest, largest] = diameters_of(setup);
  if (!setup.walls[wall].mapped || largest == 0) return 0;
  const double side = MappedWall::diameters_in_a_side * std::sqrt(smallest * largest);
  return std::min(area_of_wall(setup, wall) / (side * side), MappedWall::most_elements);
}

}  // namespace saltation
