#pragma once

// The volume-averaged equations in lattice units. The populations carry the superficial velocity q,
// and their density is three times the pressure. With a solid fraction s, u = q / (1 - s) and
// G = -grad p, the fluid gains G - s G - drag (u - v): all that it loses, the grains gain.

#include "kernels/fluid/collide.hpp"
#include "kernels/grid/edges.hpp"
#include "kernels/heat/warmth.hpp"

namespace saltation {

/// Cells beside curved walls and cells of mixed grains may be given more, but count as this full.
inline constexpr float most_solid = 0.75F;

/// A momentum and a heat, or a velocity and a warmth.
struct alignas(16) Quad {
  Vec3f vector;
  float scalar;
};

SALTATION_HD Quad operator+(Quad a, Quad b) { return {a.vector + b.vector, a.scalar + b.scalar}; }
SALTATION_HD Quad operator-(Quad a, Quad b) { return {a.vector - b.vector, a.scalar - b.scalar}; }
SALTATION_HD Quad operator*(float s, Quad a) { return {s * a.vector, s * a.scalar}; }
SALTATION_HD Quad scale_add(float s, Quad a, Quad b) {
  return {scale_add(s, a.vector, b.vector), std::fma(s, a.scalar, b.scalar)};
}

/// How the grains fill a cell, from one meeting to the next.
struct alignas(16) Filling {
  float solid;   ///< At the next meeting.
  float growth;  ///< Of that, in each step.
  float drag, conductance;

  [[nodiscard]] SALTATION_HD float solid_before(int steps) const {
    return std::fma(-static_cast<float>(steps), growth, solid);
  }
};

/// The grains' loads hold from one meeting to the next, while the fluid's losses follow its own
/// changes. The difference is made up over the next interval, so that nothing is lost.
struct Books {
  Quad expected;  ///< What the fluid was expected to lose in each step.
  Quad refund;    ///< What is being made up in each step.
  float surface;  ///< The sum over the grains of volume over diameter.
};

/// The state of the model, for each stored cell.
struct Pores {
  Filling* filling;
  Quad* pull;   ///< What the fluid gains in a step, were it at rest and at no warmth.
  Quad* taken;  ///< What it has lost since the meeting for not being so.
  Books* books;
  float* density[2];  ///< As the collision before an even and before an odd step left it.
  const LinkSet* cuts;
  int interval;

  /// Until the next meeting, if `step` is still to be taken; and 0 before a meeting.
  [[nodiscard]] SALTATION_HD int steps_left(Step step) const {
    return static_cast<int>((interval - step % interval) % interval);
  }

  /// Minus the gradient of the pressure, which is one-sided beside a wall.
  [[nodiscard]] SALTATION_HD Vec3f downhill(const Site& site, Step step) const {
    const float* field = density[step & 1];
    const LinkSet cut = cuts[site.index];
    Vec3f slope;
    SALTATION_UNROLL_FULLY
    for (int axis = 0; axis < 3; ++axis) {
      const bool ahead = !has(cut, 2 * axis);
      const bool behind = !has(cut, 2 * axis + 1);
      slope[axis] = (field[site.index + (behind ? site.down[axis] : 0)] -
                     field[site.index + (ahead ? site.up[axis] : 0)]) *
                    (ahead && behind ? 1.0F / 6 : 1.0F / 3);
    }
    return slope;
  }
};

/// The fluid of one cell halfway through its collision. The drag is implicit.
struct Seepage {
  Vec3f velocity;  ///< Between the grains.
  Vec3f drive;     ///< On a unit of volume, of grains and fluid alike.
  Vec3f lost, force;

  SALTATION_HD Seepage(Vec3f momentum, float solid, float drag, Vec3f pull, Vec3f body,
                       Vec3f downhill)
      : drive(body + downhill) {
    const Vec3f steady = scale_add(-solid, drive, body + pull);
    velocity = reciprocal(std::fma(0.5F, drag, 1 - solid)) * scale_add(0.5F, steady, momentum);
    lost = scale_add(drag, velocity, solid * drive);
    force = body + (pull - lost);
  }
};

/// In a bed the boundary layer is far thinner than a cell. Bounce-back would spread it over many,
/// as a zigzag that adds to the pressure drop. So beside a still wall, the flow that would take the
/// cut links takes the straight ones, and the fluid slides.
struct Sliding {
  /// For each plane (a, b): the flow along a beside walls across b, and along b beside those across
  /// a.
  Vec3f along_first{}, along_second{};
  Vec3f stress{};  ///< What that takes from the links that leave, and lacks in those that come.

