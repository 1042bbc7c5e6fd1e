#include "case/read/sections.hpp"

#include <set>

#include "base/text.hpp"
#include "case/derived/shapes.hpp"
#include "case/derived/shells.hpp"

namespace saltation {
namespace {

/// The region that a wall holds at all times, if there is one.
std::optional<Region> region_held_by(const Wall& wall) {
  if (const auto* box = std::get_if<Box>(&wall.shape)) {
    if (wall.moves() || wall.start.axes != WallPose{}.axes) return std::nullopt;
    return moved_bounds(*box, wall.start);
  }
  const auto* cone = std::get_if<Cone>(&wall.shape);
  if (cone == nullptr || cone->radii[0] != cone->radii[1]) return std::nullopt;
  const Cylinder cylinder{wall.start.moved(cone->from), wall.start.moved(cone->to), cone->radii[0]};
  const Vec3d axis = normalized(cylinder.to - cylinder.from);
  for (const WallMotion& motion : wall.motions) {
    if (motion.shifts()) return std::nullopt;
    if (!motion.rotate) continue;
    const Vec3d arm = wall.start.moved(motion.rotate->origin) - cylinder.from;
    if (!is_parallel(motion.rotate->axis, axis) ||
        length(cross(arm, axis)) > 1e-6 * cylinder.radius)
      return std::nullopt;
  }
  return cylinder;
}

std::optional<Region> read_inside(const Node& name, Draft& draft) {
  const std::optional<int> wall = read_holder(name, draft);
  if (!wall) return std::nullopt;
  const std::optional<Region> region = region_held_by(draft.result.walls[*wall]);
  if (!region) {
    draft.problems.error(
        name,
        "only a fill, a stream or a \"particles\" probe can be inside a cone, a "
        "mesh or a wall that changes its place, as {} is; write a box, cylinder or sphere",
        in_quotes(name.text));
  }
  return region;
}

}  // namespace

int look_up(const Node& name, const Node& section, std::string_view what, Problems& problems) {
  if (!name.valid) return unknown_index;
  Words names;
  bool all_named = section.valid || !section.children.empty();
  for (const Node& entry : section.children) {
    if (entry.key == name.text) return static_cast<int>(names.size());
    names.push_back(entry.key);
    all_named = all_named && (section.kind == Node::Kind::map || entry["name"].valid);
  }
  if (all_named && !problems.full()) {
    problems.error(
        name, "there is no {} {}; {}", what, in_quotes(name.text),
        names.empty() ? "define it under " + in_quotes(section.key) : suggestion(name.text, names));
  }
  return unknown_index;
}

void check_names_differ(const Node& list, Problems& problems) {
  std::set<std::string_view> names;
  for (const Node& item : list.children) {
    const Node& name = item["name"];
    if (name.valid && !names.insert(name.text).second) {
      problems.error(name, "the name {} is taken by an earlier item; choose another",
                     in_quotes(name.text));
    }
  }
}

void check_time_span(const Node& span, Problems& problems) {
  if (span["until"].number < span["from"].number) {
    problems.error(span["until"], "{:g} s comes before \"from\", {:g} s; write a later time",
                   span["until"].number, span["from"].number);
  }
}

std::string point_text(Vec3d point) {
  return fmt::format("[{:g}, {:g}, {:g}]", point.x, point.y, point.z);
}

Vec3d read_direction(const Node& node, Problems& problems) {
  if (length(node.vector()) < 1e-100) {
    problems.error(node, "has no direction; write a vector that is not zero, such as [0, 0, 1]");
    return Node{}.vector();
  }
  return normalized(node.vector());
}

Unit read_length_unit(const Node& node, Problems& problems) {
  if (!node.valid) return {};
  const auto unit = parse_unit(node.text);
  if (unit && unit->dimension == dimension::length && parse_number("1", *unit)) return *unit;
  problems.error(node, "{} is not a unit of length; write m, cm, mm, um or in",
                 in_quotes(node.text));
  return {};
}

std::optional<Box> read_box(const Node& node, Problems& problems) {
  if (!node["min"].valid || !node["max"].valid) return std::nullopt;
  const Box box{node["min"].vector(), node["max"].vector()};
  for (int axis = 0; axis < 3; ++axis) {
    if (box.max[axis] > box.min[axis]) continue;
    problems.error(
        node["max"],
        "{:g} m is not above \"min\", {:g} m, along {}; make \"max\" the greater on every axis",
        box.max[axis], box.min[axis], "xyz"[axis]);
    return std::nullopt;
  }
  return box;
}

bool check_inside_domain(const Node& node, const Region& region, Draft& draft) {
  const Box box = bounds(region);
  for (int axis = 0; axis < 3 && draft.domain; ++axis) {
    const auto [low, high] = *draft.domain;
    const double slack = 1e-9 * (high[axis] - low[axis]);
    if (box.min[axis] >= low[axis] - slack && box.max[axis] <= high[axis] + slack) continue;
    draft.problems.error(node,
                         "its {} runs from {:g} to {:g} m but the domain's from {:g} to {:g} m; "
                         "keep it inside the domain",
                         "xyz"[axis], box.min[axis], box.max[axis], low[axis], high[axis]);
    return false;
  }
  return true;
}

bool check_ends_differ(const Node& node, Problems& problems) {
  const double distance = length(node["to"].vector() - node["from"].vector());
  if (distance == 0)
    problems.error(node["to"], "is the same point as \"from\"; write the two ends of the axis");
  return distance > 0;
}

std::optional<int> read_holder(const Node& name, Draft& draft) {
  const int index = look_up(name, draft.root["walls"], "wall", draft.problems);
  if (index == unknown_index) return std::nullopt;
  Wall& wall = draft.result.walls[index];
  if (is_flat(wall.shape)) {
    draft.problems.error(name, "{} is flat, and holds nothing; name a box, cylinder, cone or mesh",
                         in_quotes(name.text));
    return std::nullopt;
  }
  if (!wall.shells && !draft.problems.any())
    wall.shells = std::make_shared<const Shells>(wall.shape);
  return index;
}

std::optional<Region> read_region(const Node& node, Draft& draft) {
  Problems& problems = draft.problems;
  if (!node.valid) return std::nullopt;
  if (node["inside"].given()) return read_inside(node["inside"], draft);
  if (node["box"].given()) return read_box(node["box"], problems);
  if (const Node& sphere = node["sphere"]; sphere.given()) {
    return Sphere{sphere["center"].vector(), sphere["radius"].number};
  }
  const Node& cylinder = node["cylinder"];
  if (!check_ends_differ(cylinder, problems)) return std::nullopt;
  return Cylinder{cylinder["from"].vector(), cylinder["to"].vector(), cylinder["radius"].number};
}

}  // namespace saltation
