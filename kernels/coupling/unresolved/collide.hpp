#pragma once

#include "kernels/coupling/unresolved/pores.hpp"

namespace saltation {

/// The regularized collision of cells that hold grains, and their exchange of heat with them.
template <class Stored>
struct CollideInPores {
  static constexpr auto name = "fluid.collide_in_pores";
  static constexpr int min_blocks = 5;
  /// A closed vessel's cells put by this many times their density, after a lag. That damps its
  /// longest wave by a ratio of 0.37.
  static constexpr float breath = 2;

  Flow flow;
  Relaxation relaxation;
  Sponge sponge;
  Brake brake;
  Pores pores;
  Warmth warmth;
  float breathing;  ///< One over that lag.
  WallPacking* at_walls;
  BedHeat* for_heat;  ///< As after the step; null without heat.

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
    } else {
      after = collided(before, cell, site, step);
    }
    pores.density[(step + 1) & 1][site.index] = after.density;
    flow.populations.depart<Stored>(site, step, 0, after.populations());
  }

 private:
  [[nodiscard]] SALTATION_HD Moments collided(Moments before, Cell cell, const Site& site,
                                              Step step) const {
    const Index index = site.index;
    const Filling filling = pores.filling[index];
    const Quad pull = pores.pull[index];
    const Bed bed = pores.beds[index];
    const Packing packing = pores.packing(index, step + 1);
    const Seepage seepage(before.momentum, packing, filling.drag, pull.vector,
                          flow.forcing.at(index, step), pores.downhill(site, step));
    if (diverged(before.density, seepage.velocity))
      brake.fail(step, FaultKind::diverged, flow.block.id(cell));

    // This velocity gives the flux (1 - s) u u, and this force does the work that goes with it.
    const float voids = 1 - packing.taken;
    Surroundings around = sponge.around(cell, index, seepage.force);
    around.thinning = inverse_root(voids);
    around.grains = pores.near_grains(index, packing);
    // Grains that come in push fluid out, which is no compression to be damped.
    around.source = bed.room() * filling.growth;
    Relaxation own = relaxation;
    // A cell Reynolds number of 500 is the most that is stable.
    own.lag =
        greater(std::fma(3.0F, bed.viscosity, own.lag), (3.0F / 500) * length(seepage.velocity));
    const LinkSet cuts = pores.cuts[index];
    Vec3f slides{};
    if (cuts != 0) {
      slides = (voids * packing.packed) * (seepage.velocity - sticking(index));
      at_walls[index] = {1 - packing.solid, packing.packed, slides};
    }
    const Sliding sliding(cuts, slides);
    sliding.arrive(before);
    before.density -= breathe(index, before.density);
    Moments after =
        own.collided<Model::porous>(before, (voids * around.thinning) * seepage.velocity, around);
    sliding.depart(after);

    Quad lost{seepage.lost, 0};
    if (warmth.exact != nullptr) {
      const BedHeat heat = for_heat[index] = pores.heat_of(index, packing);
      lost.scalar = exchange_heat(
          index, step, filling.conductance, pull.scalar,
          warmth.capacity(index, (1 - heat.displaced) + (after.density + heat.breathed)));
    }
    if (packing.solid != 0 || filling.drag != 0) pores.taken[index] = pores.taken[index] + lost;
    return after;
  }

  /// The part of the grains' velocity with which the fluid sticks to a wall, as a slurry does.
  [[nodiscard]] SALTATION_HD Vec3f sticking(Index index) const {
    const Vec3f velocity = pores.drifts[index];
    return sheared_share(velocity, relaxation.turbulence, index) * velocity;
  }

  /// Returns the density that is put by.
  [[nodiscard]] SALTATION_HD float breathe(Index index, float density) const {
    if (pores.breathed == nullptr) return 0;
    float& kept = pores.breathed[index];
    const float before = kept;
    kept = std::fma(breathing, std::fma(breath, density, -before), before);
    return kept - before;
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
