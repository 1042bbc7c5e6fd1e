#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "base/vector_of.hpp"
#include "case/derived/grain_fields.hpp"
#include "case/derived/time_step.hpp"
#include "case/read/sections.hpp"
#include "case/schema/conform.hpp"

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

Words fields_of(const Case& result) {
  Words fields;
  if (result.has_grains()) {
    for (const dem::GrainField& field : dem::grain_fields()) {
      if (field.is(dem::GrainField::shown) && field.wanted(result)) fields.push_back(field.name);
    }
    if (result.grid) fields.insert(fields.end(), {"pressure", "solid_fraction"});
    return fields;
  }
  if (result.grid->fluid) fields = {"velocity", "pressure"};
  if (result.grid->heat) fields.emplace_back("temperature");
  if (std::ranges::any_of(result.walls, &Wall::acts_on_grid)) fields.emplace_back("solid_fraction");
  return fields;
}

std::vector<std::string> read_fields(Node& snapshots, const Case& result) {
  const Words all = fields_of(result);
  if (is_none(snapshots)) return {all.begin(), all.end()};
  Node& list = snapshots.at("fields");
  if (!list.given()) {
    list.set_empty(Node::Kind::list);
    for (const std::string_view field : all) list.children.emplace_back().set_word(field);
  }
  return vector_of(list.children, &Node::text);
}

void read_extras(const Node& snapshots, Draft& draft) {
  Output& output = draft.result.output;
  const Node& averages = snapshots["averages"];
  output.contacts = snapshots["contacts"].text == "true";
  if (!wants_grains(draft.root)) {
    const auto refuse = [&](const Node& node) {
      draft.problems.error(node, "is read off grains, and this case has none; remove it");
    };
    if (output.contacts) refuse(snapshots["contacts"]);
    if (!is_none(averages)) refuse(averages);
  } else if (!is_none(averages)) {
    const std::optional<int> group = read_group_name(averages["group"], draft);
    if (const auto grid = read_sampling(averages["cell"], averages["region"], draft))
      output.averages = {*grid, group};
  }
}

}  // namespace

void check_output(Draft& draft) {
  const Node& snapshots = draft.root["output"]["snapshots"];
  check_time_span(snapshots, draft.problems);
  read_extras(snapshots, draft);
  const Words known = fields_of(draft.result);
  std::set<std::string_view> seen;
  for (const Node& field : snapshots["fields"].children) {
    if (!field.valid || known.empty()) continue;
    if (!seen.insert(field.text).second) {
      draft.problems.error(field, "{} is repeated; keep one", in_quotes(field.text));
    } else if (!contains(known, field.text)) {
      draft.problems.error(field, "this case has no {}; write {}", in_quotes(field.text),
                           alternatives(known));
    }
  }
}

void read_output(Draft& draft) {
  Node& node = draft.root.at("output");
  Output& output = draft.result.output;
  output.snapshots = read_cadence(node.at("snapshots"), default_snapshots, draft.result);
  output.series = read_cadence(node.at("series"), default_series_rows, draft.result);
  output.checkpoints = read_checkpoints(node.at("checkpoints"), draft.result.time_step);
  output.fields = read_fields(node.at("snapshots"), draft.result);
  if (output.snapshots.from > draft.result.steps) {
    draft.problems.warn(node["snapshots"]["from"],
                        "comes after the end, so no snapshot is written");
  }
}

}  // namespace saltation
