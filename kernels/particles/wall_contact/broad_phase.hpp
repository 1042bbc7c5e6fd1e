#pragma once

// In a case with a mesh a grain may be near hundreds of facets, and touch few of them. A cheap test
// in FP32 tells which are worth the exact one. It changes no result.

#include "kernels/particles/state/team.hpp"
#include "kernels/particles/wall_contact/near_walls.hpp"
#include "kernels/walls/walls.hpp"

namespace saltation::dem {

/// Completes one candidate, which ListFacets has left with its node of the tree for a facet, and
/// with the gap of a distance of 0.
struct SeparateFacets {
  static constexpr auto name = "rebuild.fence_facets";
  static constexpr int min_blocks = 6;
  static constexpr double rounding = 4096;  ///< More than FP32 loses in a few diameters.

  Walls walls;
  NearWalls near;

  SALTATION_HD void operator()(Index k) const {
    Candidate candidate = near.candidates[k];
    const Vec3d anchor = near.anchors[candidate.anchor].point;
    for (Index node = candidate.facet; (candidate.facet = walls.nodes[node].facet) == no_index;)
      ++node;
    float least = 0x1p60F;
    for (Index j = 0; j < candidate.count; ++j) {
      const Facet facet = walls.facets[candidate.facet + j];
      Clearance found{};
      facet.near(anchor, 1e100, found);
      const auto gap = static_cast<float>(found.distance + candidate.gap - rounding);
      const bool convex =
          (facet.kind == Facet::Kind::triangle || facet.kind == Facet::Kind::plane) &&
          found.distance != 0;
      near.planes[candidate.slot + j] =
          convex ? SeparatingPlane{found.direction.as<float>(), gap} : SeparatingPlane{};
      least = lesser(least, gap);
    }
    candidate.gap = least;
    near.candidates[k] = candidate;
  }
};

/// Finds the facets of one row whose separating planes the grain has reached.
struct BroadPhase {
  const Walls& walls;
  const NearWalls& near;
  const Space& space;
  Vec3l position;  ///< Not wrapped since the lists were made.
  Step step;
  float neck;  ///< The gap across which a contact may hold.

  /// Puts them on the row's shortlist, in rising order, and returns how many they are.
  SALTATION_HD Index operator()(const WallRow& row, Team team) const {
    const Candidate* candidates = near.candidates + row.first_candidate;
    Index anchor = no_index;
    Vec3f moved{};
    Index count = 0;
    for (Index first = 0; first < row.candidates; first += team.size) {
      // A run comes once for each periodic image of the grain. Whoever has the first takes all.
      Index k = first + team.member;
      const Index facet = k < row.candidates ? candidates[k].facet : no_index;
      const bool takes = k < row.candidates && (k == 0 || candidates[k - 1].facet != facet);
      std::uint32_t bits = 0;
      for (; takes && k < row.candidates && candidates[k].facet == facet; ++k) {
        const Candidate candidate = candidates[k];
        if (candidate.anchor != anchor) moved = moved_from(anchor = candidate.anchor);
        const float gap = candidate.gap - neck;
        if (gap <= 0 || gap * gap <= dot(moved, moved)) bits |= reached(candidate, moved);
      }
      Index* out = near.shortlist + row.first + team.claim(count, bit_count(bits));
      for (; bits != 0; bits &= bits - 1) *out++ = facet + bit_count(~bits & (bits - 1));
    }
    team.meet();
    return count;
  }

 private:
  /// In the wall's own frame, so a grain that a wall carries along has not moved.
  [[nodiscard]] SALTATION_HD Vec3f moved_from(Index anchor) const {
    const Anchor from = near.anchors[anchor];
    const Pose& pose = walls.pose(from.wall, step);
    const Vec3l seen = walls.seen_by(from.wall, step, space, position);
    Vec3d moved = pose.to_local(space.image(seen, from.shift)) - from.point;
    if (!walls.travelling) return moved.as<float>();
    // The grain may have left the wall's window since, and come back in at its other end.
    const Vec3d in_world = pose.turned(moved);
    for (int axis = 0; axis < 3; ++axis) {
      if (!space.periodic[axis]) continue;
      const auto period = static_cast<double>(space.size[axis]);
      moved = scale_add(-period * std::nearbyint(in_world[axis] / period),
                        Vec3d{pose.x_axis[axis], pose.y_axis[axis], pose.z_axis[axis]}, moved);
    }
    return moved.as<float>();
  }

  [[nodiscard]] SALTATION_HD std::uint32_t reached(const Candidate& candidate, Vec3f moved) const {
    std::uint32_t bits = 0;
    SALTATION_UNROLL(8)
    for (Index j = 0; j < Candidate::most_facets; ++j) {
      if (j >= candidate.count) continue;
      const SeparatingPlane plane = near.planes[candidate.slot + j];
      bits |= (plane.gap + dot(plane.normal, moved) <= neck ? 1U : 0U) << j;
    }
    return bits;
  }
};

}  // namespace saltation::dem
