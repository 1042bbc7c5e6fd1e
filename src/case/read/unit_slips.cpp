#include <algorithm>

#include "case/derived/shapes.hpp"
#include "case/read/sections.hpp"

namespace saltation {
namespace {

constexpr double least_likely_young = 1e4;
constexpr double least_likely_density = 20;
constexpr double least_likely_kelvin = 200;
constexpr double freezing_point = 273.15;

double end_of(const Draft& draft) {
  return static_cast<double>(draft.result.steps) * draft.result.time_step;
}

void warn_of_materials(Draft& draft) {
  for (const Node& material : draft.root["materials"].children) {
    if (const Node& young = material["young"]; young.number < least_likely_young) {
      draft.problems.warn(young,
                          "{0:g} Pa is softer than a jelly; check its unit, as in \"{0:g} MPa\"",
                          young.number);
    }
    if (const Node& size = material["breakage"]["d0"]; size.is_bare && size.number >= 1)
      draft.problems.warn(
          size, "a bare {0:g} is in metres; write \"{0:g} mm\", or \"{0:g} m\" if that is meant",
          size.number);
    if (const Node& density = material["density"]; density.number < least_likely_density) {
      draft.problems.warn(
          density, "{0:g} kg/m3 is lighter than a foam; check its unit, as in \"{0:g} g/cm3\"",
          density.number);
    }
  }
}

void warn_of_bonds(Draft& draft) {
  constexpr double least_likely_strength = 100;
  const double end = end_of(draft);
  for (const Node& bond : draft.root["bonds"].children) {
    for (const auto& [key, least] : {std::pair{"young", least_likely_young},
                                     {"tensile_strength", least_likely_strength},
                                     {"shear_strength", least_likely_strength}}) {
      if (const Node& stress = bond[key]; stress.is_bare && stress.number < least)
        draft.problems.warn(
            stress,
            "a bare {0:g} is in pascals; write \"{0:g} MPa\", or \"{0:g} Pa\" if that is meant",
            stress.number);
    }
    if (bond["at"].number > end)
      draft.problems.warn(bond["at"],
                          "{:g} s is beyond the end, at {:g} s, so this run makes no such bonds",
                          bond["at"].number, end);
  }
}

void warn_if_outside(const Node& node, const Box& box, double margin, Draft& draft) {
  const auto [low, high] = *draft.domain;
  for (int axis = 0; axis < 3; ++axis) {
    const bool meets = box.max[axis] + margin >= low[axis] && box.min[axis] - margin <= high[axis];
    if (meets) continue;
    return draft.problems.warn(node,
                               "misses the domain: its {} runs from {:g} to {:g} m but the "
                               "domain's from {:g} to {:g} m; check its unit and its place",
                               "xyz"[axis], box.min[axis], box.max[axis], low[axis], high[axis]);
  }
}

void warn_of_meshes(Draft& draft) {
  // A grain reaches past the domain by its radius.
  double margin = 0;
  for (const Group& group : draft.result.groups)
    margin = std::max(margin, group.bounding_diameter() / 2);

  for (const Wall& wall : draft.result.walls) {
    const auto* mesh = std::get_if<Mesh>(&wall.shape);
    if (mesh != nullptr && !wall.moves())
      warn_if_outside(draft.node_of(wall)["mesh"], moved_bounds(bounds(*mesh), wall.start), margin,
                      draft);
  }
}

void warn_of_wear(Draft& draft) {
  // In m^3/J, a million times the default.
  constexpr double least_absurd_wear = 1e-6;
  for (const Node& wall : draft.root["walls"].children) {
    const Node& both = wall["wear_coefficient"];
    for (const Node* node : {&both, &both["archard"], &both["finnie"]}) {
      if (node->is_bare && node->number >= least_absurd_wear)
        draft.problems.warn(*node,
                            "a bare {0:g} is in m3/J, far more than any solid wears; write \"{0:g} "
                            "mm3/J\", or \"{0:g} m3/J\" if that is meant",
                            node->number);
    }
  }
}

/// Of a zone or a spray.
void warn_of_few_samples(const Node& every, Draft& draft) {
  constexpr double fewest_samples = 100, default_steps = 64;
  const double end = end_of(draft);
  if (!every.given() ||
      every.number <= std::max(end / fewest_samples, default_steps * draft.result.time_step))
    return;
  draft.problems.warn(
      every,
      "{:g} s between samples is too long for a run of {:.3g} s, so the grains' values and their "
      "spread will be wrong; "
      "write a time of a hundredth of the run at most, or remove this to sample every {:g} steps",
      every.number, end, default_steps);
}

void warn_of_probes(Draft& draft) {
  for (const Node& probe : draft.root["probes"].children) {
    for (const Node* node : {&probe["particles"]["region"], &probe["repose"]["region"]}) {
      if ((*node)["inside"].given()) continue;
      if (const auto region = read_region(*node, draft))
        warn_if_outside(*node, bounds(*region), 0, draft);
    }
    if (const Node& from = probe["collisions"]["from"]; from.number > end_of(draft))
      draft.problems.warn(from, "{:g} s is beyond the end, at {:g} s, so no collision counts",
                          from.number, end_of(draft));
    if (const Node& point = probe["flow"]["point"]; point.given())
      warn_if_outside(point, {point.vector(), point.vector()}, 0, draft);
    if (const Node& nozzle = probe["spray"]["from"]; nozzle.given())
      warn_if_outside(nozzle, {nozzle.vector(), nozzle.vector()},
                      length(draft.domain->max - draft.domain->min), draft);
    for (const char* kind : {"residence", "spray"})
      warn_of_few_samples(probe[kind]["every"], draft);
  }
}

void warn_of_heat_regions(Draft& draft) {
  const Node& heat = draft.root["heat"];
  for (const Node* list : {&heat["sources"], &heat["initial"]["regions"]}) {
    for (const Node& item : list->children) {
      if (const auto region = read_region(item["region"], draft))
        warn_if_outside(item["region"], bounds(*region), 0, draft);
    }
  }
}

void gather_temperatures(const Node& node, std::vector<const Node*>& found) {
  if (node.kind == Node::Kind::scalar && (node.key == "temperature" || node.key == "initial"))
    found.push_back(&node);
  for (const Node& child : node.children) gather_temperatures(child, found);
}

/// A case without dimensions has only small temperatures, and is left in peace.
void warn_of_celsius(Draft& draft) {
  std::vector<const Node*> temperatures;
  gather_temperatures(draft.root, temperatures);
  if (temperatures.empty()) return;
  const Node& hottest = *std::ranges::max(temperatures, {}, &Node::number);
  if (hottest.number < freezing_point) return;
  for (const Node* node : temperatures) {
    if (!node->is_bare || node->number >= least_likely_kelvin) continue;
    draft.problems.warn(*node,
                        "a bare {0:g} is in kelvin, and {1} is {2:g} K; write "
                        "\"{0:g} degC\", or \"{0:g} K\" if that is meant",
                        node->number, hottest.path(), hottest.number);
  }
}

void warn_of_checkpoints(Draft& draft) {
  const Node& every = draft.root["output"]["checkpoints"]["every"];
  const double end = end_of(draft);
  if (!every.given() || every.number < end + draft.result.time_step) return;
  draft.problems.warn(every,
                      "{:g} s of simulated time is beyond the end, at {:g} s; "
                      "for time by the clock, write \"every_wall\"",
                      every.number, end);
}

}  // namespace

void warn_of_unit_slips(Draft& draft) {
  if (draft.result.grid) {
    warn_of_heat_regions(draft);
    warn_of_celsius(draft);
  }
  if (!draft.result.grid || !draft.result.groups.empty()) warn_of_materials(draft);
  warn_of_bonds(draft);
  warn_of_meshes(draft);
  warn_of_wear(draft);
  warn_of_probes(draft);
  warn_of_checkpoints(draft);
}

}  // namespace saltation
