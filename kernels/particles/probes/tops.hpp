#pragma once

#include "kernels/core/atomic.hpp"
#include "kernels/particles/probes/selection.hpp"

namespace saltation::dem {

/// A box that stands upright, cut into columns. Its own axes are x across, y along and z up.
struct Columns {
  /// The top of a grain: 32 bits of height, then 16 each for where in its column it is. So the
  /// greatest word is the highest top, and 0 is none.
  using Top = std::uint64_t;

  Vec3d across, along, up;
  Vec3d low;    ///< The first corner, on those axes.
  Vec3d sides;  ///< Of a column.
  int count_x, count_y;

  [[nodiscard]] SALTATION_HD int count() const { return count_x * count_y; }

  SALTATION_HD void raise(Top* tops, Vec3d point) const {
    const auto ticks = [](double cells, int count, double in_cell) {
      return static_cast<std::uint64_t>(clamped(cells * in_cell, 0.0, count * in_cell - 1));
    };
    const auto x = ticks((dot(point, across) - low.x) / sides.x, count_x, 0x1p16);
    const auto y = ticks((dot(point, along) - low.y) / sides.y, count_y, 0x1p16);
    const auto z = ticks((dot(point, up) - low.z) / sides.z, 1, 0x1p32);
    atomic_max(tops + (y >> 16) * count_x + (x >> 16),
               greater<Top>(1, z << 32 | (y & 0xffff) << 16 | (x & 0xffff)));
  }

  /// From the first corner, on the box's axes.
  [[nodiscard]] Vec3d point_of(int column, Top top) const {
    const Vec3d ticks = Vec3<Top>{top & 0xffff, top >> 16 & 0xffff, top >> 32}.as<double>();
    const int row = column / count_x;
    return {(column % count_x + ticks.x * 0x1p-16) * sides.x, (row + ticks.y * 0x1p-16) * sides.y,
            ticks.z * 0x1p-32 * sides.z};
  }
};

/// Finds the highest grain in each column, among those with their centres in a volume.
struct FindTops {
  static constexpr auto name = "output.find_tops";

  Selection selection;
  Volume volume;
  Columns columns;
  Columns::Top* tops;

  SALTATION_HD void operator()(Index i, Step step) const {
    const Body body = selection.observed(i, step);
    if (!body.spin.tag.live() || !selection.takes(i)) return;
    const Vec3d centre = selection.absolute_position(i, body).as<double>();
    if (!volume.contains(centre)) return;
    columns.raise(tops, Sphere::tip(body.position, centre, columns.up));
  }
};

}  // namespace saltation::dem
