#pragma once

#include "kernels/core/region.hpp"
#include "kernels/particles/access/id_order.hpp"
#include "kernels/particles/state/grains.hpp"

namespace saltation::dem {

/// A table of floats or doubles in the device's memory, with a row for each grain.
struct Numbers {
  const void* data;
  bool doubles;
  std::int64_t row_stride, column_stride;  ///< In numbers.

  [[nodiscard]] SALTATION_HD double at(std::size_t row, int column) const {
    const std::int64_t k = static_cast<std::int64_t>(row) * row_stride + column * column_stride;
    return doubles ? static_cast<const double*>(data)[k] : static_cast<const float*>(data)[k];
  }
};

enum class Settable { position, velocity, spin, temperature };

/// New values for one field of the grains, beside those that it shows. Both are in SI units, and in
/// order of id.
struct Assignment {
  Settable field;
  Numbers wanted, shown;
  Space space;
  Vec3d origin;
  double metres, seconds;  ///< In a unit of length; in a step.

  [[nodiscard]] SALTATION_HD int columns() const { return field == Settable::temperature ? 1 : 3; }

  /// As far as the shown numbers can tell.
  [[nodiscard]] SALTATION_HD bool changes(std::size_t row) const {
    for (int column = 0; column < columns(); ++column) {
      const double value = wanted.at(row, column);
      if ((shown.doubles ? value : static_cast<float>(value)) != shown.at(row, column)) return true;
    }
    return false;
  }

  [[nodiscard]] SALTATION_HD bool is_possible(std::size_t row, int column) const {
    const double value = wanted.at(row, column);
    if (!(std::fabs(value) < 1e12)) return false;
    if (field == Settable::temperature) return value > 0;
    if (field != Settable::position || space.periodic[column]) return true;
    const double place = (value - origin[column]) / metres;
    return place >= -1 && place <= static_cast<double>(space.size[column]);
  }

  [[nodiscard]] SALTATION_HD Vec3d vector(std::size_t row) const {
    return {wanted.at(row, 0), wanted.at(row, 1), wanted.at(row, 2)};
  }

  [[nodiscard]] SALTATION_HD Vec3l position(std::size_t row) const {
    Vec3d place = (vector(row) - origin) / metres;
    for (int axis = 0; axis < 3; ++axis) {
      if (space.periodic[axis])
        place[axis] = std::fmod(place[axis], static_cast<double>(space.size[axis]));
    }
    return space.admitted(place);
  }
};

struct Review {
  static constexpr std::int64_t none = INT64_MAX;

  std::int64_t first_impossible = none;  ///< An id.
  Index changes = 0;                     ///< Whether there are any.
};

/// Comes first, so that an assignment is made whole or not at all.
struct ReviewAssignment {
  static constexpr auto name = "access.review";

  const std::int64_t* ids;
  IdOrder order;
  Assignment assignment;
  Review* review;

  SALTATION_HD void operator()(Index k, Step /*step*/) const {
    const std::size_t row = order.row(ids[k]);
    if (!assignment.changes(row)) return;
    atomic_max(&review->changes, 1);
    for (int column = 0; column < assignment.columns(); ++column) {
      if (!assignment.is_possible(row, column)) atomic_min(&review->first_impossible, ids[k]);
    }
  }
};

/// Needs the grains as they were observed. Velocities and spins are stored half a step behind what
/// is shown, and stay behind by as much.
struct Assign {
  static constexpr auto name = "access.assign";

  Grains grains;
  IdOrder order;
  Assignment assignment;

  SALTATION_HD void operator()(Index i, Step step) const {
    if (!grains.tag(i, step).live()) return;
    const std::size_t row = order.row(static_cast<std::int64_t>(grains.identity[i].id));
    if (!assignment.changes(row)) return;
    const Index now = grains.at(step) + i;
    const Attached& attached = grains.attached;
    switch (assignment.field) {
      case Settable::position:
        set_position(grains.position(now), grains.identity[i], assignment.position(row));
        break;
      case Settable::velocity:
        replace(grains.motion(now).velocity, grains.motion(grains.at(step + 1) + i).velocity,
                (assignment.seconds / assignment.metres) * assignment.vector(row));
        break;
      case Settable::spin:
        replace(grains.spin(now).surface, grains.observed_spin(i, step),
                (assignment.seconds * grains.position(now).radius) * assignment.vector(row));
        if (attached.gyration.present()) attached(attached.gyration, i).known = 0;
        break;
      case Settable::temperature:
        attached(attached.temperature, i).at(step) = assignment.wanted.at(row, 0);
        attached(attached.temperature, i).at(step + 1) = assignment.wanted.at(row, 0);
        break;
    }
  }

 private:
  SALTATION_HD static void replace(Vec3f& stored, Vec3f observed, Vec3d wanted) {
    stored = (wanted - (observed.as<double>() - stored.as<double>())).as<float>();
  }
};

}  // namespace saltation::dem
