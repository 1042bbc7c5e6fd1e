#pragma once

#include "kernels/core/exact_sums.hpp"
#include "kernels/coupling/resolved/spheres.hpp"
#include "kernels/particles/contact/forces.hpp"
#include "kernels/particles/halo/ghosts.hpp"

namespace saltation::coupling {

/// Adds what a grain's ghosts have taken to its own.
struct JoinLoads {
  static constexpr auto name = "coupling.join_takings";

  dem::Ghosting ghosting;
  const HydrodynamicLoad* inbox;
  HydrodynamicLoad* hydrodynamic_loads;

  SALTATION_HD void operator()(Index k) const {
    const Index from = ghosting.targets[k];
    const HydrodynamicLoad part = from >= dem::Ghosting::elsewhere
                                      ? inbox[from - dem::Ghosting::elsewhere]
                                      : hydrodynamic_loads[from];
    for (int word = 0; word < HydrodynamicLoad::count; ++word) {
      atomic_add(hydrodynamic_loads[ghosting.exports[k].grain].words + word, part.words[word]);
    }
  }
};

/// A material over the fluid.
struct DensityRatios {
  float density, capacity;  ///< The second is that of a volume.
};

SALTATION_HD float volume_of(const Ball& ball) {
  return dem::Sphere::mass(ball.radius, 4 * std::numbers::pi_v<float> / 3);
}

/// Turns what cells gave a sphere into its load for the substeps to come. The lattice has fluid
/// inside the sphere too, and what that took to follow the sphere is given back (Feng and
/// Michaelides 2009). So nothing is divided by a difference of densities.
struct LoadSpheres {
  static constexpr auto name = "coupling.load";
  static constexpr std::uint32_t claiming = 2;  ///< As a CouplingMemory's `met`.

  Spheres spheres;
  HydrodynamicLoad* hydrodynamic_loads;
  const DensityRatios* materials;
  Vec3f gravity;
  float to_load;  ///< From an acceleration.

  SALTATION_HD void operator()(Index i, Step step) const {
    const HydrodynamicLoad taken = hydrodynamic_loads[i];
    hydrodynamic_loads[i] = {};
    const dem::Tag tag = spheres.grains.tag(i, spheres.substeps * step);
    if (!tag.live()) return;
    const dem::Attached& attached = spheres.grains.attached;
    dem::CouplingMemory& memory = attached(attached.memory, i);
    const Ball ball = spheres.ball(i, step);
    const DensityRatios ratios = materials[tag.material()];
    const auto substeps = static_cast<float>(spheres.substeps);
    // The very first kick is half a step long.
    const float scale = to_load * reciprocal(ratios.density) *
                        (step == 0 ? substeps * reciprocal(substeps - 0.5F) : 1);
    const float per_volume = reciprocal(volume_of(ball));

    const auto heat_of = [&](int word) {
      return per_volume * ((1 / HydrodynamicLoad::unit) * static_cast<float>(taken.words[word]));
    };
    const float heat = heat_of(HydrodynamicLoad::heat);

    // A grain that a stream has just made spends a step on claiming its cells. Until their fluid
    // has its temperature, what that takes is given back.
    dem::OutsideLoad load{-to_load * reciprocal(ratios.density) * gravity};
    float inside = ball.temperature;
    if (memory.met == 0) {
      inside -= heat_of(HydrodynamicLoad::lack) + heat;
    } else {
      load.linear += scale * scale_add(per_volume, taken.vector(HydrodynamicLoad::force),
                                       ball.velocity - memory.velocity);
      load.angular = scale * scale_add(dem::Sphere::spin_per_torque * per_volume,
                                       taken.vector(HydrodynamicLoad::torque),
                                       ball.surface_spin - memory.surface_spin);
      if (memory.met == claiming)
        inside = clamped(inside, memory.temperature - std::fabs(heat),
                         memory.temperature + std::fabs(heat));
      if (attached.temperature.present())
        load.warming =
            (heat + (inside - memory.temperature)) * reciprocal(ratios.capacity * substeps);
    }
    attached(attached.load, i) = load;
    memory = {load.linear, inside, ball.velocity, inside == ball.temperature ? 1 : claiming,
              ball.surface_spin};
  }
};

/// Notes the motion that the spheres' cells were given at the start.
struct MeetSpheres {
  static constexpr auto name = "coupling.meet";

  Spheres spheres;

  SALTATION_HD void operator()(Index i, Step step) const {
    const Ball ball = spheres.ball(i, step);
    const dem::Attached& attached = spheres.grains.attached;
    attached(attached.memory, i) = {{}, ball.temperature, ball.velocity, 1, ball.surface_spin};
  }
};

/// Sums what the lattice holds on the spheres' account, which is no part of the fluid.
struct MeasureInsides {
  static constexpr auto name = "output.measure_insides";
  enum Sum { volume, energy, heat, momentum, sums = momentum + 3 };

  Spheres spheres;
  LoadSpheres loading;
  float ahead;  ///< The part of its step by which the fluid is ahead of the grains.
  ExactSums exact_sums;

  SALTATION_HD void operator()(Index i, Step step) const {
    const dem::Tag tag = spheres.grains.tag(i, step);
    const dem::Attached& attached = spheres.grains.attached;
    const dem::CouplingMemory memory = attached(attached.memory, i);
    if (!tag.live() || memory.met == 0) return;
    const float inside = volume_of(spheres.ball(i, step));
    exact_sums.add(volume, i, inside);
    exact_sums.add(energy, i,
                   inside * (0.5F * dot(memory.velocity, memory.velocity) +
                             0.2F * dot(memory.surface_spin, memory.surface_spin)));
    exact_sums.add(heat, i, inside * memory.temperature);
    exact_sums.add(momentum, i, inside * memory.velocity);
    if (step == 0) return;
    // The fluid has paid for whole steps, while an observed grain has had half a substep more than
    // it has taken.
    const DensityRatios ratios = loading.materials[tag.material()];
    const auto substeps = static_cast<float>(loading.spheres.substeps);
    const Vec3f force = scale_add(ratios.density / loading.to_load, memory.load, loading.gravity);
    exact_sums.add(momentum, i, (inside * (0.5F / substeps - ahead)) * force);
    exact_sums.add(
        heat, i, -inside * ahead * substeps * ratios.capacity * attached(attached.load, i).warming);
  }
};

}  // namespace saltation::coupling
