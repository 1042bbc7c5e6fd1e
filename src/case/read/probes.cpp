#include <map>

#include "base/text.hpp"
#include "case/derived/borders.hpp"
#include "case/read/sections.hpp"

namespace saltation {
namespace {

Vec3d read_place(const Node& node, Draft& draft) {
  const Vec3d point = node.vector();
  if (!draft.domain || !node.valid) return point;
  const auto [low, high] = *draft.domain;
  for (int axis = 0; axis < 3; ++axis) {
    const double slack = 1e-9 * (high[axis] - low[axis]);
    if (point[axis] >= low[axis] - slack && point[axis] <= high[axis] + slack) continue;
    draft.problems.error(
        node, "{} is outside the domain, whose {} runs from {:g} to {:g} m; move it inside",
        point_text(point), "xyz"[axis], low[axis], high[axis]);
    break;
  }
  return lowest(highest(point, low), high);
}

LineProbe read_line(const Node& node, Draft& draft) {
  const Node& name = node["name"];
  check_file_name(name, draft.problems);
  const Node& line = node["line"];
  if (length(line["to"].vector() - line["from"].vector()) == 0)
    draft.problems.error(line["to"],
                         "is the same point as \"from\"; write the two ends of the line");
  return {name.text, read_place(line["from"], draft), read_place(line["to"], draft),
          line["samples"].valid ? static_cast<int>(line["samples"].number) : 2};
}

}  // namespace

void check_file_name(const Node& name, Problems& problems) {
  if (name.valid &&
      (name.text.starts_with('.') || name.text.find_first_of("/\\:*?\"<>|") != std::string::npos)) {
    problems.error(name,
                   "{} cannot name a file under probes/; write a name without a dot at its "
                   "start or any of / \\ : * ? \" < > |",
                   in_quotes(name.text));
  }
}

void read_probes(Draft& draft) {
  const Node& list = draft.root["probes"];
  auto& grid = draft.result.grid;
  check_names_differ(list, draft.problems);
  for (const Node& node : list.children) {
    if (!grid) {
      read_grain_probe(node, draft);
      for (const auto* kind : {"point", "line"}) {
        if (node[kind].valid)
          draft.problems.error(node[kind],
                               "samples a fluid or heat, and this case has no \"grid\"; for "
                               "grains, write \"particles\"");
      }
    } else if (node["point"].given()) {
      grid->points.push_back({node["name"].text, read_place(node["point"], draft)});
    } else if (node["line"].given()) {
      grid->lines.push_back(read_line(node, draft));
    } else if (!draft.result.groups.empty()) {
      read_grain_probe(node, draft);
    } else {
      for (const auto* kind :
           {"particles", "bulk", "flow", "repose", "mixing", "collisions", "residence", "spray"}) {
        if (node[kind].valid)
          draft.problems.error(node[kind],
                               "a case on a grid has no grains; write \"point\" or \"line\"");
      }
    }
  }
}

void check_column_names(Draft& draft) {
  std::map<std::string_view, std::string_view> owners;
  if (draft.result.grid) {
    owners = {{"fluid", "the fluid"}, {"heat", "the heat"}};
    for (const std::string_view face : face_names) owners[face] = "a face";
  }
  const auto claim = [&](const Node& list, std::string_view owner) {
    for (const Node& item : list.children) {
      const Node& name = item["name"];
      if (!name.valid) continue;
      const std::string_view first = owners.try_emplace(name.text, owner).first->second;
      if (first == owner) continue;
      draft.problems.error(
          name, "{} is also named {}, and both name columns of series.csv; choose another name",
          first, in_quotes(name.text));
    }
  };
  claim(draft.root["walls"], "a wall");
  claim(draft.root["sinks"], "a sink");
  claim(draft.root["bonds"], "a bond");
  claim(draft.root["probes"], "a probe");
  claim(draft.root["fluid"]["patches"], "a patch");
}

}  // namespace saltation
