#include "case/grain_shapes/make_shape.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/vector_of.hpp"
#include "case/derived/constants.hpp"
#include "case/grain_shapes/clump_fit.hpp"
#include "case/grain_shapes/convex_hull.hpp"

namespace saltation {
namespace {

GrainShape shape_of(ShapeForm form, const MassProperties& mass, double bound) {
  return {.form = std::move(form),
          .diameter = power(6 / pi * mass.volume, 1.0 / 3),
          .inertia = mass.inertia,
          .bound = bound};
}

/// With `center` at the origin, and then scaled.
Polyhedron centred(Polyhedron body, Vec3d center, double scale = 1) {
  for (Vec3d& point : body.points) point = scale * (point - center);
  return body;
}

/// The same for a clump with these properties.
GrainShape centred_clump(Clump clump, MassProperties mass, double scale = 1) {
  const PrincipalAxes frame = principal_axes(mass.inertia);
  std::vector<Vec3d> extremes;
  double bound = 0;
  for (auto& [center, radius] : clump.members) {
    center = scale * (center - mass.center);
    radius *= scale;
    bound = std::max(bound, length(center) + radius);
    for (const double side : {-radius, radius})
      extremes.push_back(center + frame.to_world({side, side, side}));
  }
  check_aspect_ratio(bounds_along(frame, extremes));
  mass = {scale * scale * scale * mass.volume, {}, scale * scale * mass.inertia};
  return shape_of(std::move(clump), mass, bound);
}

/// `hull` has its centre at the origin.
GrainShape shape_of_hull(const Polyhedron& hull) {
  const double area = sum_over(hull.triangles, [&](std::array<int, 3> corners) {
    const Vec3d first = hull.points[corners[0]];
    return length(cross(hull.points[corners[1]] - first, hull.points[corners[2]] - first)) / 2;
  });
  return shape_of(Hull{hull.points, area}, mass_properties(hull),
                  std::ranges::max(vector_of(hull.points, length<double>)));
}

/// How far the curve |x/a|^n + |y/b|^n = 1 reaches from its centre, by Hölder's inequality.
double reach_of_superellipse(double a, double b, double n) {
  const double longer = std::max(a, b);
  if (n == 2) return longer;
  const double dual = 2 * n / (n - 2);
  const double ratio = exponential(std::max(-100.0, dual * logarithm(std::min(a, b) / longer)));
  return longer * power(1 + ratio, 1 / dual);
}

}  // namespace

GrainShape make_shape(const Clump& clump) {
  if (clump.members.size() > max_clump_spheres) {
    refuse_input("{} spheres are past the limit of {}; write fewer, or fit a clump to a \"mesh\"",
                 clump.members.size(), max_clump_spheres);
  }
  const auto is_within = [](const Clump::Member& inner, const Clump::Member& outer) {
    return length(inner.center - outer.center) <= outer.radius - inner.radius;
  };
  Clump kept;
  for (const Clump::Member& member : clump.members) {
    if (std::ranges::any_of(kept.members, std::bind_front(is_within, member))) continue;
    std::erase_if(kept.members, [&](const auto& earlier) { return is_within(earlier, member); });
    kept.members.push_back(member);
  }
  return centred_clump(kept, mass_properties(kept));
}

GrainShape make_shape(const Cuboid& box) {
  check_aspect_ratio({{}, box.size});
  return shape_of(box, mass_properties(box), length(box.size) / 2);
}

GrainShape make_shape(const Superquadric& body) {
  check_aspect_ratio({{}, body.size});
  const auto [a, b, c] = 0.5 * body.size;
  const double across = reach_of_superellipse(a, b, body.blockiness[1]);
  return shape_of(body, mass_properties(body),
                  reach_of_superellipse(across, c, body.blockiness[0]));
}

GrainShape make_shape(const Tablet& tablet) {
  const double height = tablet.band + 2 * tablet.cap;
  check_aspect_ratio({{}, {tablet.diameter, tablet.diameter, height}});
  return shape_of(tablet, mass_properties(tablet),
                  std::max(height, length(Vec3d{tablet.diameter, 0, tablet.band})) / 2);
}

GrainShape make_hull(std::vector<Vec3d> points) {
  Polyhedron hull = convex_hull(std::move(points));
  const MassProperties mass = mass_properties(hull);
  hull = centred(hull, mass.center);
  check_aspect_ratio(bounds_along(principal_axes(mass.inertia), hull.points));
  if (hull.points.size() <= max_hull_points) return shape_of_hull(hull);

  Polyhedron simple = simplified_hull(hull, max_hull_points);
  const MassProperties less = mass_properties(simple);
  simple = centred(simple, less.center, power(mass.volume / less.volume, 1.0 / 3));
  const double error = std::max(0.0, 2 * (1 - shared_volume(hull, simple) / mass.volume));
  GrainShape shape = shape_of_hull(simple);
  shape.fit = std::make_shared<const ShapeFit>(ShapeFit{std::move(hull), mass.inertia, error});
  return shape;
}

GrainShape make_fitted_clump(const Mesh& mesh, std::size_t spheres) {
  const MeshBody body(mesh);
  check_aspect_ratio(body.box);
  const Clump clump = fit_clump(body, spheres);
  const MassProperties mass = mass_properties(clump);
  GrainShape shape = centred_clump(clump, mass, power(body.mass.volume / mass.volume, 1.0 / 3));

  const std::vector<Vec3d> samples = body.samples(1 << 16);
  const double missed = sum_over(samples, [&](Vec3d point) {
    return covers(std::get<Clump>(shape.form), point - mass.center) ? 0.0 : 1.0;
  });
  // With equal volumes, as much sticks out as is missed.
  const double error = 2 * missed / std::max(1.0, static_cast<double>(samples.size()));
  shape.fit = std::make_shared<const ShapeFit>(
      ShapeFit{centred(body.surface, mass.center), body.mass.inertia, error});
  return shape;
}

}  // namespace saltation
