#pragma once

#include "kernels/core/region.hpp"

namespace saltation::dem {

/// Where a wall has carried the region of a probe. By default the region stands as it is written.
struct Mount {
  bool carried = false;
  /// Along periodic axes, what takes the region to the middle of the domain.
  Vec3l shift{};
  Vec3d home{}, middle{};  ///< Its centre as written, and after that shift.
  Vec3d x_axis{1, 0, 0}, y_axis{0, 1, 0}, z_axis{0, 0, 1};

  /// The periodic image of a position that is nearest to the region, after the shift.
  [[nodiscard]] SALTATION_HD Vec3l centred(const Space& space, Vec3l position) const {
    return space.wrapped(position + shift);
  }
  /// Where a centred point is, against the region as it is written.
  [[nodiscard]] SALTATION_HD Vec3d as_written(Vec3d point) const {
    return carried ? home + turned_back(point - middle) : point;
  }
  [[nodiscard]] SALTATION_HD Vec3d turned(Vec3d written) const {
    return scale_add(written.x, x_axis, scale_add(written.y, y_axis, written.z * z_axis));
  }
  [[nodiscard]] SALTATION_HD Vec3d turned_back(Vec3d world) const {
    return {dot(x_axis, world), dot(y_axis, world), dot(z_axis, world)};
  }
};

}  // namespace saltation::dem
