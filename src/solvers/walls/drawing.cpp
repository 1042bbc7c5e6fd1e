#include "solvers/walls/drawing.hpp"

#include <algorithm>
#include <unordered_map>

#include "kernels/core/random.hpp"
#include "solvers/walls/wall_geometry.hpp"

namespace saltation {
namespace {

/// A plane becomes a rectangle that covers the domain.
Chart chart_of(const Facet& facet, const Domain& domain) {
  // The first half of a face of a box.
  if (facet.kind == Facet::Kind::triangle) {
    return {facet.a, facet.b - facet.a, facet.c - facet.b, {}, Chart::Kind::rectangle};
  }
  const Vec3d u = perpendicular(facet.b);
  const Vec3d v = cross(facet.b, u);
  if (facet.kind == Facet::Kind::revolved) return {facet.a, u, v, facet.c, Chart::Kind::revolved};
  const Vec3d middle = 0.5 * (domain.min + domain.max);
  const Vec3d center = scale_add(dot(facet.a - middle, facet.b), facet.b, middle);
  const auto across = [&](Vec3d axis) {
    return dot(highest(axis, -axis), domain.max - middle) * axis;
  };
  return {center - across(u) - across(v), 2.0 * across(u), 2.0 * across(v), {}, Chart::Kind::plane};
}

Vec3d corner_of(const Chart& chart, Index column, Index row) {
  const double x = static_cast<double>(column) / chart.columns;
  const double y = static_cast<double>(row) / chart.rows;
  if (chart.kind != Chart::Kind::revolved) return chart.origin + x * chart.u + y * chart.v;
  const auto [sine, cosine] = sine_cosine(2 * std::numbers::pi * x);
  const auto [from, to, height] = chart.profile;
  return chart.origin + y * height * cross(chart.u, chart.v) +
         std::lerp(from, to, y) * (cosine * chart.u + sine * chart.v);
}

/// The same for any order of the corners.
Triangle in_order(Triangle triangle) {
  std::ranges::sort(triangle, {}, [](Vec3d corner) {
    return std::array{corner.x, corner.y, corner.z};
  });
  return triangle;
}

struct TriangleHash {
  std::size_t operator()(const Triangle& triangle) const {
    std::uint64_t hash = 0;
    for (const Vec3d corner : triangle) {
      // Adding zero makes the two zeros one.
      for (int axis = 0; axis < 3; ++axis)
        hash = combine(hash, bits_as<std::uint64_t>(corner[axis] + 0.0));
    }
    return hash;
  }
};

}  // namespace

Drawing::Drawing(const Shape& shape, const Domain& domain)
    : Drawing(shape, domain, std::numeric_limits<double>::infinity()) {}

Drawing::Drawing(const Shape& shape, const Domain& domain, double diameter) {
  if (std::holds_alternative<Mesh>(shape)) {
    add_mesh(shape, diameter);
    return;
  }
  for (const Facet& facet : facets_of(shape)) {
    const bool second_half = facet.kind == Facet::Kind::triangle && tilings.size() % 2 == 1;
    if (!second_half) add_chart(chart_of(facet, domain), 2 * diameter);
    tilings.push_back({static_cast<Index>(charts.size() - 1), Tiling::chart});
  }
}

void Drawing::add_chart(Chart chart, double side) {
  const auto parts = [&](double span, double least) {
    return static_cast<Index>(std::clamp(std::round(span / side), least, 128.0));
  };
  if (chart.kind == Chart::Kind::revolved) {
    const auto [from, to, height] = chart.profile;
    chart.columns = parts(2 * std::numbers::pi * std::max(from, to), 64);
    chart.rows = parts(length(Vec3d{to - from, height, 0}), 1);
  } else {
    chart.columns = parts(length(chart.u), 1);
    chart.rows = parts(length(chart.v), 1);
  }
  chart.first = static_cast<Index>(tiles());
  charts.push_back(chart);
  for (Index row = 0; row < chart.rows; ++row) {
    for (Index column = 0; column < chart.columns; ++column) {
      const Vec3d near = corner_of(chart, column, row);
      const Vec3d far = corner_of(chart, column + 1, row + 1);
      triangles.push_back({near, corner_of(chart, column + 1, row), far});
      triangles.push_back({near, far, corner_of(chart, column, row + 1)});
    }
  }
}

void Drawing::add_mesh(const Shape& shape, double diameter) {
  std::unordered_map<Triangle, Index, TriangleHash> drawn;
  for (const auto& [a, b, c, kind, wall] : facets_of(shape)) {
    auto tile = static_cast<Index>(triangles.size());
    if (std::isfinite(diameter)) tile = drawn.try_emplace(in_order({a, b, c}), tile).first->second;
    if (tile == triangles.size()) triangles.push_back({a, b, c});
    const double width =
        length(cross(b - a, c - a)) / std::max({length(b - a), length(c - b), length(a - c)});
    tilings.push_back({tile, width < 1e-3 * diameter ? Tiling::sliver : Tiling::whole});
  }
}

void Drawing::place(WallFrame& frame, std::size_t wall, const Placement& placement) const {
  for (const Triangle& triangle : triangles) {
    for (const Vec3d corner : triangle) frame.points.push_back(placement.moved(corner));
  }
  frame.wall.resize(frame.points.size() / 3, static_cast<std::int32_t>(wall));
}

WallFrame draw_walls(const Case& setup, Step step) {
  WallFrame frame;
  for (std::size_t index = 0; index < setup.walls.size(); ++index) {
    const Wall& wall = setup.walls[index];
    if (step < wall.active_from || step >= wall.active_until) continue;
    Drawing(wall.shape, setup.domain)
        .place(frame, index, {wall, static_cast<double>(step) * setup.time_step});
  }
  return frame;
}

}  // namespace saltation
