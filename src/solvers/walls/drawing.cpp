#include "solvers/walls/drawing.hpp"

#include <algorithm>

#include "solvers/walls/wall_geometry.hpp"

namespace saltation {

Chart chart_of(const Facet& facet, const Domain& domain) {
  if (facet.kind == Facet::Kind::triangle) {
    return {facet.a, facet.b - facet.a, facet.c - facet.b, {}, Chart::Kind::rectangle, 1, 1};
  }
  const Vec3d u = perpendicular(facet.b);
  const Vec3d v = cross(facet.b, u);
  if (facet.kind == Facet::Kind::revolved)
    return {facet.a, u, v, facet.c, Chart::Kind::revolved, 64, 1};
  const Vec3d middle = 0.5 * (domain.min + domain.max);
  const Vec3d center = scale_add(dot(facet.a - middle, facet.b), facet.b, middle);
  const auto across = [&](Vec3d axis) {
    return dot(highest(axis, -axis), domain.max - middle) * axis;
  };
  const Vec3d corner = center - across(u) - across(v);
  return {corner, 2.0 * across(u), 2.0 * across(v), {}, Chart::Kind::plane, 1, 1};
}

bool is_second_half(const Facet& facet, std::size_t place) {
  return facet.kind == Facet::Kind::triangle && place % 2 == 1;
}

Vec3d point_on(const Chart& chart, double x, double y) {
  if (chart.kind != Chart::Kind::revolved) return chart.origin + x * chart.u + y * chart.v;
  const auto [sine, cosine] = sine_cosine(2 * std::numbers::pi * x);
  const auto [from, to, height] = chart.profile;
  return chart.origin + y * height * cross(chart.u, chart.v) +
         std::lerp(from, to, y) * (cosine * chart.u + sine * chart.v);
}

void draw(WallFrame& frame, std::size_t wall, const Placement& placement,
          const Triangle& triangle) {
  for (const Vec3d corner : triangle) frame.points.push_back(placement.moved(corner));
  frame.wall.push_back(static_cast<std::int32_t>(wall));
}

void draw(WallFrame& frame, std::size_t wall, const Placement& placement, const Case& setup) {
  for (const Facet& facet : facets_of(setup.walls[wall].shape)) {
    if (facet.kind == Facet::Kind::triangle) {
      draw(frame, wall, placement, {facet.a, facet.b, facet.c});
      continue;
    }
    const Chart chart = chart_of(facet, setup.domain);
    for (Index column = 0; column < chart.columns; ++column) {
      const double from = static_cast<double>(column) / chart.columns;
      const double to = static_cast<double>(column + 1) / chart.columns;
      const Vec3d near = point_on(chart, from, 0);
      const Vec3d far = point_on(chart, to, 1);
      draw(frame, wall, placement, {near, point_on(chart, to, 0), far});
      draw(frame, wall, placement, {near, far, point_on(chart, from, 1)});
    }
  }
}

}  // namespace saltation
