#pragma once

// What a ray meets. Grains hardly overlap, so any point of the ray inside one tells its place in
// the row as well as the point at which the ray enters.

#include "kernels/particles/shapes/support.hpp"
#include "kernels/walls/crossings.hpp"

namespace saltation::dem {

/// A line through a grain, in the grain's own axes and over its bound.
struct Sight {
  Vec3f along;
  Vec3f nearest;  ///< Its point that is nearest to the centre. Depths count from there.

  /// Returns whether it passes through the shape, and if so sets a depth at which it is inside.
  SALTATION_HD bool pierces(const UnitShape& shape, float& depth) const {
    return shape.is_clump() ? pierces_clump(shape, depth) : pierces_convex(shape, depth);
  }

 private:
  SALTATION_HD bool pierces_clump(const UnitShape& shape, float& depth) const {
    bool met = false;
    for (Index k = 0; k < shape.count; ++k) {
      const ShapePoint member = shape.points[k];
      const Vec3f miss = across_normal(member.centre, along) - nearest;
      if (dot(miss, miss) >= member.radius * member.radius) continue;
      depth = met ? lesser(depth, dot(member.centre, along)) : dot(member.centre, along);
      met = true;
    }
    return met;
  }

  /// Portal refinement in the shape's outline as the line sees it. A chord of that
  /// is pushed out from the centre, until it has passed the line or cannot.
  SALTATION_HD bool pierces_convex(const UnitShape& shape, float& depth) const {
    constexpr int most_chords = 12;
    const float distance = length(nearest);
    depth = 0;
    if (distance < 1e-4F) return true;
    const Vec3f out = nearest / distance;
    const Vec3f side = cross(along, out);
    // The furthest point in a direction: x is outwards, y sideways and z the depth.
    const auto furthest = [&](float x, float y) {
      const Frame at = Frame::of(normalized(scale_add(x, out, y * side)));
      const Vec3f point = support_of(shape, at).point(at);
      return Vec3f{dot(point, out), dot(point, side), dot(point, along)};
    };
    Vec3f left = furthest(0, 1);
    Vec3f right = furthest(0, -1);
    for (int chord = 0; chord < most_chords; ++chord) {
      const Vec3f span = left - right;
      if (!(span.y > 1e-6F)) return false;
      const Vec3f crossing = scale_add(-right.y / span.y, span, right);
      if (crossing.x >= distance) {
        depth = crossing.z * distance / crossing.x;
        return true;
      }
      const Vec3f next = furthest(span.y, -span.x);
      if ((next.x - distance) * span.y < next.y * span.x) return false;
      (next.y > 0 ? left : right) = next;
    }
    return false;
  }
};

/// Whether a segment, in a wall's own frame, passes through the wall whose tree begins at `root`.
SALTATION_HD bool meets_wall(const Walls& walls, Index root, const Segment& segment) {
  const auto meets_box = [&](const TreeNode& node) {
    double enter = 0;
    double leave = segment.end;
    for (int axis = 0; axis < 3; ++axis) {
      const double pace = segment.along[axis] == 0 ? 1e100 : 1 / segment.along[axis];
      const double low = (node.min[axis] - 1 - segment.from[axis]) * pace;
      const double high = (node.max[axis] + 1 - segment.from[axis]) * pace;
      enter = greater(enter, lesser(low, high));
      leave = lesser(leave, greater(low, high));
    }
    return enter <= leave;
  };
  bool met = false;
  for (Index at = root; at < walls.nodes[root].after && !met;) {
    const TreeNode& node = walls.nodes[at];
    const bool enters = meets_box(node);
    at = enters ? at + 1 : node.after;
    if (!enters || node.facet == no_index) continue;
    Facet facet = walls.facets[node.facet];
    if (facet.kind == Facet::Kind::far_side) continue;
    if (facet.kind == Facet::Kind::near_side) facet.kind = Facet::Kind::revolved;
    segment.cross_facet(facet, [&](double /*t*/) { met = true; });
  }
  return met;
}

/// Whether any active wall, or a periodic image of one, lies across a segment of the world.
SALTATION_HD bool is_shaded(const Walls& walls, const Space& space, const Segment& whole,
                            Step step) {
  bool shaded = false;
  walls.each_tree(step, [&](Index wall, Index root) {
    const Pose& pose = walls.pose(wall, step);
    if (!pose.active) return;
    const Vec3d corner = walls.window(wall, step).as<double>();
    const Vec3d period = space.size.as<double>();
    Vec3d from = whole.from - corner;
    for (int axis = 0; axis < 3; ++axis) {
      if (space.periodic[axis]) from[axis] -= period[axis] * std::floor(from[axis] / period[axis]);
    }
    const Vec3d along{dot(pose.x_axis, whole.along), dot(pose.y_axis, whole.along),
                      dot(pose.z_axis, whole.along)};
    // One piece for each period that it passes.
    for (double left = whole.end; !shaded;) {
      double piece = left;
      int face = -1;
      for (int axis = 0; axis < 3; ++axis) {
        const double pace = whole.along[axis];
        if (!space.periodic[axis] || pace == 0) continue;
        const double to_face = ((pace > 0 ? period[axis] : 0) - from[axis]) / pace;
        if (to_face >= piece) continue;
        piece = to_face;
        face = axis;
      }
      shaded = meets_wall(walls, root, {pose.to_local(corner + from), along, piece, whole.slack});
      if (face < 0) return;
      left -= piece;
      from = scale_add(piece, whole.along, from);
      from[face] = whole.along[face] > 0 ? 0 : period[face];
    }
  });
  return shaded;
}

}  // namespace saltation::dem