  SALTATION_HD Sliding(LinkSet cuts, Vec3f superficial, float drag, float viscosity) {
    // A layer of over a third of a cell needs no help.
    const float least = 8 * viscosity;
    if (cuts < resting(axis_links) || drag <= least) return;
    const Vec3f flow = ((1.0F / 6) * (1 - least / drag)) * superficial;
    SALTATION_UNROLL_FULLY
    for (int plane = 0; plane < 3; ++plane) {
      // A plane's links go (+, +), (-, -), (+, -) and (-, +).
      const auto wall = [&](int one, int other) {
        const int first = axis_links + 4 * plane;
        const LinkSet both = resting(first + one) | resting(first + other);
        return (cuts & both) == both ? 1.0F : 0.0F;
      };
      const float across_a = wall(0, 2) + wall(1, 3);
      const float across_b = wall(0, 3) + wall(1, 2);
      const float a = across_a == 0 ? flow[plane / 2] : 0;
      const float b = across_b == 0 ? flow[plane == 0 ? 1 : 2] : 0;
      along_first[plane] = a * across_b;
      along_second[plane] = b * across_a;
      stress[plane] = a * (wall(0, 3) - wall(1, 2)) + b * (wall(0, 2) - wall(1, 3));
    }
  }

  SALTATION_HD void arrive(Moments& moments) const { moments.flux.shear += -stress; }
  SALTATION_HD void depart(Moments& moments) const {
    moments.flux.shear += -stress;
    moments.abb += -along_first;
    moments.baa += -along_second;
  }
};

/// The regularized collision of cells that hold grains, and their exchange of heat with them.
template <class Stored>
struct CollideInPores {
  static constexpr auto name = "fluid.collide_in_pores";
  static constexpr int min_blocks = 5;

  Flow flow;
  Relaxation relaxation;
  Sponge sponge;
  Brake brake;
  Pores pores;
  Warmth warmth;
  float* displaced;  ///< The solid fraction after the step, for the heat.

  SALTATION_HD void operator()(Index item, Step step) const {
    const Cell cell = flow.block.owned.cell(item);
    const Site site = flow.block.site(cell);
    const Moments before(flow.populations.arriving<Stored>(site, step));
    Moments after;
    if (const int wall = flow.solids.at(site.index); wall != 0) {
      const Vec3f velocity = flow.solids.velocity(wall, cell, step);
      after = Moments::regular(before.density, velocity, velocity, {});
      // What is owed waits until the cell is uncovered.
      pores.taken[site.index] = pores.taken[site.index] + pores.pull[site.index];
      displaced[site.index] = 0;
    } else {
      after = collided(before, cell, site, step);
    }
    pores.density[(step + 1) & 1][site.index] = after.density;
    flow.populations.depart<Stored>(site, step, 0, after.populations());
  }

 private:
  [[nodiscard]] SALTATION_HD Moments collided(Moments before, Cell cell, const Site& site,
                                              Step step) const {
    const Filling filling = pores.filling[site.index];
    const Quad pull = pores.pull[site.index];
    const float solid = filling.solid_before(pores.steps_left(step + 1));
    const Seepage seepage(before.momentum, solid, filling.drag, pull.vector,
                          flow.forcing.at(site.index, step), pores.downhill(site, step));
    if (diverged(before.density, seepage.velocity))
      brake.fail(step, FaultKind::diverged, flow.block.id(cell));

    // This velocity gives the flux (1 - s) u u, and this force does the work that goes with it.
    const float per_root = inverse_root(1 - solid);
    Surroundings around = sponge.around(cell, seepage.force);
    around.thinning = per_root;
    // Grains that come in push fluid out, which is no compression to be damped.
    around.source = filling.growth;
    const Sliding sliding(pores.cuts[site.index], (1 - solid) * seepage.velocity, filling.drag,
                          relaxation.lag / 3);
    sliding.arrive(before);
    Moments after = relaxation.collided<Model::porous>(
        before, ((1 - solid) * per_root) * seepage.velocity, around);
    sliding.depart(after);

    Quad lost{seepage.lost, 0};
    if (warmth.exact != nullptr) {
      displaced[site.index] = solid;
      lost.scalar = exchange_heat(site.index, step, filling.conductance, pull.scalar,
                                  (1 - solid) + after.density);
    }
    if (solid != 0 || filling.drag != 0) pores.taken[site.index] = pores.taken[site.index] + lost;
    return after;
  }

  /// Implicit too. Returns what the fluid loses for being warm.
  [[nodiscard]] SALTATION_HD float exchange_heat(Index index, Step step, float conductance,
                                                 float pull, float capacity) const {
    if (conductance == 0 && pull == 0) return 0;
    const double own = warmth.exact[index];
    const float change =
        std::fma(-conductance, static_cast<float>(own), pull) / (capacity + conductance);
    warmth.exact[index] = own + change;
    warmth.shown[step & 1][index] += change;
    return conductance * static_cast<float>(own + change);
  }
};

}  // namespace saltation
