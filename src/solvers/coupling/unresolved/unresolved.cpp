#include "solvers/coupling/unresolved/unresolved.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/log.hpp"
#include "case/derived/coupling_numbers.hpp"
#include "case/derived/lattice_numbers.hpp"
#include "case/derived/streams.hpp"
#include "kernels/coupling/unresolved/collide.hpp"
#include "kernels/coupling/unresolved/observe.hpp"
#include "kernels/coupling/unresolved/settle.hpp"
#include "schedule/run_now.hpp"
#include "solvers/fluid/parameters.hpp"
#include "solvers/grid/saved_cells.hpp"

namespace saltation::coupling {
namespace {

constexpr double pore_bytes = (PoreWords::of_porosity + PoreWords::of_beds) * sizeof(float);

std::vector<Buoyancy> buoyancies(const Case& setup) {
  const Grid& grid = *setup.grid;
  std::vector<Buoyancy> table;
  for (const Material& material : setup.materials) {
    const double density = material.density / grid.fluid->density;
    const double capacity =
        grid.heat ? density * material.heat_capacity / grid.heat->heat_capacity : 0;
    const double ratio = grid.heat ? material.conductivity / grid.heat->conductivity : 0;
    table.push_back({static_cast<float>(density), static_cast<float>(capacity),
                     static_cast<float>(1 / material.coarse_grain),
                     static_cast<float>(ratio > 0 ? 1 / ratio : 0),
                     ratio > 0 ? log_two(static_cast<float>(ratio)) : 0});
  }
  for (const Group& group : setup.groups) table[group.material].fixed = group.fixed;
  return table;
}

int sets_of_planes(const Grid& grid) {
  return !grid.porous() ? 1 : smoothing_of(grid).passes == 0 ? 2 : 3;
}

/// The first set holds only fluid fields, and the others deposits too.
int planes_before(int set) {
  return set == 0 ? 0 : FluidFields::planes + Deposits::planes * (set - 1);
}

/// The rate at which a closed vessel's longest wave dies soonest.
float breathing_in(const Grid& grid) {
  const int longest = std::max({grid.cells.x, grid.cells.y, grid.cells.z, 8});
  return 0.8F / static_cast<float>(longest);
}

}  // namespace

template <class Use>
void Unresolved::each_field(bool saving, bool beds, Use use) const {
  const auto serialized = [&]<int Words>(const char* name, int first) {
    using Row = Single<std::array<float, Words>>;
    use(Layout<Row>{name, {{"words", &Row::value}}}, [&](const Raster& cells, Row* rows) {
      return Launch::of(SerializePorosity{system_.block.stored, porosity(), cells,
                                          reinterpret_cast<float*>(rows), first, Words, saving},
                        cells.count(), 2 * sizeof(Row));
    });
  };
  serialized.template operator()<PoreWords::of_porosity>("pores", 0);
  if (beds) serialized.template operator()<PoreWords::of_beds>("beds", PoreWords::of_porosity);
}

Unresolved::Unresolved(const CoupledParts& parts, const Start& start)
    : parts_(parts),
      system_(parts.grid.system()),
      porous_(system_.grid.porous()),
      stored_(system_.block.stored.count()),
      owned_(system_.block.owned.count()),
      filled_(porous_ ? stored_ : 0),
      halos_(system_),
      filling_(system_.machine.device, filled_),
      pull_(system_.machine.device, filled_),
      taken_(system_.machine.device, filled_),
      planes_(system_.machine.device,
              std::size_t{stored_} * planes_before(sets_of_planes(system_.grid))),
      residuals_(system_.machine.device, filled_),
      beds_(system_.machine.device, filled_),
      drifts_(system_.machine.device, filled_),
      at_walls_(system_.machine.device, std::vector<lbm::WallPacking>(filled_)),
      for_heat_(system_.machine.device, system_.grid.heat ? filled_ : 0),
      breathed_(system_.machine.device, rings(parts.setup) ? filled_ : 0),
      nearness_(system_.machine.device, system_.wall_distances != nullptr ? filled_ : 0),
      density_(system_.machine.device, std::size_t{2} * stored_),
      solid_(system_.machine.device, filled_),
      velocity_(system_.machine.device, filled_),
      sums_(system_.machine.device, std::size_t{filled_} * Deposits::words),
      heads_(system_.machine.device, std::vector<Index>(filled_, no_index)),
      listed_(system_.machine.device),
      materials_(system_.machine.device, buoyancies(parts.setup)) {
  if (system_.machine.ranks.any(filled_ > (no_index >> 1) / Deposits::words)) {
    throw Error(
        ExitCode::bad_input,
        "grid.cell: with unresolved grains a rank holds fewer than 2^27 cells; use more ranks");
  }
  const auto clear = [](auto&... buffers) { (buffers.zeroed(buffers.capacity()), ...); };
  clear(filling_, pull_, taken_, planes_, residuals_, beds_, drifts_, for_heat_, breathed_,
        nearness_, density_, solid_, velocity_, sums_);
  if (porous_) begin(start);
}

void Unresolved::begin(const Start& start) {
  const Case& setup = parts_.setup;
  parts_.grid.set_overlay(
      {solid_.data(), velocity_.data(),
       !setup.sinks.empty() || std::ranges::any_of(setup.groups, &Group::stream), at_walls_.data(),
       for_heat_.data()});
  StepGraph tasks;
  if (start.resumed != nullptr) {
    each_field(false, start.resumed->format() > 2, [&](const auto& layout, auto serialize) {
      restore_cells(*start.resumed, layout, system_, start.step, serialize);
    });
  } else {
    tasks.run(Launch::of(NoteDensity{parts_.grid.fluid().flow(), porosity()}, owned_, 80));
  }
  halos_.add_density(tasks, porosity(), 0);
  if (start.resumed == nullptr) add_coupling_step(tasks, true);
  run_now(tasks, system_.machine, start.step);
}

double Unresolved::bytes(const Case& setup) {
  const Grid& grid = *setup.grid;
  const auto cells = static_cast<double>(grid.count());
  constexpr double either_way = 2 * sizeof(float) + sizeof(LinkSet);
  if (!grid.porous()) return cells * (either_way + int{FluidFields::planes} * sizeof(Quad));
  constexpr double state = sizeof(Filling) + 3 * sizeof(Quad) + sizeof(ExchangeResidual) +
                           sizeof(Index) + sizeof(Bed) + sizeof(Vec3f) + sizeof(lbm::WallPacking) +
                           2 * sizeof(float) + Deposits::words * sizeof(std::int64_t);
  return cells * (either_way + state + (grid.heat ? sizeof(heat::BedHeat) : 0) +
                  1.0 * planes_before(sets_of_planes(grid)) * sizeof(Quad)) +
         static_cast<double>(most_particles(setup)) * sizeof(ListedGrain);
}

Porosity Unresolved::porosity() const {
  const lbm::Turbulence turbulence = turbulence_of(system_);
  return {filling_.data(),
          pull_.data(),
          taken_.data(),
          residuals_.data(),
          beds_.data(),
          drifts_.data(),
          breathed_.data(),
          nearness_.data(),
          {density_.data(), density_.data() + stored_},
          parts_.grid.boundaries().cuts(),
          static_cast<int>(parts_.coupling.interval),
          turbulence.viscosity,
          turbulence.viscosity + (turbulence.smagorinsky > 0 ? 0.02F * turbulence.speed : 0)};
}

Planes Unresolved::planes(int set) const {
  return {planes_.data() + std::size_t{stored_} * planes_before(set), stored_};
}

float Unresolved::half_substep() const {
  return 0.5F / static_cast<float>(parts_.coupling.substeps);
}

FluidForces Unresolved::forces() const {
  const Coupling& coupling = parts_.coupling;
  const Units& units = system_.units;
  const lbm::Turbulence turbulence = turbulence_of(system_);
  const float viscosity = turbulence.viscosity;
  const lbm::WallDistance typical{1, lbm::WallDistance::widest / 2};
  const auto& heat = system_.grid.heat;
  const float diffusivity = heat ? system_.conductance(heat->conductivity) : 0;
  return {
      .law = coupling.drag,
      .has_added_mass = coupling.added_mass,
      .has_lift = coupling.lift,
      .has_torque = coupling.torque,
      .has_dispersion = coupling.dispersion,
      .turbulent = is_turbulent(system_.grid),
      .stiff_height = turbulence.onset(typical) * turbulence.true_height(typical),
      .viscosity = viscosity,
      .diffusivity = diffusivity,
      .cube_root_of_prandtl = heat ? cube_root(viscosity / diffusivity) : 0,
      .spread = porous_ ? static_cast<float>(std::max(coupling.smoothing / units.metres, 0.5)) : 0,
      .interval = static_cast<float>(coupling.interval),
      .gravity = units.velocity(units.seconds * parts_.setup.gravity).as<float>()};
}

Launch Unresolved::interpolate(Planes fluid_fields) {
  const dem::GrainSystem& grains = parts_.grains;
  const Boundaries& boundaries = parts_.grid.boundaries();
  const Coupling& coupling = parts_.coupling;
  const Units& units = system_.units;
  const Grid& grid = *parts_.setup.grid;
  const double cells_per_unit = grains.scale.metres / units.metres;
  const auto substeps = static_cast<double>(coupling.substeps);
  const Interpolate kernel{
      .grains = grains.grains(),
      .space = grains.scale.space,
      .scene = boundaries.scene(),
      .solids = boundaries.solids(),
      .cuts = boundaries.cuts(),
      .fluid_fields = fluid_fields,
      .materials = materials_.data(),
      .listed = porous_ ? listed_.reserve(grains.store.count()) : nullptr,
      .heads = heads_.data(),
      .substeps = coupling.substeps,
      .cells_per_unit = cells_per_unit,
      .base_kelvin = grid.heat ? grid.heat->temperature : 0,
      .to_lattice = static_cast<float>(cells_per_unit * substeps),
      .to_load = static_cast<float>(1 / (cells_per_unit * substeps * substeps)),
      .lead = static_cast<float>(coupling.interval) * (porous_ ? 1 : 0.5F),
      .forces = forces(),
      .seed = parts_.setup.seed};
  return Launch::of(kernel, grains.store.count(),
                    sizeof(dem::Body) + sizeof(dem::Identity) + sizeof(dem::OutsideLoad) +
                        (porous_ ? sizeof(ListedGrain) : 0));
}

int Unresolved::add_smoothing(StepGraph& step, int set, bool fluid_fields) const {
  const auto [passes, share] = smoothing_of(system_.grid);
  const int count = fluid_fields ? int{FluidFields::planes} : Deposits::planes;
  for (int pass = 0; pass < passes; ++pass) {
    const Planes from = planes(std::exchange(set, set == 1 ? 2 : 1));
    fluid_fields ? halos_.add_fluid_fields(step, from, false) : halos_.add_deposits(step, from);
    step.run(Launch::of(Smooth{system_.block, parts_.grid.boundaries().cuts(), from, planes(set),
                               count, static_cast<float>(share)},
                        owned_, 2.0 * count * sizeof(Quad) + sizeof(LinkSet)));
  }
  return set;
}

void Unresolved::add_coupling_step(StepGraph& step, bool first) {
  const lbm::Flow flow = parts_.grid.fluid().flow();
  const double populations = lbm::Populations::count * flow.populations.word_bytes;
  if (!porous_) {
    step.run(Launch::of(NoteDensity{flow, porosity()}, owned_, populations + sizeof(float)));
    halos_.add_density(step, porosity(), 0);
  }
  halos_.add_nearness(step, porosity());
  step.run(Launch::of(
      FillFluidFields{flow, porosity(), parts_.grid.temperature(), planes(0),
                      parts_.coupling.dispersion ? turbulence_of(system_) : lbm::Turbulence{}},
      owned_, populations + (porous_ ? 10 : 3) * sizeof(Quad)));
  const Planes fluid_fields = planes(add_smoothing(step, 0, true));
  halos_.add_fluid_fields(step, fluid_fields, true);
  step.run(interpolate(fluid_fields));
  if (!porous_) return;

  constexpr int all_words = 0xfbff;
  constexpr int words_without_heat = 0xf177;
  Launch spread =
      Launch::of(Deposit{system_.block, porosity().cuts, heads_.data(), listed_.data(),
                         sums_.data(), system_.grid.heat ? all_words : words_without_heat},
                 stored_ * Deposits::words, 2 * sizeof(std::int64_t));
  spread.bytes += std::int64_t{parts_.grains.owned()} * std::int64_t{sizeof(ListedGrain)};
  step.run(std::move(spread));
  const Boundaries& boundaries = parts_.grid.boundaries();
  if (std::ranges::any_of(parts_.setup.walls, &Wall::acts_on_grid)) {
    step.run(
        Launch::of(DepositRoom{system_.block, porosity().cuts, boundaries.nodes(), sums_.data()},
                   boundaries.count(), sizeof(BoundaryNode) + CellRoom::cells * sizeof(float)));
  }
  halos_.add_sums(step, sums_.data());
  step.run(
      Launch::of(Collect{sums_.data(), heads_.data(), planes(1)}, stored_, 5 * sizeof(Deposits)));
  const Planes deposits = planes(add_smoothing(step, 1, false));
  step.run(Launch::of(Settle{system_.block, boundaries.solids(), porosity(), planes(0), deposits,
                             forces().diffusivity, forces().cube_root_of_prandtl, half_substep(),
                             turbulence_of(system_).speed / 32, first},
                      owned_, 17 * sizeof(Quad)));
}

void Unresolved::add_collision(StepGraph& step) {
  if (!porous_) {
    step.run(parts_.grid.collide());
    return;
  }
  const lbm::Flow flow = parts_.grid.fluid().flow();
  const auto collide = [&]<class Stored>() {
    return Launch::of(
        CollidePorous<Stored>{flow, lbm::relaxation_of(system_), lbm::sponge_of(system_),
                              parts_.stop_flag, porosity(), parts_.grid.temperature(),
                              breathing_in(system_.grid), at_walls_.data(), for_heat_.data()},
        owned_, 2 * lbm::Populations::count * sizeof(Stored) + 6 * sizeof(Quad));
  };
  step.run(flow.populations.half() ? collide.operator()<lbm::Half>() : collide.operator()<float>());
  halos_.add_density(step, porosity(), 1);
}

void Unresolved::show(Step step) {
  if (!porous_) return;
  system_.machine.launcher.run(ShowPorosity{parts_.grid.fluid().flow(), porosity(), solid_.data(),
                                            velocity_.data(), for_heat_.data()},
                               owned_, step, 132);
}

void Unresolved::amend(GridSums& grid, Step step, double ahead) {
  if (!porous_) return;
  Machine& machine = system_.machine;
  Totals totals(machine.device, MeasurePorosity::sums);
  Buffer<std::uint32_t> densest(machine.device);
  machine.launcher.run(
      MeasurePorosity{parts_.grid.fluid().flow(), porosity(), velocity_.data(), half_substep(),
                      static_cast<float>(ahead), totals.exact_sums(), densest.zeroed(1)},
      owned_, step, 192);
  const std::vector<double> sums = totals.values(machine.ranks);
  grid.cells[MeasureCells::surplus] -= sums[MeasurePorosity::solid];
  grid.cells[MeasureCells::energy] = sums[MeasurePorosity::energy];
  std::copy_n(&sums[MeasurePorosity::momentum], 3, &grid.cells[MeasureCells::momentum]);
  if (const auto& heat = system_.grid.heat) {
    // Cells that keep no count of their fluid go by the volume that they feel the grains to leave.
    const double unfelt =
        parts_.grid.temperature().held == nullptr ? sums[MeasurePorosity::unfelt] : 0;
    *grid.share.heat +=
        system_.joules_per_kelvin() * (sums[MeasurePorosity::heat] - heat->temperature * unfelt);
  }
  amend_inlets(grid, step);

  const double change = machine.ranks.max(double{bits_as<float>(densest.at(0))});
  if (change < 0.25 || std::exchange(warned_, true)) return;
  warn(fmt::format(
      "the pressure has reached {:.3g} Pa, which changes the fluid's density by {:.0f}%; "
      "if it stays so high, shorten time.step or lower coupling.substeps",
      change * system_.pascals(), 100 * change));
}

void Unresolved::amend_inlets(GridSums& grid, Step step) const {
  Machine& machine = system_.machine;
  const Boundaries& boundaries = parts_.grid.boundaries();
  const std::vector<Border>& borders = system_.grid.borders;
  if (std::ranges::count(borders, FlowRule::inlet, &Border::flow) == 0) return;
  Totals totals(machine.device, 2 * static_cast<int>(borders.size()));
  machine.launcher.run(
      MeasureOpenings{system_.block, porosity(), boundaries.nodes(), totals.exact_sums()},
      boundaries.count(), step, sizeof(BoundaryNode));
  const std::vector<double> sums = totals.values(machine.ranks);
  for (std::size_t patch = 0; patch < borders.size(); ++patch) {
    if (sums[2 * patch] == 0) continue;
    double* own = &grid.patches[patch * lbm::PatchSums::sums];
    // Before the first step no cells have been summed.
    double& cells = own[lbm::PatchSums::cells];
    if (cells == 0) cells = 1;
    own[lbm::PatchSums::density] += cells * sums[2 * patch + 1] / sums[2 * patch];
  }
}

std::uint64_t Unresolved::hash(Step step) {
  if (!porous_) return 0;
  Buffer<std::uint64_t> total(system_.machine.device);
  system_.machine.launcher.run(HashPorosity{system_.block, porosity(), total.zeroed(1)}, owned_,
                               step, pore_bytes);
  return total.at(0);
}

void Unresolved::save(State& state, Step step) {
  if (!porous_) return;
  each_field(true, true, [&](const auto& layout, auto serialize) {
    save_cells(state, layout, system_, step, serialize);
  });
}

}  // namespace saltation::coupling
