#pragma once

#include "kernels/fluid/collide.hpp"
#include "solvers/fluid/parameters.hpp"

namespace saltation::lbm {

/// A small grid is better off with more threads, and with a cooperative kernel, which has no pairs.
inline bool in_pairs(const GridSystem& system) {
  const CellBox& owned = system.block.owned.box();
  const CellBox& stored = system.block.stored.box();
  const ScheduleChoice schedule = system.setup.execution.schedule;
  const bool wanted = schedule == ScheduleChoice::automatic
                          ? owned.count() >= 1 << 20
                          : schedule != ScheduleChoice::cooperative;
  return wanted && system.machine.device.info().gpu &&
         (owned.size().x | stored.size().x | (owned.min.x - stored.min.x)) % 2 == 0;
}

/// Calls `use.operator()<Stored, Kind>()` for the case's fluid.
template <class Use>
auto with_collision(const GridSystem& system, Use use) {
  const auto with_storage = [&]<class Stored>() {
    switch (model_of(system)) {
      case Model::bare:
        return use.template operator()<Stored, Model::bare>();
      case Model::regularized:
        return use.template operator()<Stored, Model::regularized>();
      default:
        return use.template operator()<Stored, Model::two_rates>();
    }
  };
  return system.grid.fluid->storage == Storage::fp16 ? with_storage.template operator()<Half>()
                                                     : with_storage.template operator()<float>();
}

template <class SolidFractions>
Launch collision_launch(const GridSystem& system, const Flow& flow, StopFlag stop_flag,
                        const Index* chunks, Index items, const SolidFractions& solid_fractions) {
  return with_collision(system, [&]<class Stored, Model Kind>() {
    const Collide<Stored, Kind, SolidFractions> kernel{
        flow, relaxation_of(system), sponge_of(system), stop_flag, chunks, solid_fractions};
    constexpr double bytes = 2 * Populations::count * sizeof(Stored);
    constexpr double flops = Kind == Model::bare ? 216 : Kind == Model::regularized ? 256 : 298;
    return (in_pairs(system) ? Launch::of(CollidePairs<Stored, Kind, SolidFractions>{kernel, items},
                                          items, bytes)
                             : Launch::of(kernel, items, bytes))
        .with_flops(flops);
  });
}

}  // namespace saltation::lbm
