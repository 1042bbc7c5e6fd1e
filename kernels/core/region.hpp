#pragma once

#include "kernels/core/elementary.hpp"
#include "kernels/core/vec.hpp"

namespace saltation {

SALTATION_HD Vec3l nearest(Vec3d v) { return {nearest(v.x), nearest(v.y), nearest(v.z)}; }
SALTATION_HD Vec3l nearest(Vec3f v) { return {nearest(v.x), nearest(v.y), nearest(v.z)}; }

/// A box, a cylinder or a ball, about its centre.
struct Volume {
  enum class Kind { everywhere, box, cylinder, ball };

  Kind kind = Kind::everywhere;
  Vec3d center;
  Vec3d half;  ///< Half the sides of a box; radius, radius and half the length of the others.
  Vec3d axis;

  /// The nearest point that lies `margin` or more inside.
  [[nodiscard]] SALTATION_HD Vec3d confine(Vec3d point, double margin) const {
    const Vec3d room = highest(half - Vec3d{margin, margin, margin}, Vec3d{});
    const Vec3d offset = point - center;
    if (kind == Kind::everywhere) return point;
    if (kind == Kind::box) return lowest(highest(point, center - room), center + room);
    const double along = dot(offset, axis);
    const Vec3d across = scale_add(-along, axis, offset);
    const double distance = length(across);
    const double excess = distance > room.x ? 1 - room.x / distance : 0;
    return scale_add(clamped(along, -room.z, room.z) - along, axis,
                     scale_add(-excess, across, point));
  }

  [[nodiscard]] SALTATION_HD bool contains(Vec3d point) const { return confine(point, 0) == point; }

  /// Maps the cube [-1, 1]^3 to the box that just holds all points `margin` inside. Returns whether
  /// `point` is one of them.
  SALTATION_HD bool sample(Vec3d cube, double margin, Vec3d& point) const {
    const Vec3d room = highest(half - Vec3d{margin, margin, margin}, Vec3d{});
    const Vec3d offset{cube.x * room.x, cube.y * room.y, cube.z * room.z};
    if (kind != Kind::cylinder) {
      point = center + offset;
      return kind == Kind::box || dot(cube, cube) <= 1;
    }
    const Vec3d side = perpendicular(axis);
    point = center + offset.x * side + offset.y * cross(axis, side) + offset.z * axis;
    return cube.x * cube.x + cube.y * cube.y <= 1;
  }
};

/// Whole positions from `min` up to, and without, `max`.
struct Extent {
  Vec3l min, max;

  [[nodiscard]] SALTATION_HD bool contains(Vec3l p) const {
    return p.x >= min.x && p.y >= min.y && p.z >= min.z && p.x < max.x && p.y < max.y &&
           p.z < max.z;
  }
  [[nodiscard]] SALTATION_HD Extent grown(std::int64_t by) const {
    return {min - Vec3l{by, by, by}, max + Vec3l{by, by, by}};
  }
};

/// The domain: positions from zero up to `size`.
struct Space {
  Vec3l size;
  Vec3<bool> periodic;

  [[nodiscard]] SALTATION_HD bool wraps() const { return periodic.x || periodic.y || periodic.z; }

  [[nodiscard]] SALTATION_HD Vec3l wrapped(Vec3l p) const {
    return {wrap(p.x, size.x, periodic.x), wrap(p.y, size.y, periodic.y),
            wrap(p.z, size.z, periodic.z)};
  }

  /// Calls `visit(shift)` for `p` itself, and for each periodic image of it that is less than
  /// `margin` outside the domain. A shift counts periods.
  template <class Visit>
  SALTATION_HD void each_image(Vec3l p, std::int64_t margin, Visit visit) const {
    const Vec3<int> low{periodic.x && p.x >= size.x - margin ? -1 : 0,
                        periodic.y && p.y >= size.y - margin ? -1 : 0,
                        periodic.z && p.z >= size.z - margin ? -1 : 0};
    const Vec3<int> high{periodic.x && p.x < margin ? 1 : 0, periodic.y && p.y < margin ? 1 : 0,
                         periodic.z && p.z < margin ? 1 : 0};
    for (Vec3<int> shift = low; shift.z <= high.z;) {
      visit(shift.as<std::int8_t>());
      if (++shift.x <= high.x) continue;
      shift.x = low.x;
      if (++shift.y <= high.y) continue;
      shift.y = low.y;
      ++shift.z;
    }
  }

  [[nodiscard]] SALTATION_HD Vec3d image(Vec3l p, Vec3<std::int8_t> shift) const {
    return (p + Vec3l{shift.x * size.x, shift.y * size.y, shift.z * size.z}).as<double>();
  }

  /// Where a new grain starts: rounding must not put one that is on a face outside it.
  [[nodiscard]] SALTATION_HD Vec3l admitted(Vec3d p) const {
    return lowest(highest(wrapped(nearest(p)), Vec3l{}), size - Vec3l{1, 1, 1});
  }

  /// Whether `p` is less than `margin` inside a face through which grains leave.
  [[nodiscard]] SALTATION_HD bool near_exit(Vec3l p, std::int64_t margin) const {
    return (!periodic.x && (p.x < margin || p.x >= size.x - margin)) ||
           (!periodic.y && (p.y < margin || p.y >= size.y - margin)) ||
           (!periodic.z && (p.z < margin || p.z >= size.z - margin));
  }

 private:
  SALTATION_HD static std::int64_t wrap(std::int64_t x, std::int64_t period, bool wraps) {
    while (wraps && x < 0) x += period;
    while (wraps && x >= period) x -= period;
    return x;
  }
};

}  // namespace saltation
