#pragma once

// The room that grains have in a cell beside a wall. A grain belongs to the nearest cell of fluid,
// so such a cell has what the wall leaves of it and a part of its solid neighbours. That is spread
// over the 27 cells around as a grain is, and an even bed then fills all cells evenly.

#include "kernels/grid/boundary_nodes.hpp"

namespace saltation {

/// For the cells behind, at and ahead of a point that is `offset` from the middle one's centre.
SALTATION_HD Vec3f spline_weights(float offset) {
  return {0.5F * (0.5F - offset) * (0.5F - offset), std::fma(-offset, offset, 0.75F),
          0.5F * (0.5F + offset) * (0.5F + offset)};
}

/// One of the 27 cells around one, with k counting along x first.
SALTATION_HD constexpr Cell around(int k) { return {k % 3 - 1, k / 3 % 3 - 1, k / 9 - 1}; }

/// Sums over cubes of a quarter of a cell, with a plane for each link that a wall cuts.
class CellRoom {
 public:
  static constexpr int cells = 27;

  /// What that sum gives a cell around one that is whole.
  SALTATION_HD static float of_whole_cell(int k) {
    const auto part = [](int offset) { return offset == 0 ? 43.0F / 64 : 21.0F / 128; };
    return part(around(k).x) * part(around(k).y) * part(around(k).z);
  }

  SALTATION_HD CellRoom(const Block& block, const BoundaryNodes& nodes, Index row, Cell cell) {
    each_link(nodes.rows[row].cuts, [&](int link) {
      const CutLink cut = nodes.cuts[nodes.at(row, link)];
      if (cut.rule != CutLink::Rule::wall) return;
      const Vec3f normal = nodes.normals[nodes.at(row, link)];
      planes_[count_++] = {normal, cut.value * std::fabs(dot(direction(link).as<float>(), normal))};
    });
    LinkSet inside = 0;
    for (int k = 0; k < cells; ++k) {
      if (!block.in_domain(block.wrapped(cell + around(k)))) continue;
      inside |= 1U << k;
      if (k == cells / 2 || clearance(around(k).as<float>()) > 0) fluid_ |= 1U << k;
    }
    for (int k = 0; k < cells; ++k) {
      if (k == cells / 2 || has(inside & ~fluid_, k)) add_cell(around(k));
    }
  }

  float shares[cells]{};

 private:
  struct Plane {
    Vec3f normal;
    float distance;
  };

  [[nodiscard]] SALTATION_HD float clearance(Vec3f point) const {
    float least = 2;
    for (int k = 0; k < count_; ++k)
      least = lesser(least, dot(point, planes_[k].normal) + planes_[k].distance);
    return least;
  }

  SALTATION_HD void add_cell(Cell home) {
    for (int cube = 0; cube < 64; ++cube) {
      const Vec3f point = scale_add(0.25F, Cell{cube % 4, cube / 4 % 4, cube / 16}.as<float>(),
                                    home.as<float>() - Vec3f{0.375F, 0.375F, 0.375F});
      if (std::fabs(point.x) > 1 || std::fabs(point.y) > 1 || std::fabs(point.z) > 1) continue;
      const float open = lesser(std::fma(4.0F, clearance(point), 0.5F), 1.0F);
      if (open <= 0) continue;
      const float volume = (1.0F / 64) * open * (home == Cell{} ? 1 : claim_on(point));
      const auto weights = [&](int axis) {
        return spline_weights(clamped(point[axis], -0.5F, 0.5F));
      };
      const Vec3f x = weights(0);
      const Vec3f y = weights(1);
      const Vec3f z = volume * weights(2);
      SALTATION_UNROLL_FULLY
      for (int k = 0; k < cells; ++k)
        shares[k] = std::fma(x[k % 3], y[k / 3 % 3] * z[k / 9], shares[k]);
    }
  }

  /// Cells of fluid that are equally near to a point share it.
  [[nodiscard]] SALTATION_HD float claim_on(Vec3f point) const {
    float rivals = 1;
    for (int corner = 1; corner < 8; ++corner) {
      const auto way = [&](int axis) { return !has(corner, axis) ? 0 : point[axis] < 0 ? -1 : 1; };
      const Cell other{way(0), way(1), way(2)};
      if (!has(fluid_, cells / 2 + other.x + 3 * other.y + 9 * other.z)) continue;
      const Vec3f apart = point - other.as<float>();
      if (dot(apart, apart) < dot(point, point)) return 0;
      if (dot(apart, apart) == dot(point, point)) ++rivals;
    }
    return 1 / rivals;
  }

  Plane planes_[link_count]{};
  int count_ = 0;
  LinkSet fluid_ = 0;
};

}  // namespace saltation
