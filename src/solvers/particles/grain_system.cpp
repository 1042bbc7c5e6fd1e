#include "solvers/particles/grain_system.hpp"

#include <algorithm>

#include "base/vector_of.hpp"
#include "case/derived/shapes.hpp"
#include "kernels/particles/insert/seed.hpp"

namespace saltation::dem {
namespace {

/// The extent of the middle four fifths of the samples, on each axis.
Vec3d spread_of(std::vector<WorkSample> samples) {
  Vec3d spread{};
  for (int axis = 0; axis < 3 && !samples.empty(); ++axis) {
    std::ranges::sort(samples, {}, [axis](const WorkSample& s) { return s.position[axis]; });
    const std::size_t tail = samples.size() / 10;
    spread[axis] = static_cast<double>(samples[samples.size() - 1 - tail].position[axis] -
                                       samples[tail].position[axis]);
  }
  return spread;
}

/// At the start; 0 where grains carry no heat.
double starting_temperature(const Group& group) { return group.temperature.value_or(0); }

/// Two thirds of a cell (Nguyen and Ladd 2002); or, where no cell holds any gap, a tenth of the
/// least radius.
std::uint32_t film_of(const Case& setup, const Scale& scale) {
  if (!setup.grid || !setup.grid->coupling) return 0;
  const Coupling& coupling = *setup.grid->coupling;
  if (!coupling.lubrication) return 0;
  const double film = coupling.resolved ? 2 * setup.grid->cell / 3
                                        : std::min(diameters_of(setup).min, setup.grid->cell) / 20;
  return static_cast<std::uint32_t>(film / scale.metres);
}

}  // namespace

GrainSystem::GrainSystem(const Case& setup, Machine& machine)
    : GrainSystem(setup, machine, GrainFields::of(setup)) {}

GrainSystem::GrainSystem(const Case& setup, Machine& machine, GrainFields grain_fields)
    : setup(setup),
      machine(machine),
      scale(setup),
      fields(std::move(grain_fields)),
      history(setup),
      neck(is_sticky(setup.contacts)
               ? static_cast<std::uint32_t>(1.01 * widest_gap(setup) / scale.metres) + 4
               : Grains{.attached = fields.columns}.slack()),
      film(film_of(setup, scale)),
      shapes(setup, scale, machine.device),
      store(machine.device, fields.columns, shapes.shapes()),
      histories(machine.launcher, history.words(), neck),
      ownership(machine, scale.space),
      grading(machine, scale),
      halo(machine, scale.space),
      search(machine.launcher, history.shaped ? 0 : history.words()),
      parts(machine.launcher, history.words(), shapes.any_convex()),
      bonds(setup, scale, machine.launcher, machine.ranks),
      walls(setup, scale, machine, history.words()),
      sinks_(machine.device,
             vector_of(setup.sinks, [&](const Sink& sink) { return scale.volume(sink.region); })),
      temperatures_(machine.device, vector_of(setup.groups, starting_temperature)) {}

void GrainSystem::start_attached(std::int64_t first_id, Step step) {
  if (grains().attached.width == 0) return;
  machine.launcher.run(StartAttached{grains(), static_cast<std::uint64_t>(first_id),
                                     temperatures_.data(), shapes.mixes()},
                       store.count(), step, sizeof(Identity));
}

void GrainSystem::save_history(Step step) {
  if (!listed_) return;
  const auto save_bonds = [&](Index* counts, bool saves) {
    bonds.save(grains(), histories.view(), counts, saves, step);
  };
  history.shaped ? parts.save(histories, grains(), walls.near(), step, save_bonds)
                 : histories.fill(grains(), search.view(), walls.near(), step);
}

void GrainSystem::rebuild(std::uint32_t skin, Step step) {
  save_history(step);
  rebuild_from_history(skin, step);
}

void GrainSystem::rebuild_from_history(std::uint32_t skin, Step step) {
  const Margin margin{std::max({skin, neck, bonds.reach()}) + film};
  list_bounds(margin, step);
  if (history.shaped) parts.list(grains(), search.view(), histories.view(), margin.skin, step);
  bonds.list(grains(), parts, histories.view(), step);
  listed_ = true;
}

void GrainSystem::rebuild_for_fill(std::uint32_t skin, float swelling) {
  save_history(0);
  list_bounds({std::max(skin, neck) + film, swelling}, 0);
  listed_ = !history.shaped;
}

void GrainSystem::list_bounds(Margin margin, Step step) {
  const Watchdog::Wait wait(machine.watchdog);
  ownership.balance(grains(), owned(), histories.size(), step);
  ownership.migrate(store, histories, step);
  grading.survey(grains(), step);
  const std::vector<Territory> territories =
      grading.territories(grains(), ownership.boxes(), margin, step);
  halo.gather(store, ownership.own_box(), territories, grading.levels(), margin, step);
  search.sort(store, cell_grids(territories.front().hull(), margin, step), halo.inbox(), step);
  store.shrink(step);
  halo.follow_sort(search.sort_indices(), store.count(), step);
  search.list(grains(), histories.view(), scale.space, sinks(), margin, step);
  halo.follow_lists(grains(), search.view(), step);
  constexpr auto flush = static_cast<std::uint32_t>(flush_gap * largest_diameter / 2);
  walls.list(grains(), histories.view(), margin.skin + 2 * (neck + flush), step);
}

LevelGrids GrainSystem::cell_grids(const Extent& box, Margin margin, Step step) {
  // All grains look into the cells of a coarse level, so those should be more than its few need.
  const auto count = [&](Index level) {
    return std::max<std::size_t>(store.count() - grading.others_than(level), store.count() / 16);
  };
  const auto make = [&] { return make_level_grids(box, grading.levels(), margin, count, spread_); };
  const LevelGrids grids = make();
  if (std::ranges::none_of(grids.grids, &CellGrid::folded) || --rebuilds_on_spread_ > 0)
    return grids;
  const double chance = 256.0 / std::max<Index>(store.count(), 1);
  spread_ = spread_of(sample_work(machine.launcher, grains(), scale.space, chance, step));
  rebuilds_on_spread_ = 64;
  return make();
}

}  // namespace saltation::dem
