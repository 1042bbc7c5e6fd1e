#pragma once

#include "kernels/halo/ghosts.hpp"
#include "kernels/particles/seed.hpp"
#include "kernels/walls/near_walls.hpp"

namespace saltation {

/// What one round of relaxation found, for each group.
struct Crowding {
  std::int64_t overlaps;
  std::int64_t depth;  ///< Their sum, in 2^-16 of the distance at which they would end.
  std::int64_t stale;  ///< Not zero when the lists must be rebuilt.
};

/// One round of pushing filled grains apart: descent with momentum on the overlaps of slightly
/// swollen spheres. Other grains stay put, and no move enters a wall or leaves the region.
struct Relax {
  static constexpr auto name = "setup.relax";
  static constexpr std::uint32_t skin = largest_diameter / 2;
  static constexpr std::uint32_t swelling = 64;  ///< Radii grow by one part in this many.

  Grains grains;
  Neighbours neighbours;
  bool rolling;
  Ghosting ghosting;
  Walls walls;
  NearWalls near;
  const Recipe* recipes;
  Crowding* crowding;
  bool moves;  ///< If not, it only counts.

  SALTATION_HD void operator()(Index i, Step step) const {
    const Index now = grains.at(step);
    Body body = grains.body(now + i);
    if (!body.spin.tag.live()) return;
    Label& label = grains.label[i];
    const Recipe& recipe = recipes[label.group];
    if (recipe.is_fill()) {
      const Vec3f push = crowd(i, now, body, crowding[label.group]);
      if (moves) move(i, step, body, label, push, recipe.volume);
    }
    ghosting.write(grains, i, step + 1, body);
  }

 private:
  SALTATION_HD Vec3f crowd(Index i, Index now, const Body& body, Crowding& found) const {
    const NeighbourList list = neighbours.of(i, rolling);
    Vec3l push{};
    std::int64_t overlaps = 0;
    std::int64_t depth = 0;
    for (Index k = 0; k < body.spin.tag.neighbours(); ++k) {
      const Place other = grains.place[now + list[k].entry()];
      const std::uint32_t reach = body.place.radius + other.radius;
      if (!within(body.place, other, reach / swelling)) continue;
      const Vec3f apart = separation(body.place, other).as<float>();
      const float per_distance = inverse_root(dot(apart, apart) + 1);
      const float per_reach = reciprocal(static_cast<float>(reach));
      const float excess = 1 - dot(apart, apart) * per_distance * per_reach;
      push += nearest(((excess + 1.0F / swelling) * radius_of(other) * per_distance) * apart);
      if (!within(body.place, other, 2)) continue;
      ++overlaps;
      depth += nearest(0x1p16F * excess);
    }
    if (overlaps > 0) {
      claim(&found.overlaps, overlaps);
      claim(&found.depth, depth);
    }
    return push.as<float>();
  }

  SALTATION_HD void move(Index i, Step step, Body& body, Label& label, Vec3f push,
                         const Volume& volume) const {
    const float momentum = dot(push, body.motion.velocity) > 0 ? 0.9F : 0.5F;
    Vec3d stride = scale_add(momentum, body.motion.velocity, 0.8F * push).as<double>();
    const double longest = 0.45 * body.place.radius;
    if (length(stride) > longest) stride = longest * normalized(stride);

    const Vec3d from = position_of(body.place, label).as<double>();
    const double reach = body.place.radius + fill_allowance;
    Vec3d to = from + stride;
    if (body.spin.tag.any(Tag::near_wall)) {
      push_off_walls(i, step, to, reach + fill_allowance);
      to = volume.confine(to, reach);
      Vec3d probe = to;
      if (length(to - from) > 1.1 * longest || push_off_walls(i, step, probe, reach - 2)) to = from;
    } else {
      to = volume.confine(to, reach);
    }
    set_position(body.place, label, nearest(to));
    body.motion.velocity = (to - from).as<float>();
    body.motion.travel(static_cast<float>(length(to - from)));
    constexpr std::uint32_t range = (skin - largest_diameter / swelling) / 2 - skin / 1024;
    if (body.motion.travelled > range) atomic_max(&crowding[label.group].stale, 1);
  }

  /// Returns whether any wall was in reach.
  SALTATION_HD bool push_off_walls(Index i, Step step, Vec3d& point, double reach) const {
    const WallRow row = near.rows[near.row_of[i]];
    bool touched = false;
    for (Index k = 0; k < row.candidates; ++k) {
      const Candidate run = near.candidates[row.first_candidate + k];
      for (Index facet = run.facet; facet < run.facet + run.count; ++facet) {
        Clearance found{};
        if (!walls.touches(walls.facets[facet], step, point, reach, found)) continue;
        point = scale_add(reach - found.distance, found.direction, point);
        touched = true;
      }
    }
    return touched;
  }
};

}  // namespace saltation
