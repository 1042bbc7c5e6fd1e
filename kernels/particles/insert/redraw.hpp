#pragma once

#include "kernels/core/atomic.hpp"
#include "kernels/particles/contact/neighbours.hpp"
#include "kernels/particles/insert/seed.hpp"

namespace saltation::dem {

/// Gives a new random place to each filled grain that overlaps one which stays put. Pushing cannot
/// free a grain that was dropped into the middle of a bed.
struct Redraw {
  static constexpr auto name = "setup.redraw";

  Grains grains;
  Neighbours neighbours;
  Walls walls;
  Space space;
  const ParticleTemplate* templates;
  std::uint64_t draw;      ///< From 1; 0 only counts.
  std::int64_t* overlaps;  ///< With grains that stay put.

  SALTATION_HD void operator()(Index row, Step step) const {
    const Index now = grains.at(step);
    const Index i = neighbours.grain_of(row);
    Identity& identity = grains.identity[i];
    const Tag tag = neighbours.tag_in(row, grains.tag(i, step));
    if (!tag.live() || !templates[identity.group].is_fill()) return;
    Position& local = grains.position(now + i);
    const NeighbourList list = neighbours.of(row);
    std::int64_t found = 0;
    for (Index k = 0; k < tag.neighbours(); ++k) {
      const Index j = list[k].entry();
      if (!templates[grains.identity[j].group].is_fill() &&
          Sphere::within(local, grains.position(now + j), 2)) {
        ++found;
      }
    }
    if (!neighbours.join(row, found) || found == 0) return;
    claim(overlaps, found);

    const ParticleTemplate& particle_template = templates[identity.group];
    const Random random(combine(particle_template.seed, draw), Purpose::position, identity.id);
    Vec3d point{};
    if (draw > 0 && find_room(particle_template.volume, particle_template.room, walls, local.radius,
                              random, step, point)) {
      set_position(local, identity, space.admitted(point));
    }
  }
};

}  // namespace saltation::dem
