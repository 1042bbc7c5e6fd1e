#pragma once

#include "kernels/walls/sift.hpp"

namespace saltation {

/// The facets that one grain touches. They are in the row's slots, by facet and then by image.
struct Touches {
  Index count = 0;
  Index judged = 0;          ///< For how many of them, from the first, `hidden` has a bit.
  std::uint32_t hidden = 0;  ///< Those that are shadowed.

  /// The first from `k` on that is not shadowed; else `count`.
  [[nodiscard]] SALTATION_HD Index visible(const FacetTouch* touches, Index k, float radius) const {
    while (k < count && (k < judged ? (hidden >> k & 1) != 0 : shadowed(touches, count, k, radius)))
      ++k;
    return k;
  }
};

/// The geometry of one grain's wall contacts, in FP64.
template <bool Sticky>
struct FindTouches {
  const Walls& walls;
  const NearWalls& near;
  const Space& space;
  Step step;
  Vec3l position, center;  ///< The second is wrapped into the domain.
  std::uint32_t radius;
  std::uint32_t neck;  ///< The widest gap that counts as a touch.

  /// For the few candidates of a case without a mesh. The grain has moved `travelled` at most.
  [[nodiscard]] SALTATION_HD Touches alone(const WallRow& row, float travelled) const {
    float closed = std::fma(near.wall_stride, static_cast<float>(step - near.listed_at), travelled);
    if (Sticky) closed += static_cast<float>(neck);
    const Candidate* candidates = near.candidates + row.first_candidate;
    Index count = 0;
    for (Index k = 0, last = no_index;; ++k) {
      // Most gaps cannot have closed yet. Passing over those first keeps a warp's lanes together.
      while (k < row.candidates && (candidates[k].gap > closed || candidates[k].facet == last)) ++k;
      if (k == row.candidates) return {count};
      last = candidates[k].facet;
      const Facet facet = walls.facets[last];
      space.each_image(center, radius + neck, [&](Vec3<std::int8_t> shift) {
        FacetTouch touch{.facet = last, .shift = shift};
        if (measure(facet, touch)) near.touches[row.first + count++] = touch;
      });
    }
  }

  /// A grain may touch dozens of a mesh's triangles, and a step lasts as long as its slowest
  /// thread.
  [[nodiscard]] SALTATION_HD Touches together(const WallRow& row, Team team) const {
    const Index facets =
        Sift{walls, near, space, position, step, static_cast<float>(neck)}(row, team);
    Index images = 0;
    space.each_image(center, radius + neck, [&](Vec3<std::int8_t> /*shift*/) { ++images; });
    FacetTouch* const touches = near.touches + row.first;
    Touches found;
    for (Index first = 0; first < facets * images; first += team.size) {
      const Index task = first + team.member;
      FacetTouch touch{};
      bool touching = task < facets * images;
      if (touching) {
        touch.facet = near.shortlist[row.first + (images > 1 ? task / images : task)];
        if (images > 1) touch.shift = shift_of(task % images);
        touching = measure(Facet{walls.facets[touch.facet]}, touch);
      }
      const Index slot = team.claim(found.count, touching ? 1 : 0);
      if (touching) touches[slot] = touch;
    }
    team.meet();
    const auto own_radius = static_cast<float>(static_cast<std::int32_t>(radius));
    for (; found.count > 1 && found.judged < lesser(found.count, Index{32});
         found.judged += team.size) {
      const Index k = found.judged + team.member;
      found.hidden |= team.poll(k < found.count && shadowed(touches, found.count, k, own_radius))
                      << found.judged;
    }
    return found;
  }

 private:
  [[nodiscard]] SALTATION_HD Vec3<std::int8_t> shift_of(Index image) const {
    Vec3<std::int8_t> found{};
    Index k = 0;
    space.each_image(center, radius + neck, [&](Vec3<std::int8_t> shift) {
      if (k++ == image) found = shift;
    });
    return found;
  }

  /// Returns whether that image of the grain touches the facet, and if so completes `touch`.
  SALTATION_HD bool measure(const Facet& facet, FacetTouch& touch) const {
    const Vec3d image = space.image(center, touch.shift);
    Clearance found{};
    if (!walls.touches(facet, step, image, radius + neck, found)) return false;
    touch.normal = found.direction.as<float>();
    touch.overlap = static_cast<float>(radius - found.distance);
    touch.wall = facet.wall;
    return (Sticky || touch.overlap > 0) &&
           counts(facet, touch.shift, scale_add(-found.distance, found.direction, image));
  }

  /// Through a periodic face a grain feels only that part of a wall which is in the domain, and no
  /// plane.
  [[nodiscard]] SALTATION_HD bool counts(const Facet& facet, Vec3<std::int8_t> shift,
                                         Vec3d point) const {
    const auto inside = [&](std::int8_t periods, double x, std::int64_t size) {
      constexpr double rounding = 4;
      return periods == 0 || (facet.kind != Facet::Kind::plane && x > -rounding &&
                              x < static_cast<double>(size) + rounding);
    };
    return inside(shift.x, point.x, space.size.x) && inside(shift.y, point.y, space.size.y) &&
           inside(shift.z, point.z, space.size.z);
  }
};

}  // namespace saltation
