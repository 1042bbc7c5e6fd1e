#include "solvers/particles/faults.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "case/derived/expected_contacts.hpp"
#include "case/derived/time_step.hpp"

namespace saltation::dem {
namespace {

std::string shorter_step(const Case& setup) {
  const double automatic = automatic_step(setup, step_limit(setup).step);
  const bool is_long = setup.time_step > 1.2 * automatic;
  return fmt::format("shorten time.step from {:.3g} s to {:g} s{}", setup.time_step,
                     is_long ? automatic : rounded_down(setup.time_step / 2),
                     is_long ? ", or write \"auto\"" : "");
}

/// The names of the walls that go on whatever resists them.
std::string driven_walls(const Case& setup) {
  std::string names;
  for (const Wall& wall : setup.walls) {
    if (wall.acts_on_grains && wall.moves() && !wall.is_driven())
      names += (names.empty() ? "" : " or ") + in_quotes(wall.name);
  }
  return names;
}

std::string crushing(const Case& setup, Step step, const Casualty& casualty) {
  const auto wall = [&](Index index) { return in_quotes(setup.walls[index].name); };
  const std::string limit = fmt::format("by over {:.3g}% of its diameter (contacts.max_overlap)",
                                        100 * setup.contacts.max_overlap);
  if (step == 0) {
    return fmt::format(
        "starts inside another grain or a wall, {}; check the positions, sizes and units", limit);
  }
  const std::string stiffer = stiffer_material(setup, setup.groups[casualty.group].material);
  constexpr auto removal = "write \"contacts.pinched: remove\" to count such grains and go on";
  const std::string driven = driven_walls(setup);
  if (casualty.opposite != no_index && !driven.empty()) {
    const auto [first, second] = std::minmax(casualty.wall, casualty.opposite);
    return fmt::format("is pinched between {} {}; keep those further apart, or {}",
                       first == second
                           ? "two sides of the wall " + wall(first)
                           : fmt::format("the walls {} and {}", wall(first), wall(second)),
                       limit, removal);
  }
  const std::string where = casualty.wall == no_index ? "" : " at the wall " + wall(casualty.wall);
  if (driven.empty() || expected_overlap(setup).share > setup.contacts.max_overlap)
    return fmt::format("is crushed{} {}; {}", where, limit, stiffer);
  return fmt::format(
      "is crushed{} {}, which no speed or load of the case explains. Most likely {} pinches it "
      "through other grains, and then no modulus helps: leave more room, or {}. Otherwise {}",
      where, limit, driven, removal, stiffer);
}

std::string cause_of(const Case& setup, FaultKind kind, Step step, const Casualty& casualty) {
  switch (kind) {
    case FaultKind::crushed:
      return crushing(setup, step, casualty);
    case FaultKind::too_stiff:
      return fmt::format("has contacts{} that are too stiff for the time step; ",
                         setup.bonds.empty() ? "" : " or bonds") +
             shorter_step(setup) +
             (step == 0 ? ", and check that grains do not start inside one another or a wall" : "");
    case FaultKind::too_fast:
      return "moves more than its radius in one step; " + shorter_step(setup);
    case FaultKind::torn:
      return "has a bond that spans a gap of more than a diameter, or is pressed to half its "
             "length; raise the bond's \"young\", or give it strengths at which it breaks sooner";
    case FaultKind::diverged:
      return "would pass on more heat in one step than it holds; raise its heat capacity, or " +
             shorter_step(setup);
    default:
      return "would pass through a wall in one step; " + shorter_step(setup);
  }
}

}  // namespace

Casualty find_casualty(const GrainSystem& system, Fault fault, Step step) {
  Machine& machine = system.machine;
  Buffer<Casualty> found(machine.device);
  machine.launcher.run(FindCasualty{system.grains(), system.walls.near(), system.scale.space,
                                    static_cast<std::uint64_t>(fault.id()), found.zeroed(1)},
                       system.store.count(), step, sizeof(Identity));
  return machine.ranks.join(found.at(0),
                            [](Casualty one, Casualty other) { return one.found ? one : other; });
}

Error explain_fault(const GrainSystem& system, Fault fault, Step step, const Casualty& casualty) {
  const Case& setup = system.setup;
  const auto [x, y, z] =
      scale_add(system.scale.metres, casualty.position.as<double>(), system.scale.origin);
  const auto rounded = [&](double metres) { return 1e-6 * std::round(1e6 * metres) + 0.0; };
  return {ExitCode::unstable,
          fmt::format("the simulation became unstable at step {} ({:.6g} s): particle {} at "
                      "({:.4g}, {:.4g}, {:.4g}) m {}",
                      step, static_cast<double>(step) * setup.time_step, fault.id(), rounded(x),
                      rounded(y), rounded(z), cause_of(setup, fault.kind(), step, casualty))};
}

}  // namespace saltation::dem
