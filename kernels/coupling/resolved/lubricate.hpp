#pragma once

#include "kernels/particles/forces.hpp"
#include "kernels/particles/neighbours.hpp"
#include "kernels/walls/near_walls.hpp"
#include "kernels/walls/walls.hpp"

namespace saltation {

/// The part of the squeeze film's force that the lattice misses in a gap h narrower than `film`:
/// 6 pi mu R*^2 (1/h - 1/film) times the speed of approach (Nguyen and Ladd 2002). It is stiff, so
/// it is worked out anew before each step of the grains, in their units.
struct Lubricate {
  static constexpr auto name = "coupling.lubricate";
  /// Roughness, over the reduced radius, ends the growth.
  static constexpr float roughness = 0.01F;

  Grains grains;
  Neighbours neighbours;
  bool rolling;
  Walls walls;
  Space space;
  const float* densities;
  float viscosity;  ///< Times 6 pi.
  std::uint32_t film;

  SALTATION_HD void operator()(Index i, Step step) const {
    const Index now = grains.at(step);
    const Body own = grains.body(now + i);
    if (!own.spin.tag.live()) return;
    const float radius = radius_of(own.place);
    const float mass = mass_of(radius, densities[own.spin.tag.material()]);
    const float scale = ContactSum::fineness * reciprocal(mass);

    Vec3l sum{};
    neighbours.each_slot(i, own.spin.tag, rolling, [&](Slot slot) {
      const Body other = grains.body(now + (slot.entry() & ~Slot::touching));
      if (!within(own.place, other.place, film) || other.spin.tag.any(Tag::gone)) return;
      const Vec3f apart = separation(own.place, other.place).as<float>();
      const float per_distance = inverse_root(dot(apart, apart));
      const float other_radius = radius_of(other.place);
      const float other_mass = mass_of(other_radius, densities[other.spin.tag.material()]);
      const float reach = radius + other_radius;
      sum += nearest(scale *
                     force(per_distance * apart, std::fma(dot(apart, apart), per_distance, -reach),
                           radius * other_radius * reciprocal(reach), lesser(mass, other_mass),
                           own.motion.velocity - other.motion.velocity));
    });
    if (own.spin.tag.any(Tag::near_wall)) sum += nearest(scale * from_walls(i, own, mass, step));

    const Attached& attached = grains.attached;
    attached(attached.load, i).linear =
        scale_add(1 / ContactSum::fineness, sum.as<float>(), attached(attached.memory, i).load);
  }

 private:
  /// It is odd in the partners. The limit keeps twelve films from overshooting in one step.
  [[nodiscard]] SALTATION_HD Vec3f force(Vec3f normal, float gap, float radius, float mass,
                                         Vec3f velocity) const {
    if (gap <= 0) return {};
    const float thinness =
        reciprocal(greater(gap, roughness * radius)) - reciprocal(static_cast<float>(film));
    const float drag = clamped(viscosity * radius * (radius * thinness), 0.0F, 0.125F * mass);
    return (-drag * dot(velocity, normal)) * normal;
  }

  /// One film for each flat or convex surface, as for contacts.
  [[nodiscard]] SALTATION_HD Vec3f from_walls(Index i, const Body& own, float mass,
                                              Step step) const {
    constexpr Index most = 4;
    const float radius = radius_of(own.place);
    const Vec3d centre = space.wrapped(grains.position(i, step)).as<double>();
    const double reach = own.place.radius + film;
    FacetTouch near[most + 1];
    Index count = 0;
    walls.each_near(centre, reach, step, [&](Index index, double /*distance*/) {
      const Facet facet = walls.facets[index];
      Clearance found{};
      if (!walls.touches(facet, step, centre, reach, found)) return;
      near[count++] = {found.direction.as<float>(), static_cast<float>(radius - found.distance),
                       facet.wall};
      for (Index k = count; k-- > 0;) {
        if (k == most || shadowed(near, count, k, radius)) near[k] = near[--count];
      }
    });
    Vec3f sum{};
    for (Index k = 0; k < count; ++k) {
      const Pose& pose = walls.pose(near[k].wall, step);
      const Vec3d point =
          scale_add(double{near[k].overlap - radius}, near[k].normal.as<double>(), centre);
      sum += force(near[k].normal, -near[k].overlap, radius, mass,
                   own.motion.velocity - pose.velocity_at(point));
    }
    return sum;
  }
};

}  // namespace saltation
