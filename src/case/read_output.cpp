#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "case/sections.hpp"
#include "case/time_step.hpp"

namespace saltation {
namespace {

constexpr double default_snapshots = 100;
constexpr double default_series_rows = 1000;
constexpr double default_checkpoint_seconds = 15 * 60;

bool is_none(const Node& node) { return node.kind != Node::Kind::map; }
bool has_cadence(const Node& node) { return node["every"].given() || node["every_steps"].given(); }

double interval_in_steps(const Node& node, double time_step) {
  if (node["every_steps"].given()) return node["every_steps"].number;
  const double steps = std::max(1.0, node["every"].number / time_step);
  return std::abs(steps - std::round(steps)) < 1e-12 * steps ? std::round(steps) : steps;
}

Cadence read_cadence(Node& node, double default_count, const Case& result) {
  if (is_none(node)) return {};
  if (!has_cadence(node)) {
    node.at("every").set_number(std::max(1.0, static_cast<double>(result.steps) / default_count) *
                                result.time_step);
  }
  return {interval_in_steps(node, result.time_step),
          step_from(node["from"].number_or(0), result.time_step),
          node["until"].given() ? step_until(node["until"].number, result.time_step) : never};
}

Checkpoints read_checkpoints(Node& node, double time_step) {
  if (is_none(node)) return {false, {}, 0, 2};
  const auto keep = static_cast<int>(node["keep"].number);
  if (has_cadence(node)) return {true, {interval_in_steps(node, time_step)}, 0, keep};
  if (!node["every_wall"].given()) node.at("every_wall").set_number(default_checkpoint_seconds);
  return {true, {}, node["every_wall"].number, keep};
}

/// The groups of `start_from` have no entry under `particles`.
int look_up_group(const Node& name, Draft& draft) {
  const Node& listed = draft.root["particles"];
  if (!draft.result.legacy) return look_up(name, listed, "group", draft.problems);
  Node all{.kind = Node::Kind::map, .key = listed.key, .valid = true};
  for (const Group& group : draft.result.groups) all.children.push_back({.key = group.name});
  return look_up(name, all, "group", draft.problems);
}

}  // namespace

void read_probes(Draft& draft) {
  const Node& list = draft.root["probes"];
  check_names_differ(list, draft.problems);
  std::set<std::string_view> wall_names;
  for (const Wall& wall : draft.result.walls) wall_names.insert(wall.name);
  for (const Node& node : list.children) {
    const Node& selection = node["particles"];
    ParticleProbe probe{.name = node["name"].text,
                        .region = read_region(selection["region"], draft.problems)};
    if (selection["group"].given()) probe.group = look_up_group(selection["group"], draft);
    if (node["name"].valid && wall_names.contains(probe.name)) {
      draft.problems.error(
          node["name"],
          "a wall is also named {}, and both name columns of series.csv; choose another name",
          in_quotes(probe.name));
    }
    draft.result.probes.push_back(std::move(probe));
  }
}

void check_output(Draft& draft) {
  const Node& snapshots = draft.root["output"]["snapshots"];
  check_time_span(snapshots, draft.problems);
  std::set<std::string_view> seen;
  for (const Node& field : snapshots["fields"].children) {
    if (field.valid && !seen.insert(field.text).second)
      draft.problems.error(field, "{} is repeated; keep one", in_quotes(field.text));
  }
}

void read_output(Draft& draft) {
  Node& node = draft.root.at("output");
  Output& output = draft.result.output;
  output.snapshots = read_cadence(node.at("snapshots"), default_snapshots, draft.result);
  output.series = read_cadence(node.at("series"), default_series_rows, draft.result);
  output.checkpoints = read_checkpoints(node.at("checkpoints"), draft.result.time_step);
  for (const Node& field : node["snapshots"]["fields"].children)
    output.fields.push_back(field.text);
  if (is_none(node["snapshots"])) output.fields = {"id", "group", "radius", "velocity", "spin"};
  if (output.snapshots.from > draft.result.steps) {
    draft.problems.warn(node["snapshots"]["from"],
                        "comes after the end, so no snapshot is written");
  }
}

}  // namespace saltation
