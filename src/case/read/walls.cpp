#include <algorithm>
#include <numbers>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "base/vector_of.hpp"
#include "case/derived/shapes.hpp"
#include "case/derived/shells.hpp"
#include "case/formats/mesh_file.hpp"
#include "case/read/maps.hpp"
#include "case/read/motions.hpp"
#include "kernels/core/elementary.hpp"

namespace saltation {
namespace {

Cone read_cone(const Node& node, const Node& radii, Problems& problems) {
  check_ends_differ(node, problems);
  if (radii.item(0) == 0 && radii.item(1) == 0)
    problems.error(radii, "both are 0; make one larger");
  const std::string& caps = node["caps"].text;
  return {node["from"].vector(),
          node["to"].vector(),
          {radii.item(0), radii.item(1)},
          {caps == "from" || caps == "both", caps == "to" || caps == "both"}};
}

Disc read_disc(const Node& node, Problems& problems) {
  const Disc disc{node["center"].vector(), read_direction(node["normal"], problems),
                  node["radius"].number, node["hole"].number};
  if (disc.hole >= disc.radius) {
    problems.error(node["hole"],
                   "{:g} m leaves nothing of the disc; write the hole's radius, below {:g} m",
                   disc.hole, disc.radius);
  }
  return disc;
}

/// STL and OBJ have no units, and most CAD programs write millimetres.
void check_span(const Node& node, const Mesh& mesh, Draft& draft) {
  if (!draft.domain) return;
  const double span = longest_side(bounds(mesh));
  const double ratio = span / longest_side(*draft.domain);
  if (ratio < 20 && ratio > 1e-3) return;
  const auto* cure = ratio < 1     ? "add its \"unit\""
                     : ratio < 1e5 ? "add \"unit: mm\""
                                   : "add \"unit: um\"";
  draft.problems.error(
      *node.parent,
      "{} spans {:.3g} m but the domain spans {:.3g} m; {} (or \"unit: m\" if that size is meant)",
      excerpt(std::filesystem::path(node["file"].text).filename().string()), span,
      longest_side(*draft.domain), cure);
}

/// Rodrigues' formula.
Vec3d turned(Vec3d point, Vec3d origin, Vec3d axis, SineCosine angle) {
  const Vec3d arm = point - origin;
  const Vec3d along = dot(axis, arm) * axis;
  return origin + (along + angle.cosine * (arm - along) + angle.sine * cross(axis, arm));
}

Mesh read_mesh(Node& node, Draft& draft) {
  const double scale = *parse_number("1", read_length_unit(node["unit"], draft.problems));
  const Node& turn = node["rotate"];
  const Vec3d axis = read_direction(turn["axis"], draft.problems);
  if (!node["file"].valid) return {};
  const auto triangles = std::make_shared<std::vector<Triangle>>();
  try {
    *triangles = read_mesh_file(node["file"].text);
  } catch (const Error& error) {
    draft.problems.error(node["file"], "{}", error.what());
    return {};
  }
  if (!node["unit"].given()) {
    check_span(node, {triangles}, draft);
    node.at("unit").set_text("m");
  }
  const Vec3d origin = turn["origin"].vector();
  const Vec3d shift = node["translate"].vector();
  const SineCosine angle = sine_cosine(turn.valid ? turn["angle"].number : 0);
  for (Triangle& triangle : *triangles) {
    for (Vec3d& vertex : triangle) {
      vertex = (turn.valid ? turned(scale * vertex, origin, axis, angle) : scale * vertex) + shift;
    }
  }
  return {triangles};
}

Shape read_shape(Node& wall, Draft& draft) {
  Problems& problems = draft.problems;
  if (const Node& node = wall["plane"]; node.given()) {
    return Plane{node["point"].vector(), read_direction(node["normal"], problems)};
  }
  if (const Node& node = wall["cylinder"]; node.given())
    return read_cone(node, node["radius"], problems);
  if (const Node& node = wall["cone"]; node.given())
    return read_cone(node, node["radii"], problems);
  if (wall["disc"].given()) return read_disc(wall["disc"], problems);
  if (wall["mesh"].given()) return read_mesh(wall.at("mesh"), draft);
  return read_box(wall["box"], problems).value_or(Box{});
}

using PointMap = std::function<Vec3d(Vec3d)>;

void add_triangles(std::vector<Triangle>& all, const Shape& shape, const PointMap& place) {
  for (const auto& [a, b, c] : triangles_of(shape)) all.push_back({place(a), place(b), place(c)});
}

/// A box that is turned becomes a mesh.
Shape turned_shape(const Shape& shape, const Node& turn, Problems& problems) {
  const Vec3d axis = read_direction(turn["axis"], problems);
  const SineCosine angle = sine_cosine(turn["angle"].number);
  const auto place = [&](Vec3d point) {
    return turned(point, turn["origin"].vector(), axis, angle);
  };
  const auto aim = [&](Vec3d normal) { return turned(normal, {}, axis, angle); };
  if (const auto* plane = std::get_if<Plane>(&shape))
    return Plane{place(plane->point), aim(plane->normal)};
  if (const auto* cone = std::get_if<Cone>(&shape))
    return Cone{place(cone->from), place(cone->to), cone->radii, cone->caps};
  if (const auto* disc = std::get_if<Disc>(&shape))
    return Disc{place(disc->center), aim(disc->normal), disc->radius, disc->hole};
  const auto triangles = std::make_shared<std::vector<Triangle>>();
  add_triangles(*triangles, shape, place);
  return Mesh{triangles};
}

/// All in one mesh.
Shape copied_shape(const Shape& shape, const Node& copies, Problems& problems) {
  const Vec3d axis = read_direction(copies["axis"], problems);
  const double count = copies["count"].number;
  if (std::holds_alternative<Plane>(shape)) {
    problems.error(copies, "a plane has no bounds, and cannot be copied; write a box or a disc");
    return shape;
  }
  if (count * static_cast<double>(triangles_of(shape).size()) > max_triangles) {
    problems.error(copies["count"], "gives {}", too_many_triangles);
    return shape;
  }
  const auto triangles = std::make_shared<std::vector<Triangle>>();
  for (int copy = 0; copy < count; ++copy) {
    const SineCosine angle = sine_cosine(2 * std::numbers::pi * copy / count);
    add_triangles(*triangles, shape, [&](Vec3d point) {
      return turned(point, copies["origin"].vector(), axis, angle);
    });
  }
  return Mesh{triangles};
}

Shape read_placed_shape(Node& wall, Draft& draft) {
  Shape shape = read_shape(wall, draft);
  if (draft.problems.any()) return shape;
  if (wall["rotate"].given()) shape = turned_shape(shape, wall["rotate"], draft.problems);
  return wall["copies"].given() ? copied_shape(shape, wall["copies"], draft.problems) : shape;
}

}  // namespace

void read_walls(Draft& draft) {
  check_names_differ(draft.root["walls"], draft.problems);
  for (Node& node : draft.root.at("walls").children) {
    const Node& active = node["active"];
    check_time_span(active, draft.problems);
    // Until the time step is known, all that is told is whether the wall is there at the start.
    const bool at_start = !active.given() || (active.valid && active["from"].number == 0 &&
                                              active["until"].number != 0);
    Wall wall{
        .name = node["name"].text,
        .material = look_up(node["material"], draft.root["materials"], "material", draft.problems),
        .shape = read_placed_shape(node, draft),
        .motions = read_motions(node.find("motion"), draft),
        .active_from = at_start ? 0 : never,
        .active_until = never};
    wall.acts_on_grains = node["acts_on"].text != "fluid";
    wall.acts_on_grid = node["acts_on"].text != "grains";
    wall.roughness = node["roughness"].number_or(0);
    if (node["torque_about"].given()) wall.torque_about = node["torque_about"].vector();

    read_maps(node, wall, draft);
    draft.result.walls.push_back(std::move(wall));
  }
}

}  // namespace saltation
