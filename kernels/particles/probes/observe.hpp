#pragma once

#include "kernels/particles/contact/forces.hpp"
#include "kernels/particles/contact/statistics.hpp"
#include "kernels/particles/insert/room.hpp"
#include "kernels/particles/probes/mount.hpp"
#include "kernels/particles/shapes/rigid_body.hpp"

namespace saltation::dem {

/// Brings a grain's velocity and spin up to the time of its position, in the copy of the bodies
/// that the next step will overwrite. The state stays as it is, so output cannot change a result.
template <class Tier>
struct Observe {
  static constexpr auto name = "output.observe";

  Forces<Tier> forces;
  ContactStatistics statistics;

  SALTATION_HD void operator()(Index row, Step step) const {
    const Grains& grains = forces.grains;
    const Index i = forces.neighbours.grain_of(row);
    Body body = forces.body_in(row, grains.at(step));
    if (body.spin.tag.live()) {
      ContactSum sum = forces.template contacts<false>(
          row, step, body,
          [&](Index /*partner*/, const Sphere::Contact& /*touch*/, const Response& response) {
            statistics.add_bridge(row, 1, response.bridge);
          });
      statistics.add(row, sum.contacts, sum.deepest);
      bool crushing = false;
      if (!forces.join(row, sum, crushing)) return;
      const Acceleration change = forces.template total<false>(i, body.spin.tag, sum, step);
      const float behind = step == 0 ? 0.0F : 0.5F;
      body.motion.velocity = scale_add(behind, change.linear, body.motion.velocity);
      body.spin.surface = scale_add(behind, change.angular, body.spin.surface);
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
  Mount mount;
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
  ExactSums exact_sums;  ///< The statistics, then each probe.
  Vec3d gravity;         ///< Zero if the potential energy is not wanted.

  SALTATION_HD void operator()(Index i, Step step) const {
    const Body body = grains.body(grains.at(step + 1) + i);
    if (!body.spin.tag.live()) return;
    const double mass = Sphere::mass(body.position, densities[body.spin.tag.material()]);
    const double energy = mass * energy_per_mass(i, step, body);
    exact_sums.add(ContactStatistics::grains, i, 1.0F);
    exact_sums.add(ContactStatistics::kinetic_energy, i, static_cast<float>(energy));
    if (gravity != Vec3d{}) {
      const Vec3l position = space.wrapped(absolute_position(body.position, grains.identity[i]));
      exact_sums.add(ContactStatistics::potential_energy, i,
                     -mass * dot(gravity, position.as<double>()));
      exact_sums.add(ContactStatistics::mass, i, mass);
    }

    for (int k = 0; k < probe_count; ++k) {
      const Probe& probe = probes[k];
      const Identity& identity = grains.identity[i];
      if (probe.group != no_index && probe.group != identity.group) continue;
      const Vec3l whole = space.wrapped(absolute_position(body.position, identity));
      const Vec3d centred = probe.mount.centred(space, whole).as<double>();
      if (!probe.volume.contains(probe.mount.as_written(centred))) continue;
      const Vec3d position = whole.as<double>();
      if (probe.room.count > 0 && !probe.room.contains(&walls.pose(0, step), position)) continue;
      const int first = ContactStatistics::sums + k * Probe::sums;
      exact_sums.add(first + Probe::count, i, 1.0F);
      exact_sums.add(first + Probe::mass, i, mass);
      exact_sums.add(first + Probe::position, i, mass * position);
      exact_sums.add(first + Probe::velocity, i, mass * body.motion.velocity.as<double>());
      exact_sums.add(first + Probe::spin, i,
                     (mass / body.position.radius) * body.spin.surface.as<double>());
      if (const Attached& attached = grains.attached; attached.temperature.present()) {
        exact_sums.add(first + Probe::temperature, i,
                       mass * attached(attached.temperature, i).at(step));
      }
    }
  }

 private:
  [[nodiscard]] SALTATION_HD double energy_per_mass(Index i, Step step, const Body& body) const {
    if (grains.shapes == nullptr) return Sphere::energy_per_mass(body);
    return kinetic_energy_per_mass(grains, i, step, body.motion.velocity,
                                   grains.observed_spin(i, step));
  }
};

/// Writes the observed grains, without ghosts, in SI units.
struct FillSnapshot {
  static constexpr auto name = "output.portray";

  /// Its words come from a grain's attached row, or from its ShownGrain.
  struct Array {
    std::uint32_t* values;
    Index first, words;
    bool attached;
  };

  Grains grains;
  Space space;
  Vec3d origin;
  double metres, seconds;  ///< In a unit of length; in a step.
  Index* rows;
  Vec3d* points;
  const Array* arrays;
  std::size_t array_count;

  SALTATION_HD void operator()(Index i, Step step) const {
    const Body body = grains.body(grains.at(step + 1) + i);
    if (!body.spin.tag.live()) return;
    const std::size_t row = claim(rows);
    const Vec3l position = space.wrapped(absolute_position(body.position, grains.identity[i]));
    points[row] = scale_add(metres, position.as<double>(), origin);
    const auto shown = bits_as<Words>(show(body, i, step));
    for (std::size_t k = 0; k < array_count; ++k) {
      const auto [values, first, words, attached] = arrays[k];
      const std::uint32_t* from = attached ? grains.attached.row(i) : shown.word;
      for (Index word = 0; word < words; ++word) values[row * words + word] = from[first + word];
    }
  }

 private:
  struct Words {
    std::uint32_t word[sizeof(ShownGrain) / 4];
  };

  [[nodiscard]] SALTATION_HD ShownGrain show(const Body& body, Index i, Step step) const {
    const Attached& attached = grains.attached;
    const bool warm = attached.temperature.present();
    const bool shaped = grains.shapes != nullptr;
    return {
        .id = static_cast<std::int64_t>(grains.identity[i].id),
        .radius = metres * body.position.radius,
        .velocity = ((metres / seconds) * body.motion.velocity.as<double>()).as<float>(),
        .spin = (body.spin.surface.as<double>() / (seconds * body.position.radius)).as<float>(),
        .group = static_cast<std::int32_t>(grains.identity[i].group),
        .temperature = warm ? static_cast<float>(attached(attached.temperature, i).at(step)) : 0,
        .age = static_cast<float>(seconds * static_cast<double>(step - attached.born(i))),
        .shape = static_cast<std::int32_t>(shaped ? grains.shape_index(i) : 0) - 1,
        .orientation = shaped ? grains.orientation(i, step) : Quaternion<float>{}};
  }
};

}  // namespace saltation::dem
