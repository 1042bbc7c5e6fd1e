#pragma once

#include "kernels/coupling/resolved/spheres.hpp"
#include "kernels/halo/ghosts.hpp"
#include "kernels/measure/tally.hpp"
#include "kernels/particles/forces.hpp"

namespace saltation {

/// Adds what a grain's ghosts have taken to its own.
struct JoinTakings {
  static constexpr auto name = "coupling.join_takings";

  Ghosting ghosting;
  const Takings* inbox;
  Takings* takings;

  SALTATION_HD void operator()(Index k) const {
    const Index from = ghosting.targets[k];
    const Takings part =
        from >= Ghosting::elsewhere ? inbox[from - Ghosting::elsewhere] : takings[from];
    for (int word = 0; word < Takings::count; ++word) {
      atomic_add(takings[ghosting.exports[k].grain].words + word, part.words[word]);
    }
  }
};

/// A material over the fluid.
struct Heft {
  float density, capacity;  ///< The second is that of a volume.
};

SALTATION_HD float volume_of(const Ball& ball) {
  return mass_of(ball.radius, 4 * std::numbers::pi_v<float> / 3);
}

/// Turns a sphere's takings into its load for the substeps to come. The lattice has fluid inside
/// the sphere too, and what that took to follow the sphere is given back (Feng and Michaelides
/// 2009). So nothing is divided by a difference of densities.
struct LoadSpheres {
  static constexpr auto name = "coupling.load";
  static constexpr std::uint32_t claiming = 2;  ///< As a CouplingMemory's `met`.

  Spheres spheres;
  Takings* takings;
  const Heft* materials;
  Vec3f gravity;
  float to_load;  ///< From an acceleration.

  SALTATION_HD void operator()(Index i, Step step) const {
    const Takings taken = takings[i];
    takings[i] = {};
    const Tag tag = spheres.grains.tag(i, spheres.substeps * step);
    if (!tag.live()) return;
    const Attached& attached = spheres.grains.attached;
    CouplingMemory& memory = attached(attached.memory, i);
    const Ball ball = spheres.ball(i, step);
    const Heft heft = materials[tag.material()];
    const auto substeps = static_cast<float>(spheres.substeps);
    // The very first kick is half a step long.
    const float scale = to_load * reciprocal(heft.density) *
                        (step == 0 ? substeps * reciprocal(substeps - 0.5F) : 1);
    const float per_volume = reciprocal(volume_of(ball));

    const auto heat_of = [&](int word) {
      return per_volume * ((1 / Takings::unit) * static_cast<float>(taken.words[word]));
    };
    const float heat = heat_of(Takings::heat);

    // A grain that a stream has just made spends a step on claiming its cells. Until their fluid
    // has its warmth, what that takes is given back.
    OutsideLoad load{-to_load * reciprocal(heft.density) * gravity};
    float inside = ball.warmth;
    if (memory.met == 0) {
      inside -= heat_of(Takings::lack) + heat;
    } else {
      load.linear += scale * scale_add(per_volume, taken.vector(Takings::force),
                                       ball.velocity - memory.velocity);
      load.angular = scale * scale_add(spin_per_turn * per_volume, taken.vector(Takings::turn),
                                       ball.surface_spin - memory.surface_spin);
      if (memory.met == claiming)
        inside = clamped(inside, memory.warmth - std::fabs(heat), memory.warmth + std::fabs(heat));
      if (attached.warmth.present())
        load.warming = (heat + (inside - memory.warmth)) * reciprocal(heft.capacity * substeps);
    }
    attached(attached.load, i) = load;
    memory = {load.linear, inside, ball.velocity, inside == ball.warmth ? 1 : claiming,
              ball.surface_spin};
  }
};

/// Notes the motion that the spheres' cells were given at the start.
struct MeetSpheres {
  static constexpr auto name = "coupling.meet";

  Spheres spheres;

  SALTATION_HD void operator()(Index i, Step step) const {
    const Ball ball = spheres.ball(i, step);
    const Attached& attached = spheres.grains.attached;
    attached(attached.memory, i) = {{}, ball.warmth, ball.velocity, 1, ball.surface_spin};
  }
};

/// Sums what the lattice holds on the spheres' account, which is no part of the fluid.
struct MeasureInsides {
  static constexpr auto name = "output.measure_insides";
  enum Sum { volume, energy, heat, momentum, sums = momentum + 3 };

  Spheres spheres;
  LoadSpheres loading;
  float ahead;  ///< The part of its step by which the fluid is ahead of the grains.
  Tally tally;

  SALTATION_HD void operator()(Index i, Step step) const {
    const Tag tag = spheres.grains.tag(i, step);
    const Attached& attached = spheres.grains.attached;
    const CouplingMemory memory = attached(attached.memory, i);
    if (!tag.live() || memory.met == 0) return;
    const float inside = volume_of(spheres.ball(i, step));
    tally.add(volume, i, inside);
    tally.add(energy, i,
              inside * (0.5F * dot(memory.velocity, memory.velocity) +
                        0.2F * dot(memory.surface_spin, memory.surface_spin)));
    tally.add(heat, i, inside * memory.warmth);
    tally.add(momentum, i, inside * memory.velocity);
    if (step == 0) return;
    // The fluid has paid for whole steps, while an observed grain has had half a substep more than
    // it has taken.
    const Heft heft = loading.materials[tag.material()];
    const auto substeps = static_cast<float>(loading.spheres.substeps);
    const Vec3f force = scale_add(heft.density / loading.to_load, memory.load, loading.gravity);
    tally.add(momentum, i, (inside * (0.5F / substeps - ahead)) * force);
    tally.add(heat, i,
              -inside * ahead * substeps * heft.capacity * attached(attached.load, i).warming);
  }
};

}  // namespace saltation
