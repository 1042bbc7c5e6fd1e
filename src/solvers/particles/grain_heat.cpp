#include "solvers/particles/grain_heat.hpp"

namespace saltation {
namespace {

std::vector<ThermalPairing> thermal_pairings(const GrainSystem& system, double joules) {
  const Scale& scale = system.scale;
  std::vector<ThermalPairing> table;
  for (const Material& own : system.setup.materials) {
    for (const Material& other : system.setup.materials) {
      const double product = own.conductivity * other.conductivity;
      const double mean = product > 0 ? 2 * product / (own.conductivity + other.conductivity) : 0;
      table.push_back(
          {static_cast<float>(2 * mean * scale.metres * scale.seconds / joules),
           static_cast<float>(scale.density(own) * scale.kilograms * own.heat_capacity / joules)});
    }
  }
  return table;
}

std::vector<WallWarmth> warmth_of_walls(const Case& setup) {
  std::vector<WallWarmth> walls;
  walls.reserve(setup.walls.size());
  for (const Wall& wall : setup.walls) {
    walls.push_back({wall.temperature.value_or(0),
                     wall.temperature ? static_cast<Index>(wall.material) : no_index});
  }
  return walls;
}

}  // namespace

GrainHeat::GrainHeat(const GrainSystem& system, Brake brake)
    : system_(system),
      brake_(brake),
      joules_(system.scale.kilograms),
      pairings_(system.machine.device, thermal_pairings(system, joules_)),
      walls_(system.machine.device, warmth_of_walls(system.setup)) {}

ConductGrains GrainHeat::functor() const {
  return {system_.grains(),
          system_.search.view(),
          system_.rolling,
          system_.walls.near(),
          pairings_.data(),
          static_cast<Index>(system_.setup.materials.size()),
          walls_.data(),
          system_.halo.ghosting(),
          system_.halo.warmth_outbox(),
          brake_};
}

Launch GrainHeat::conduct() const {
  return Launch::of(
      functor(), system_.search.view().rows,
      sizeof(Place) + sizeof(Spin) + sizeof(GrainWarmth) + system_.search.bytes_per_grain() / 4);
}

void GrainHeat::read(Readings& row, Step step) const {
  const std::vector<Wall>& walls = system_.setup.walls;
  Totals totals(system_.machine.device, 1 + static_cast<int>(walls.size()));
  system_.machine.launcher.run(MeasureHeat{functor(), totals.tally()}, system_.store.count(), step,
                               sizeof(Body) + sizeof(GrainWarmth));
  const std::vector<double> sums = totals.values(system_.machine.ranks);
  row.add("heat.total", joules_ * sums[0]);
  for (std::size_t k = 0; k < walls.size(); ++k) {
    row.add(walls[k].name + ".heat_flow", joules_ * sums[1 + k] / system_.scale.seconds);
  }
}

}  // namespace saltation
