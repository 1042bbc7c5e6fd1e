#pragma once

#include "kernels/particles/probes/bins.hpp"
#include "kernels/particles/probes/selection.hpp"

namespace saltation::dem {

/// How the volume of a grain is shared among cells. The shares of all cells add up to 1.
class CellShares {
 public:
  SALTATION_HD CellShares(const Bins& bins, Vec3d centre, Position own)
      : bins_(bins), centre_(centre), own_(own) {}

  /// Calls `visit(cell, share)` for the cells of the present slab.
  template <class Visit>
  SALTATION_HD void each(Visit visit) const {
    const Vec3d before = bins_.corner(bins_.slab.box().min) - centre_;
    const Vec3d beyond = bins_.corner(bins_.slab.box().max) - centre_;
    int wider = 0;
    for (int axis = 0; axis < 3; ++axis) {
      if (before[axis] >= bound_ || beyond[axis] <= -bound_) return;
      if (2 * bound_ > 1.001 * bins_.side[axis]) ++wider;
    }
    const double volume = wider > 1 ? volume_of_all_rods() : 0;
    const Vec3d reach{bound_, bound_, bound_};
    const CellBox box = CellBox{
        bins_.cell_of(centre_ - reach),
        bins_.cell_of(centre_ + reach) +
            Cell{1, 1, 1}}.within(bins_.slab.box());
    for (int z = box.min.z; z < box.max.z; ++z) {
      for (int y = box.min.y; y < box.max.y; ++y) {
        for (int x = box.min.x; x < box.max.x; ++x) {
          const Cell cell{x, y, z};
          const Vec3d low = bins_.corner(cell) - centre_;
          const Vec3d high = bins_.corner(cell + Cell{1, 1, 1}) - centre_;
          visit(cell, wider > 1 ? volume_of_rods(low, high) / volume : in_slabs(low, high));
        }
      }
    }
  }

 private:
  /// As a bulk probe has it. That would make a grain that spans many cells too full in its middle.
  [[nodiscard]] SALTATION_HD double in_slabs(Vec3d low, Vec3d high) const {
    double share = 1;
    for (int axis = 0; axis < 3; ++axis)
      share *= Sphere::share_behind(own_, high[axis]) - Sphere::share_behind(own_, low[axis]);
    return share;
  }

  /// The part of the grain in a box about its centre, taken as rods along z.
  [[nodiscard]] SALTATION_HD double volume_of_rods(Vec3d low, Vec3d high) const {
    constexpr int rods = 8;
    const Vec3d reach{bound_, bound_, bound_};
    low = highest(low, -reach);
    const Vec3d pitch = highest(lowest(high, reach) - low, Vec3d{}) / double{rods};
    double sum = 0;
    SALTATION_UNROLL(1)
    for (int k = 0; k < rods * rods; ++k) {
      const int row = k / rods;
      const double x = low.x + (k % rods + 0.5) * pitch.x;
      const double y = low.y + (row + 0.5) * pitch.y;
      const double half = Sphere::half_chord(own_, x, y);
      sum += greater(lesser(half, high.z) - greater(-half, low.z), 0.0);
    }
    return sum * pitch.x * pitch.y;
  }

  /// Over the columns of cells that the grain meets, as if there were no end to them.
  [[nodiscard]] SALTATION_HD double volume_of_all_rods() const {
    const Vec3d side = bins_.side;
    const Vec3d from = centre_ - bins_.low;
    const Vec3d first{std::floor((from.x - bound_) / side.x) * side.x - from.x,
                      std::floor((from.y - bound_) / side.y) * side.y - from.y, -bound_};
    double sum = 0;
    for (int y = 0; first.y + y * side.y < bound_; ++y) {
      for (int x = 0; first.x + x * side.x < bound_; ++x) {
        const Vec3d low = first + Vec3d{x * side.x, y * side.y, 0};
        sum += volume_of_rods(low, low + Vec3d{side.x, side.y, 2 * bound_});
      }
    }
    return sum;
  }

  const Bins& bins_;
  Vec3d centre_;
  Position own_;
  double bound_ = Sphere::bound(own_);
};

}  // namespace saltation::dem
