#pragma once

#include "kernels/particles/probes/mount.hpp"
#include "kernels/particles/probes/selection.hpp"
#include "kernels/particles/state/stay.hpp"

namespace saltation::dem {

/// The share of the straight way from `from` to `from + stride` that lies in a volume.
SALTATION_HD double share_of_way(const Volume& volume, Vec3d from, Vec3d stride) {
  double enter = 0;
  double leave = 1;
  const auto between = [&](double one, double other) {
    enter = greater(enter, lesser(one, other));
    leave = lesser(leave, greater(one, other));
  };
  const auto in_slab = [&](double start, double change, double half) {
    if (change != 0) {
      between((-half - start) / change, (half - start) / change);
    } else if (std::fabs(start) > half) {
      leave = 0;
    }
  };
  const Vec3d offset = from - volume.center;
  if (volume.kind == Volume::Kind::box) {
    for (int axis = 0; axis < 3; ++axis) in_slab(offset[axis], stride[axis], volume.half[axis]);
    return greater(leave - enter, 0.0);
  }
  // A ball's axis is zero.
  const double height = dot(offset, volume.axis);
  const double climb = dot(stride, volume.axis);
  in_slab(height, climb, volume.half.z);
  const Vec3d across = scale_add(-height, volume.axis, offset);
  const Vec3d drift = scale_add(-climb, volume.axis, stride);
  const double a = dot(drift, drift);
  const double b = dot(across, drift);
  const double c = dot(across, across) - volume.half.x * volume.half.x;
  if (a == 0 ? c > 0 : b * b <= a * c) return 0;
  if (a > 0) {
    const double root = std::sqrt(b * b - a * c);
    between((-b - root) / a, (-b + root) / a);
  }
  return greater(leave - enter, 0.0);
}

/// Works out each grain's time in a zone, as if it had gone straight since the last sample.
struct TimeStays {
  static constexpr auto name = "probes.time_stays";

  Selection selection;
  Volume volume;
  Mount mount;
  Column<Stay> stays;
  Column<double> times;  ///< In seconds.
  double seconds;        ///< In a step.
  bool samples;          ///< Otherwise only the grains that are new to the zone keep anything.
  Index first;           ///< Of the grains to look at.

  SALTATION_HD void operator()(Index k, Step step) const {
    const Index i = first + k;
    const Grains& grains = selection.grains;
    if (!grains.tag(i, step).live()) return;
    const Vec3d centred =
        mount.centred(selection.space, grains.absolute_position(i, step)).as<double>();
    Stay& last = grains.attached(stays, i);
    Stay now{last.steps, step, mount.as_written(centred).as<float>(), 1};
    if (last.known != 0 && selection.takes(i)) {
      now.steps += static_cast<double>(step - last.since) *
                   share_inside(last.place.as<double>(), now.place.as<double>(), centred);
    }
    if (samples || last.known == 0) last = now;
    grains.attached(times, i) = seconds * now.steps;
  }

 private:
  /// A way through a periodic face has a part on each side.
  [[nodiscard]] SALTATION_HD double share_inside(Vec3d from, Vec3d to, Vec3d centred) const {
    const Space& space = selection.space;
    Vec3d way = mount.turned(to - from);
    double beyond = 1;
    bool wraps = false;
    for (int axis = 0; axis < 3; ++axis) {
      const auto period = static_cast<double>(space.size[axis]);
      if (!space.periodic[axis] || 2 * std::fabs(way[axis]) <= period) continue;
      wraps = true;
      way[axis] -= std::copysign(period, way[axis]);
      const double past = way[axis] > 0 ? centred[axis] : period - centred[axis];
      if (past < beyond * std::fabs(way[axis])) beyond = past / std::fabs(way[axis]);
    }
    if (!wraps) return share_of_way(volume, from, to - from);
    const Vec3d stride = mount.turned_back(way);
    return (1 - beyond) * share_of_way(volume, from, (1 - beyond) * stride) +
           beyond * share_of_way(volume, to, -beyond * stride);
  }
};

}  // namespace saltation::dem
