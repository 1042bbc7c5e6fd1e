#include <algorithm>
#include <cmath>

#include "case/derived/shapes.hpp"
#include "case/read/over_time.hpp"
#include "case/read/sections.hpp"
#include "kernels/particles/contact/tally.hpp"

namespace saltation {
namespace {

constexpr double most_samples = 1e8;

std::optional<Box> box_round(const Node& node, Draft& draft) {
  if (!node.given()) return draft.domain;
  const std::optional<Region> region = read_region(node, draft);
  if (!region || !draft.domain) return std::nullopt;
  const Box box = bounds(*region);
  const Vec3d shared = shared_sides(box, *draft.domain);
  if (std::min({shared.x, shared.y, shared.z}) > 0)
    return Box{highest(box.min, draft.domain->min), lowest(box.max, draft.domain->max)};
  draft.problems.error(node, "lies outside the domain, where there are no grains; check its unit");
  return std::nullopt;
}

/// The wall that carries a probe.
std::optional<int> read_follows(const Node& probe, Draft& draft) {
  const Node& name = probe["follows"];
  if (!name.given()) return std::nullopt;
  if (probe["region"]["inside"].given()) {
    draft.problems.error(name,
                         "carries a box, a cylinder or a sphere; write one of those in place of "
                         "\"inside\", or remove this");
  }
  return look_up(name, draft.root["walls"], "wall", draft.problems);
}

void read_selection(const std::string& name, const Node& node, Draft& draft) {
  ParticleProbeSettings probe{name, read_group_name(node["group"], draft)};
  if (const Node& wall = node["region"]["inside"]; wall.given()) {
    probe.inside = read_holder(wall, draft);
  } else {
    probe.region = read_region(node["region"], draft);
  }
  probe.follows = read_follows(node, draft);
  if (probe.follows && !node["region"].given()) {
    draft.problems.error(node["follows"],
                         "has no region to carry; add \"region\", where the wall is written");
  }
  draft.result.probes.push_back(std::move(probe));
}

void read_bulk(const std::string& name, const Node& node, Draft& draft) {
  const std::optional<int> group = read_group_name(node["group"], draft);
  const std::optional<Region> region = read_region(node["region"], draft);
  if (!region) return;
  const std::optional<int> follows = read_follows(node, draft);
  if (!follows) check_inside_domain(node["region"], *region, draft);
  draft.result.bulk_probes.push_back({name, group, *region, follows});
}

std::optional<double> read_every(const Node& probe) {
  return probe["every"].given() ? std::optional(probe["every"].number) : std::nullopt;
}

void check_array_name(const Node& name, Problems& problems) {
  if (name.valid && name.text.find('/') != std::string::npos) {
    problems.error(name, "{} cannot name an array of the snapshots; write a name without /",
                   in_quotes(name.text));
  }
}

void read_zone(const Node& name, const Node& node, Draft& draft) {
  check_array_name(name, draft.problems);
  const std::optional<int> group = read_group_name(node["group"], draft);
  const std::optional<int> follows = read_follows(node, draft);
  const std::optional<Region> region = read_region(node["region"], draft);
  if (!region) return;
  if (!follows) box_round(node["region"], draft);
  draft.result.zone_probes.push_back({name.text, group, *region, follows, read_every(node)});
}

void read_spray(const Node& name, const Node& node, Draft& draft) {
  check_array_name(name, draft.problems);
  draft.result.spray_probes.push_back(
      {name.text, read_group_name(node["group"], draft), node["from"].vector(),
       read_direction(node["direction"], draft.problems), node["angle"].number,
       read_over_time(node["mass_rate"], [](const Node& rate) { return rate.number; }),
       read_follows(node, draft), read_every(node)});
}

void read_flow(const std::string& name, const Node& node, Draft& draft) {
  const Vec3d normal = read_direction(node["normal"], draft.problems);
  for (int axis = 0; axis < 3; ++axis) {
    if (!draft.result.domain.periodic.at(axis) || !(std::abs(normal[axis]) > 0)) continue;
    draft.problems.error(node["normal"],
                         "has a part along the periodic axis {0}, so the plane does not divide the "
                         "domain; write 0 for {0}, or take the mean velocity of a \"particles\" "
                         "probe",
                         "xyz"[axis]);
  }
  FlowProbeSettings probe{name, read_group_name(node["group"], draft), node["point"].vector(),
                          normal};
  if (node["radius"].given()) probe.bounds.emplace_back(Sphere{probe.point, node["radius"].number});
  if (const std::optional<Region> region = read_region(node["region"], draft)) {
    const double level = dot(probe.point, normal);
    const double gap =
        std::max(level - reach_along(*region, normal), -level - reach_along(*region, -normal));
    if (gap > 1e-9 * width(*region)) {
      draft.problems.error(node["region"],
                           "misses the plane by {:.3g} m, so no grain can cross inside it; let it "
                           "reach through the plane",
                           gap);
    }
    probe.bounds.push_back(*region);
  }
  draft.result.flow_probes.push_back(std::move(probe));
}

Vec3d read_level_axis(const Node& node, HeapShape shape, Vec3d up, Problems& problems) {
  const Node& written = node["axis"];
  if (shape == HeapShape::cone) {
    if (written.given() && node["shape"].valid)
      problems.error(written,
                     "a cone stands along gravity; remove it, or write \"shape: ridge\" "
                     "or \"shape: slope\"");
    return perpendicular(up);
  }
  if (!written.given()) {
    problems.error(node,
                   "\"axis\" is missing; add the direction in which the {} is level, such as a "
                   "drum's axis",
                   node["shape"].text);
  }
  const Vec3d axis = read_direction(written, problems);
  // A kiln's axis dips by a few degrees.
  if (std::abs(dot(axis, up)) > 0.5)
    problems.error(written, "is far from level; write a direction at right angles to gravity");
  return normalized(scale_add(-dot(axis, up), up, axis));
}

void read_repose(const std::string& name, const Node& node, Draft& draft) {
  const Vec3d gravity = draft.root["gravity"].vector();
  if (gravity == Vec3d{})
    draft.problems.error(node, "measures against gravity, and this case has none; add \"gravity\"");
  const Vec3d up = -normalized(gravity);
  const auto shape = read_choice<HeapShape>(node["shape"], {"cone", "ridge", "slope"});
  draft.result.repose_probes.push_back({name, read_group_name(node["group"], draft),
                                        read_region(node["region"], draft), shape, up,
                                        read_level_axis(node, shape, up, draft.problems)});
}

void read_mixing(const std::string& name, const Node& node, Draft& draft) {
  const std::optional<int> group = read_group_name(node["group"], draft);
  const std::optional<Sampling> samples = read_sampling(node["cell"], node["region"], draft);
  if (!group || !samples) return;
  if (*group != unknown_index && draft.root["particles"].valid && draft.result.groups.size() == 1) {
    draft.problems.error(node["group"],
                         "is the only group, so it has nothing to mix with; split it in two under "
                         "\"particles\"");
  }
  draft.result.mixing_probes.push_back(
      {name, *group, read_region(node["region"], draft), *samples});
}

void read_collisions(const Node& name, const Node& node, Draft& draft) {
  const Case& result = draft.result;
  check_file_name(name, draft.problems);
  CollisionProbeSettings probe{name.text, node["from"].number};
  if (const Node& energies = node["energies"]; energies.valid) {
    probe.energies = {energies.children.front().number, energies.children.back().number};
    const double ratio = (*probe.energies)[1] / (*probe.energies)[0];
    if (ratio < 1.01 || ratio > 1e25) {
      draft.problems.error(
          energies,
          "must rise by a factor of 1.01 to 1e25, and not {:.3g}; write such as [1 uJ, 100 J]",
          ratio);
    }
  }
  if (node["classes"].valid) probe.classes = static_cast<int>(node["classes"].number);
  if (std::ranges::any_of(result.groups,
                          [](const Group& group) { return group.coarse_grain > 1; })) {
    draft.problems.error(
        node,
        "coarse grains do not collide as the real ones do; remove this probe, or \"coarse_grain\"");
  }
  if (result.walls.size() > dem::Tally::most_walls) {
    draft.problems.error(node, "tells at most {} walls apart; merge some into a mesh",
                         dem::Tally::most_walls);
  }
  draft.result.collision_probes.push_back(std::move(probe));
}

}  // namespace

/// The groups of `start_from` have no entry under `particles`.
std::optional<int> read_group_name(const Node& name, Draft& draft) {
  if (!name.given()) return std::nullopt;
  const Node& listed = draft.root["particles"];
  if (!draft.result.prior_run) return look_up(name, listed, "group", draft.problems);
  Node all{.kind = Node::Kind::map, .key = listed.key, .valid = true};
  for (const Group& group : draft.result.groups) all.children.push_back({.key = group.name});
  return look_up(name, all, "group", draft.problems);
}

std::optional<Sampling> read_sampling(const Node& cell, const Node& region, Draft& draft) {
  const std::optional<Box> box = box_round(region, draft);
  if (!box || !cell.valid) return std::nullopt;
  const Vec3d size = box->max - box->min;
  Vec3d counts{};
  for (int axis = 0; axis < 3; ++axis)
    counts[axis] = std::max(1.0, std::round(size[axis] / cell.vector()[axis]));
  const double all = counts.x * counts.y * counts.z;
  if (all <= most_samples) return Sampling{*box, counts.as<int>()};
  draft.problems.error(
      cell,
      "makes {:.3g} cells, and the limit is 100 million; write a larger cell, such "
      "as three diameters, or a smaller \"region\"",
      all);
  return std::nullopt;
}

void read_grain_probe(const Node& node, Draft& draft) {
  const std::string& name = node["name"].text;
  if (node["particles"].kind == Node::Kind::map) read_selection(name, node["particles"], draft);
  if (node["bulk"].kind == Node::Kind::map) read_bulk(name, node["bulk"], draft);
  if (node["flow"].kind == Node::Kind::map) read_flow(name, node["flow"], draft);
  if (node["repose"].kind == Node::Kind::map) read_repose(name, node["repose"], draft);
  if (node["mixing"].kind == Node::Kind::map) read_mixing(name, node["mixing"], draft);
  if (node["residence"].kind == Node::Kind::map) read_zone(node["name"], node["residence"], draft);
  if (node["spray"].kind == Node::Kind::map) read_spray(node["name"], node["spray"], draft);
  if (node["collisions"].kind == Node::Kind::map)
    read_collisions(node["name"], node["collisions"], draft);
}

}  // namespace saltation
