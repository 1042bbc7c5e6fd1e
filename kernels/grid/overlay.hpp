#pragma once

#include "kernels/core/vec.hpp"

namespace saltation {

/// What grains make of each stored cell. Either array may be null.
struct Overlay {
  const float* solid;     ///< The part that they fill.
  const Vec3f* velocity;  ///< Of the fluid, where that is not what the populations say.
  bool comes_and_goes;    ///< Whether the volume that they displace may change.

  [[nodiscard]] SALTATION_HD float solid_at(Index index) const {
    return solid == nullptr ? 0 : solid[index];
  }
};

}  // namespace saltation
