#pragma once

#include "kernels/measure/census.hpp"
#include "kernels/particles/forces.hpp"
#include "kernels/particles/room.hpp"

namespace saltation {

/// Brings a grain's velocity and spin up to the time of its position, in the copy of the bodies
/// that the next step will overwrite. The state stays as it is, so output cannot change a result.
template <class Rule>
struct Observe {
  static constexpr auto name = "output.observe";

  Forces<Rule> forces;
  Census census;

  SALTATION_HD void operator()(Index row, Step step) const {
    const Grains& grains = forces.grains;
    const Index i = forces.neighbours.grain_of(row);
    Body body = forces.body_in(row, grains.at(step));
    if (body.spin.tag.live()) {
      ContactSum sum = forces.template contacts<false>(row, step, body);
      census.add(row, sum.contacts, sum.deepest);
      bool crushing = false;
      if (!forces.join(row, sum, crushing)) return;
      const Acceleration change = forces.template total<false>(i, body.spin.tag, sum, step);
      const float lag = step == 0 ? 0.0F : 0.5F;
      body.motion.velocity = scale_add(lag, change.linear, body.motion.velocity);
      body.spin.surface = scale_add(lag, change.angular, body.spin.surface);
    }
    grains.set_body(grains.at(step + 1) + i, body);
  }
};

struct Probe {
  /// All but the count are weighted by mass.
  enum Sum {
    count,
    mass,
    position,
    velocity = position + 3,
    spin = velocity + 3,
    temperature = spin + 3,
    sums
  };

  Index group;  ///< no_index for all.
  Volume volume;
  Room room;
};

/// Adds an observed grain to the totals, and to the probes that it belongs to.
struct Measure {
  static constexpr auto name = "output.measure";

  Grains grains;
  Space space;
  const double* densities;
  const Probe* probes;
  int probe_count;
  Walls walls;
  Tally tally;  ///< The census, then each probe.

  SALTATION_HD void operator()(Index i, Step step) const {
    const Body body = grains.body(grains.at(step + 1) + i);
    if (!body.spin.tag.live()) return;
    const double radius = body.place.radius;
    const double mass = mass_of(radius, densities[body.spin.tag.material()]);
    const Vec3d velocity = body.motion.velocity.as<double>();
    const Vec3d surface = body.spin.surface.as<double>();
    const double energy = mass * (0.5 * dot(velocity, velocity) + 0.2 * dot(surface, surface));
    tally.add(Census::grains, i, 1.0F);
    tally.add(Census::kinetic_energy, i, static_cast<float>(energy));

    for (int k = 0; k < probe_count; ++k) {
      const Probe& probe = probes[k];
      const Label& label = grains.label[i];
      if (probe.group != no_index && probe.group != label.group) continue;
      const Vec3d position = space.wrapped(position_of(body.place, label)).as<double>();
      if (!probe.volume.contains(position)) continue;
      if (probe.room.count > 0 && !probe.room.contains(&walls.pose(0, step), position)) continue;
      const int first = Census::sums + k * Probe::sums;
      tally.add(first + Probe::count, i, 1.0F);
      tally.add(first + Probe::mass, i, mass);
      tally.add(first + Probe::position, i, mass * position);
      tally.add(first + Probe::velocity, i, mass * velocity);
      tally.add(first + Probe::spin, i, (mass / radius) * surface);
      if (const Attached& attached = grains.attached; attached.warmth.present()) {
        tally.add(first + Probe::temperature, i, mass * attached(attached.warmth, i).at(step));
      }
    }
  }
};

/// Writes the observed grains, without ghosts, in SI units.
struct Portray {
  static constexpr auto name = "output.portray";

  Grains grains;
  Space space;
  Vec3d origin;
  double metres, seconds;  ///< In a unit of length; in a step.
  Index* rows;
  Vec3d* points;
  std::int64_t* ids;
  double* radii;
  Vec3f* velocities;
  Vec3f* spins;
  std::int32_t* groups;
  float* temperatures;  ///< Null if grains carry no heat.
  float* ages;          ///< Null without a stream.

  SALTATION_HD void operator()(Index i, Step step) const {
    const Body body = grains.body(grains.at(step + 1) + i);
    if (!body.spin.tag.live()) return;
    const Label label = grains.label[i];
    const Index row = claim(rows);
    const Vec3d position = space.wrapped(position_of(body.place, label)).as<double>();
    points[row] = scale_add(metres, position, origin);
    ids[row] = static_cast<std::int64_t>(label.id);
    radii[row] = metres * body.place.radius;
    velocities[row] = ((metres / seconds) * body.motion.velocity.as<double>()).as<float>();
    spins[row] = (body.spin.surface.as<double>() / (seconds * body.place.radius)).as<float>();
    groups[row] = static_cast<std::int32_t>(label.group);
    if (ages != nullptr) {
      const Step born = grains.attached.born(i);
      ages[row] = static_cast<float>(seconds * static_cast<double>(step - born));
    }
    if (temperatures == nullptr) return;
    temperatures[row] = static_cast<float>(grains.attached(grains.attached.warmth, i).at(step));
  }
};

}  // namespace saltation
