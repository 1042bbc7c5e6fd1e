#pragma once

#include "kernels/fluid/boundary.hpp"
#include "kernels/grid/runs.hpp"
#include "kernels/heat/warmth.hpp"

namespace saltation {

/// Half of Koren's (1993) limited slope, from the differences behind and ahead of a cell.
SALTATION_HD float limited_half_slope(float behind, float ahead) {
  const float smooth = std::fma(1.0F / 6, behind, (1.0F / 3) * ahead);
  return greater(0.0F, lesser(smooth, lesser(behind, ahead))) +
         lesser(0.0F, greater(smooth, greater(behind, ahead)));
}

/// Finite volumes for heat. It is conducted over the six faces of a cell, and carried over its 18
/// links by the very mass that the fluid has just moved along them. So heat is conserved as mass
/// is, and a uniform temperature stays uniform beside any wall.
struct HeatBalance {
  Block block;
  PopulationField populations;
  Warmth warmth;
  Solids solids;
  const Substance* substances;
  const LinkSet* cuts;
  const float* gains;  ///< Null without sources.
  /// Fluxes are worked out this far into the step, so that a flow sharpens no profile.
  float lead;
  const float* displaced;  ///< The part of each cell that is not fluid; null for none.

  /// A cell, `lane` past the sites.
  struct Stencil {
    Site near, far;
    int lane;
    Step step;
  };

  [[nodiscard]] SALTATION_HD Stencil stencil(Cell cell, Step step) const {
    return {block.site(cell), block.site<2>(cell), 0, step};
  }

  [[nodiscard]] SALTATION_HD float shown(const Stencil& at, Index index) const {
    return warmth.shown[at.step & 1][std::size_t{index} + at.lane];
  }

  [[nodiscard]] SALTATION_HD float rise(const Stencil& at, int link) const {
    return shown(at, at.near.beside(direction(link))) - shown(at, at.near.index);
  }

  /// The temperature of the mass that leaves along a link. Both ends get the same bits, and neither
  /// looks through a wall.
  [[nodiscard]] SALTATION_HD float carried(const Stencil& at, int link, LinkSet own_cuts,
                                           float leaving) const {
    const Index next = at.near.beside(direction(link));
    const float behind = shown(at, at.near.beside(-direction(link)));
    const float here = shown(at, at.near.index);
    const float there = shown(at, next);
    const float beyond = shown(at, at.far.beside(direction(link)));
    // A test of the sign, since GCC makes no SIMD code of a test of bit 0.
    const bool blind_there = static_cast<int>(cuts[std::size_t{next} + at.lane] << (31 - link)) < 0;
    const float upstream_here = has(own_cuts, opposite(link)) ? here : behind;
    const float upstream_there = blind_there ? there : beyond;
    const float from = leaving > 0 ? here : there;
    return from + limited_half_slope(from - (leaving > 0 ? upstream_here : upstream_there),
                                     (leaving > 0 ? there : here) - from);
  }

  template <class Stored>
  [[nodiscard]] SALTATION_HD float population(const Stencil& at, int link, Step step) const {
    return populations.get<Stored>(populations.slot(at.near, link, step, at.lane));
  }

  /// `gain` is in kelvins of a cell of the medium.
  SALTATION_HD void finish(const Stencil& at, float gain, float capacity) const {
    const std::size_t index = std::size_t{at.near.index} + at.lane;
    capacity -= displaced == nullptr ? 0.0F : displaced[index];
    const float change = (gain + (gains == nullptr ? 0.0F : gains[index])) / capacity;
    const double after = warmth.exact[index] + change;
    warmth.exact[index] = after;
    warmth.shown[(at.step + 1) & 1][index] = std::fma(lead, change, static_cast<float>(after));
  }

  SALTATION_HD void set(const Stencil& at, float value) const {
    warmth.exact[at.near.index] = warmth.shown[(at.step + 1) & 1][at.near.index] = value;
  }

  /// For a cell in a wall that takes no part.
  SALTATION_HD void hold(const Stencil& at, const Substance& wall) const {
    set(at, wall.heat == Substance::Heat::fixed ? wall.warmth : shown(at, at.near.index));
  }
};

/// Stands for the storage of a fluid that is not there.
struct NoFluid {};

/// A step of the cells that have no cut link.
template <class Stored>
struct CarryHeat {
  static constexpr auto name = "heat.carry";
  static constexpr int min_blocks = 4;

  HeatBalance balance;
  float fourier;

  SALTATION_HD void operator()(Index item, Step step) const {
    update(balance.block.owned.cell(item), step);
  }

  SALTATION_HD void update(Cell cell, Step step) const {
    const HeatBalance::Stencil at = balance.stencil(cell, step);
    if (balance.cuts[at.near.index] != 0) return;
    const int solid = balance.solids.at(at.near.index);
    if (solid == 0) return in_medium(at);
    const Substance& wall = balance.substances[solid];
    if (wall.heat != Substance::Heat::conducts) return balance.hold(at, wall);
    balance.finish(at, wall.conductance * rises(at), wall.capacity);
  }

  SALTATION_HD void in_medium(const HeatBalance::Stencil& at) const {
    float gain = fourier * rises(at);
    float density = 0;
    if constexpr (!std::is_same_v<Stored, NoFluid>) {
      const auto own =
          static_cast<float>(balance.warmth.exact[std::size_t{at.near.index} + at.lane]);
      density = balance.population<Stored>(at, Populations::rest, at.step);
      SALTATION_UNROLL_FULLY
      for (int link = 0; link < link_count; ++link) {
        const float in = balance.population<Stored>(at, link, at.step + 1);
        const float leaving = balance.population<Stored>(at, link, at.step) - in;
        gain = std::fma(leaving, own - balance.carried(at, link, 0, leaving), gain);
        density += in;
      }
    }
    balance.finish(at, gain, 1 + density);
  }

 private:
  [[nodiscard]] SALTATION_HD float rises(const HeatBalance::Stencil& at) const {
    float sum = 0;
    SALTATION_UNROLL_FULLY
    for (int link = 0; link < axis_links; ++link) sum += balance.rise(at, link);
    return sum;
  }
};

template <class Stored>
__attribute__((flatten)) void run_items(const CarryHeat<Stored>& kernel, Index first, Index end,
                                        Step step) {
  const HeatBalance& balance = kernel.balance;
  each_run(
      balance.block, first, end, 2,
      [&](Index stored) { return balance.cuts[stored] == 0 && balance.solids.at(stored) == 0; },
      [&](Cell start, int count) {
        const HeatBalance::Stencil at = balance.stencil(start, step);
        side_by_side(count, [&](int lane) { kernel.in_medium({at.near, at.far, lane, step}); });
      },
      [&](Cell cell) { kernel.update(cell, step); });
}

}  // namespace saltation
