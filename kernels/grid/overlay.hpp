#pragma once

#include "kernels/core/vec.hpp"

namespace saltation {

struct BedHeat;
struct WallPacking;

/// What grains make of each stored cell. Any array may be null.
struct Overlay {
  const float* solid;     ///< The part that they fill.
  const Vec3f* velocity;  ///< Of the fluid, where that is not what the populations say.
  bool comes_and_goes;    ///< Whether the volume that they displace may change.
  const WallPacking* packing;
  const BedHeat* heat;

  [[nodiscard]] SALTATION_HD float solid_at(Index index) const {
    return solid == nullptr ? 0 : solid[index];
  }
};

}  // namespace saltation
