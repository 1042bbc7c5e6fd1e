#pragma once

#include "kernels/core/clock.hpp"
#include "kernels/walls/facet.hpp"

namespace saltation {

/// Where a wall is at one step. The origin of its own frame is its pivot.
struct Pose {
  Vec3d x_axis, y_axis, z_axis;
  Vec3d pivot;
  Vec3d torque_about;
  Vec3f velocity, spin;
  Vec3f belt;      ///< How its surface runs besides.
  Vec3f pressing;  ///< The direction in which its servo pushes.
  Index servo;     ///< The number of that; no_index unless it is at work.
  Index material;
  bool active;
  bool retired;  ///< It will not be active again.
  bool solid;    ///< Whether it fills the cells inside it.

  [[nodiscard]] SALTATION_HD Vec3d to_local(Vec3d point) const {
    const Vec3d offset = point - pivot;
    return {dot(x_axis, offset), dot(y_axis, offset), dot(z_axis, offset)};
  }
  [[nodiscard]] SALTATION_HD Vec3d turned(Vec3d local) const {
    return scale_add(local.x, x_axis, scale_add(local.y, y_axis, local.z * z_axis));
  }
  [[nodiscard]] SALTATION_HD Vec3f velocity_at(Vec3d point) const {
    return velocity + cross(spin, (point - pivot).as<float>());
  }
  /// The belt's full speed, turned into a surface. One that faces it squarely does not run.
  [[nodiscard]] SALTATION_HD Vec3f belt_along(Vec3f normal) const {
    const Vec3f along = scale_add(-dot(belt, normal), normal, belt);
    const float whole = dot(belt, belt);
    const float part = dot(along, along);
    return part > 1e-6F * whole ? whole * inverse_root(whole) * inverse_root(part) * along
                                : Vec3f{};
  }
};

/// The sums for one wall: what the grains do to it, and the work that it does on them.
struct WallSums {
  enum Sum { force = 0, torque = 3, work = 6, sums };
};

/// A node of a tree of boxes, stored depth first so that a search needs no stack.
struct TreeNode {
  Vec3d min, max;
  Index after;  ///< The first node outside its subtree.
  Index facet;  ///< Of a leaf; otherwise no_index. Facets are numbered in the order of the leaves.

  [[nodiscard]] SALTATION_HD bool near(Vec3d point, double reach) const {
    const Vec3d outside = highest(highest(min - point, point - max), Vec3d{});
    return dot(outside, outside) < reach * reach;
  }
};

struct Walls {
  const Facet* facets;
  const TreeNode* nodes;  ///< One tree for each wall, one after another.
  const Pose* poses;      ///< A ring with a row for each step.
  Index count;

  [[nodiscard]] SALTATION_HD const Pose& pose(Index wall, Step step) const {
    return poses[ring_row(step) * count + wall];
  }

  /// Whether an active facet is less than `reach` from `point`; `found` is in world axes.
  SALTATION_HD bool touches(const Facet& facet, Step step, Vec3d point, double reach,
                            Clearance& found) const {
    const Pose& where = pose(facet.wall, step);
    if (!where.active || !facet.near(where.to_local(point), reach, found)) return false;
    found.direction = where.turned(found.direction);
    return true;
  }

  /// Calls `enters(node, wall, local)` for the nodes whose boxes are less than `reach` from
  /// `point`, but not for those below one at which it returned false. `local` is `point` in the
  /// wall's frame.
  template <class Enters>
  SALTATION_HD void descend(Vec3d point, double reach, Step step, Enters enters) const {
    Index at = 0;
    for (Index wall = 0; wall < count; ++wall) {
      const Index end = nodes[at].after;
      const Vec3d local = pose(wall, step).to_local(point);
      if (pose(wall, step).retired) at = end;
      while (at < end) {
        const TreeNode& node = nodes[at];
        at = node.near(local, reach) && enters(at, wall, local) ? at + 1 : node.after;
      }
    }
  }

  /// Calls `visit(facet, distance)` in rising order for all that are less than `reach` from
  /// `point`.
  template <class Visit>
  SALTATION_HD void each_near(Vec3d point, double reach, Step step, Visit visit) const {
    descend(point, reach, step, [&](Index node, Index /*wall*/, Vec3d local) {
      const Index facet = nodes[node].facet;
      Clearance found{};
      if (facet != no_index && facets[facet].near(local, reach, found)) {
        visit(facet, found.distance);
      }
      return true;
    });
  }
};

}  // namespace saltation
