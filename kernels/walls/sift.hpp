#pragma once

// In a case with a mesh a grain may be near hundreds of facets, and touch few of them. A cheap test
// in FP32 tells which are worth the exact one. It changes no result.

#include "kernels/walls/near_walls.hpp"
#include "kernels/walls/walls.hpp"

namespace saltation {

/// Works out the fences and the gap of one candidate, which comes with the gap of a distance of 0.
struct FenceFacets {
  static constexpr auto name = "rebuild.fence_facets";
  static constexpr int min_blocks = 6;
  static constexpr double rounding = 4096;  ///< More than FP32 loses in a few diameters.

  Walls walls;
  NearWalls near;

  SALTATION_HD void operator()(Index k) const {
    const Candidate candidate = near.candidates[k];
    const Vec3d anchor = near.anchors[candidate.anchor].point;
    float least = 0x1p60F;
    for (Index j = 0; j < candidate.count; ++j) {
      const Facet facet = walls.facets[candidate.facet + j];
      Clearance found{};
      facet.near(anchor, 1e100, found);
      const auto gap = static_cast<float>(found.distance + candidate.gap - rounding);
      const bool convex = facet.kind != Facet::Kind::revolved && found.distance != 0;
      near.fences[candidate.slot + j] = convex ? Fence{found.direction.as<float>(), gap} : Fence{};
      least = lesser(least, gap);
    }
    near.candidates[k].gap = least;
  }
};

/// Finds the facets of one row whose fences the grain has reached.
struct Sift {
  const Walls& walls;
  const NearWalls& near;
  const Space& space;
  Vec3l position;  ///< Not wrapped since the lists were made.
  Step step;
  float neck;  ///< The gap across which a contact may hold.

  /// Puts them on the row's shortlist, in rising order, and returns how many they are. No gap has
  /// closed by more than `closed`.
  SALTATION_HD Index operator()(const WallRow& row, float closed) const {
    if (row.candidates == 0) return 0;
    const Candidate* candidates = near.candidates + row.first_candidate;
    Index anchor = row.first_candidate;
    Vec3f moved = moved_from(anchor);
    const float closed_on_first = length(moved) + neck;
    Shortlist list{near.shortlist + row.first};
    // The loads of a pass wait for memory together, and the lanes of a warp keep in step.
    for (Index first = 0; first < row.candidates; first += 32) {
      const Index count = lesser(row.candidates - first, Index{32});
      std::uint32_t close = 0;
      SALTATION_UNROLL(4)
      for (Index k = 0; k < count; ++k) {
        const Candidate candidate = candidates[first + k];
        const float most = candidate.anchor == row.first_candidate ? closed_on_first : closed;
        close |= (candidate.gap <= most ? 1U : 0U) << k;
      }
      for (; close != 0; close &= close - 1) {
        const Candidate candidate = candidates[first + lowest_bit(close)];
        if (candidate.anchor != anchor) moved = moved_from(anchor = candidate.anchor);
        if (candidate.facet != list.facet) list.move_on_to(candidate.facet);
        list.reached |= reached(candidate, moved);
      }
    }
    list.move_on_to(no_index);
    return list.count;
  }

 private:
  /// Holds back a run of facets, since it may come again for another periodic image of the grain.
  struct Shortlist {
    Index* facets;
    Index count = 0;
    Index facet = no_index;
    std::uint32_t reached = 0;

    SALTATION_HD void move_on_to(Index next) {
      for (; reached != 0; reached &= reached - 1) facets[count++] = facet + lowest_bit(reached);
      facet = next;
    }
  };

  SALTATION_HD static Index lowest_bit(std::uint32_t bits) {
#ifdef __CUDA_ARCH__
    return __ffs(static_cast<int>(bits)) - 1;
#else
    return __builtin_ctz(bits);
#endif
  }

  /// In the wall's own frame, so a grain that a wall carries along has not moved.
  [[nodiscard]] SALTATION_HD Vec3f moved_from(Index anchor) const {
    const Anchor from = near.anchors[anchor];
    const Vec3d now = walls.pose(from.wall, step).to_local(space.image(position, from.shift));
    return (now - from.point).as<float>();
  }

  [[nodiscard]] SALTATION_HD std::uint32_t reached(const Candidate& candidate, Vec3f moved) const {
    std::uint32_t bits = 0;
    SALTATION_UNROLL(8)
    for (Index j = 0; j < Candidate::most_facets; ++j) {
      if (j >= candidate.count) continue;
      const Fence fence = near.fences[candidate.slot + j];
      bits |= (fence.gap + dot(fence.normal, moved) <= neck ? 1U : 0U) << j;
    }
    return bits;
  }
};

}  // namespace saltation
