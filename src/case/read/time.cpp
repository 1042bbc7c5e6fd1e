#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "case/derived/coupling_numbers.hpp"
#include "case/derived/expected_contacts.hpp"
#include "case/derived/lattice_numbers.hpp"
#include "case/derived/series_columns.hpp"
#include "case/derived/shapes.hpp"
#include "case/derived/time_step.hpp"
#include "case/read/sections.hpp"

namespace saltation {
namespace {

constexpr Step max_steps = 1'000'000'000'000'000;
constexpr double step_without_grains = 1e-3;
/// The automatic step is cautious, so only one well above it earns a warning.
constexpr double tolerated_excess = 1.5;
constexpr double tolerated_excess_on_grid = 1.01;

/// Why a grid cannot be stable at this step, or nothing.
std::string instability(const Case& result, double step) {
  const LatticeNumbers numbers = lattice_numbers(result, step);
  if (numbers.flow && exceeds(numbers.flow->mach, highest_mach))
    return fmt::format("a Mach number of {:.3g}, above {:g}", numbers.flow->mach, highest_mach);
  const double highest = highest_fourier(*result.grid);
  if (numbers.heat && exceeds(numbers.heat->fourier, highest))
    return fmt::format("a Fourier number of {:.3g}, above 1/{:g}", numbers.heat->fourier,
                       1 / highest);
  return "";
}

/// How walls would fail to act on the grains as they move, at this step; or nothing.
std::string missed_by_walls(const Case& result, double step) {
  const double radius = diameters_of(result).min / 2;
  if (std::isinf(radius)) return "";
  for (const Wall& wall : result.walls) {
    const double stride = step * surface_speed(wall, result);
    if (wall.acts_on_grains && stride > radius) {
      return fmt::format(
          "lets the wall {} move {:.3g} m in a step, and so jump over grains of {:.3g} m",
          in_quotes(wall.name), stride, 2 * radius);
    }
  }
  if (!samples_unevenly(result, step)) return "";
  return fmt::format(
      "takes {:.4g} steps for a wall's oscillation, which would convey the grains: it needs 12 or "
      "more, and no odd number under 500",
      shortest_wall_period(result) / step);
}

void warn_of_softness(Draft& draft) {
  const ExpectedOverlap expected = expected_overlap(draft.result);
  if (expected.share <= draft.result.contacts.max_overlap) return;
  draft.problems.warn(draft.root["materials"][draft.result.materials[expected.material].name],
                      "the case's speeds and loads may press grains in by {:.0f}% of "
                      "their diameter, and the run stops at {:.3g}%; {}",
                      100 * expected.share, 100 * draft.result.contacts.max_overlap,
                      stiffer_material(draft.result, expected.material));
}

double choose_step(Node& node, Draft& draft) {
  const bool on_grid = !draft.result.has_grains();
  const StepLimit limit = on_grid ? grid_step_limit(draft.result) : step_limit(draft.result);
  const double safe = std::isinf(limit.step) ? step_without_grains
                      : on_grid              ? rounded_down(limit.step)
                                             : automatic_step(draft.result, limit.step);
  if (node.text == "auto") {
    node.set_number(safe);
  } else if (const auto why = on_grid ? instability(draft.result, node.number) : ""; !why.empty()) {
    draft.problems.error(node,
                         "{:g} s cannot be stable: it gives {}; write \"auto\", which gives {:g} s",
                         node.number, why, safe);
  } else if (const auto miss = missed_by_walls(draft.result, node.number);
             !miss.empty() && !draft.resumed.contains("time.step")) {
    draft.problems.error(node, "{:g} s {}; write \"auto\", which gives {:g} s", node.number, miss,
                         safe);
  } else if (node.number > (on_grid ? tolerated_excess_on_grid : tolerated_excess) * limit.step) {
    const bool kept = draft.result.physics.automatic.contains("time.step");
    draft.problems.warn(
        node,
        "{:g} s is too long, so the run may be inaccurate or unstable; {}, which "
        "gives {:g} s. The limit is {}",
        node.number,
        kept ? "it keeps the step that it began with, so go on with start_from" : "write \"auto\"",
        safe, limit.reason);
  }
  return node.number;
}

/// Writes what `auto` comes to, and returns the number.
Step choose_count(Node& node, double automatic) {
  if (!node.given() || node.text == "auto") {
    const auto count = static_cast<Step>(std::clamp(automatic, 1.0, 1e6));
    node.set_number(static_cast<double>(count));
    node.text = std::to_string(count);
  }
  return static_cast<Step>(node.number);
}

/// The fluid's step is the round number, so that rows of the series fall between its steps.
double choose_coupled_steps(Node& node, Draft& draft) {
  constexpr double substeps_if_resolved = 10;
  constexpr double slack = 1 + 1e-9;
  Case& result = draft.result;
  Coupling& coupling = *result.grid->coupling;
  Node& section = draft.root.at("coupling");
  Node& substeps = section.at("substeps");
  const StepLimit limit = fluid_step_limit(result);
  if (node.text == "auto") {
    const double grains = step_limit(result).step;
    const double needed = std::ceil(rounded_down(limit.step) / grains);
    const auto count = static_cast<double>(
        choose_count(substeps, std::max(needed, coupling.resolved ? substeps_if_resolved : 1)));
    node.set_number(count < needed ? rounded_down(grains) : rounded_down(limit.step) / count);
  }
  const double step = choose_step(node, draft);
  coupling.substeps = choose_count(substeps, std::floor(slack * limit.step / step));
  coupling.fluid_step = static_cast<double>(coupling.substeps) * step;

  const Node& culprit = coupling.substeps > 1 ? substeps : node;
  if (const auto why = instability(result, coupling.fluid_step); !why.empty()) {
    draft.problems.error(culprit,
                         "gives the fluid a step of {:g} s, which cannot be stable: it gives {}; "
                         "write \"auto\"",
                         coupling.fluid_step, why);
  } else if (coupling.fluid_step > tolerated_excess_on_grid * limit.step) {
    draft.problems.warn(culprit,
                        "gives the fluid a step of {:g} s, so the run may be inaccurate "
                        "or unstable; write \"auto\". The limit is {:.3g} s, from {}",
                        coupling.fluid_step, limit.step, limit.reason);
  }
  if (coupling.resolved) return step;
  const auto [longest, reason] = exchange_limit(result, coupling.fluid_step);
  const double most = std::max(1.0, std::floor(slack * longest / coupling.fluid_step));
  coupling.interval = choose_count(section.at("interval"), most);
  if (static_cast<double>(coupling.interval) > most) {
    draft.problems.warn(section["interval"],
                        "is too long, so the run may be inaccurate or unstable; write "
                        "\"auto\", which gives {:g}. The limit is {}",
                        most, reason);
  }
  return step;
}

std::optional<Dimension> read_column(const Node& name, Draft& draft) {
  const std::vector<SeriesColumn> columns = series_columns(draft.result);
  Words names;
  for (const SeriesColumn& column : columns) {
    if (column.name == name.text) return column.dimension;
    names.push_back(column.name);
  }
  draft.problems.error(name, "series.csv will have no column {}; {}", in_quotes(name.text),
                       suggestion(name.text, names));
  return std::nullopt;
}

}  // namespace

void read_time(Draft& draft) {
  Case& result = draft.result;
  Node& time = draft.root.at("time");
  result.initial_speed = draft.fastest_grain;
  result.rayleigh_time = least_rayleigh_time(result);
  warn_of_softness(draft);
  result.time_step =
      (result.is_coupled() ? choose_coupled_steps : choose_step)(time.at("step"), draft);
  const Node& end = time["end"];
  result.steps = end.given() ? step_from(end.number, result.time_step)
                             : static_cast<Step>(time["steps"].number);
  if (result.steps > max_steps) {
    draft.problems.error(end, "takes {:.3g} steps of {:g} s, past the limit of 1e15; end sooner",
                         end.number / result.time_step, result.time_step);
  }

  for (Wall& wall : result.walls) {
    const Node& active = draft.node_of(wall)["active"];
    wall.active_from = step_from(active["from"].number_or(0), result.time_step);
    if (active["until"].given())
      wall.active_until = step_from(active["until"].number, result.time_step);
  }
}

void read_stop_when(Draft& draft) {
  if (!draft.root["time"]["stop_when"].given()) return;
  Node& node = draft.root.at("time").at("stop_when");
  Case& result = draft.result;
  if (result.output.series.interval == 0)
    draft.problems.error(node, "is tested at series rows, but output.series is none; remove one");
  const std::optional<Dimension> dimension = read_column(node["column"], draft);
  if (!dimension) return;

  Node& limit = node.at(node["above"].given() ? "above" : "below");
  try {
    limit.set_number(parse_quantity(limit.text, *dimension));
  } catch (const Error& error) {
    return draft.problems.error(limit, "{}", error.what());
  }
  const Node& after = node["after"];
  result.stop_when = {
      .column = node["column"].text,
      .above = limit.key == "above",
      .limit = limit.number,
      .from = std::max<Step>(1, step_from(after.number, result.time_step)),
      .text = fmt::format("{} {} {}{}", node["column"].text, limit.key, limit.number,
                          after.number > 0 ? fmt::format(" after {} s", after.number) : "")};
  if (step_from(after.number, result.time_step) > result.steps)
    draft.problems.warn(after, "comes after the end, so the run cannot end early");
}

}  // namespace saltation
