#pragma once

#include "kernels/grid/block.hpp"
#include "kernels/walls/walls.hpp"

namespace saltation {

/// In cells, from the corner of the domain.
SALTATION_HD Vec3d centre_of(Cell cell) { return cell.as<double>() + Vec3d{0.5, 0.5, 0.5}; }

/// Which cells the walls fill.
struct Solids {
  std::uint8_t* fills;  ///< 0 or the wall's number plus 1. Null without walls.
  Walls walls;

  [[nodiscard]] SALTATION_HD int at(Index index) const {
    return fills == nullptr ? 0 : fills[index];
  }
  [[nodiscard]] SALTATION_HD Vec3f velocity(int solid, Cell cell, Step step) const {
    return walls.pose(solid - 1, step).velocity_at(centre_of(cell));
  }
};

}  // namespace saltation
