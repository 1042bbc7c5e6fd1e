#include "case/grain_shapes/mesh_body.hpp"

#include <map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "case/derived/even_points.hpp"
#include "case/derived/shapes.hpp"

namespace saltation {

MeshBody::MeshBody(const Mesh& mesh) : shells_(mesh) {
  if (shells_.open_edges > 0) {
    refuse_input(
        "is open, with {} that only one triangle has; close its holes, or write \"hull\" if it is "
        "convex",
        counted(shells_.open_edges, "edge"));
  }
  for (Index shell = 0; shell < shells_.roots.size(); ++shell) add_shell(shell);
  if (!surface.triangles.empty()) mass = mass_properties(surface);
  if (!(mass.volume > 0)) refuse_input("is flat: it encloses no volume; give it a thickness");
  frame = principal_axes(mass.inertia);
  box = bounds_along(frame, surface.points);
  if (shells_.roots.size() == 1) return;

  // Parts may pass through one another, and the sum over triangles counts that twice.
  constexpr int count = 1 << 18;
  VolumeIntegrals sums;
  for (const Vec3d point : samples(count)) sums.add_point(point - mass.center, volume(box) / count);
  if (sums.volume == 0) refuse_input("is almost empty between its parts; keep one of them");
  const Vec3d origin = mass.center;
  mass = sums.properties();
  mass.center += origin;
}

/// Files often have triangles that wind the wrong way, so rays tell the outside.
void MeshBody::add_shell(Index shell) {
  const Index root = shells_.roots[shell];
  const double clearance = 1e-7 * longest_side(shells_.surfaces.bounds(root));
  std::map<std::array<double, 3>, int> numbers;
  const auto number_of = [&](Vec3d point) {
    const auto [entry, fresh] =
        numbers.try_emplace({point.x, point.y, point.z}, static_cast<int>(surface.points.size()));
    if (fresh) surface.points.push_back(point);
    return entry->second;
  };
  for (auto [a, b, c] : shells_.triangles(shell)) {
    const Vec3d normal = cross(b - a, c - a);
    if (length(normal) == 0) continue;
    const Vec3d before = (a + b + c) / 3.0 + clearance * normalized(normal);
    if (shells_.surfaces.view().encloses(root, before) != shells_.is_cavity(shell)) std::swap(b, c);
    surface.triangles.push_back({number_of(a), number_of(b), number_of(c)});
  }
}

std::vector<Vec3d> MeshBody::samples(int count) const {
  std::vector<Vec3d> inside;
  for (int k = 0; k < count; ++k) {
    const Vec3d point = frame.to_world(box.min + stretched(spread_evenly(k), box.max - box.min));
    if (holds(point)) inside.push_back(point);
  }
  return inside;
}

Box bounds_along(const PrincipalAxes& frame, const std::vector<Vec3d>& points) {
  Box box{frame.to_local(points.front()), frame.to_local(points.front())};
  for (const Vec3d point : points)
    box = {lowest(box.min, frame.to_local(point)), highest(box.max, frame.to_local(point))};
  return box;
}

void check_aspect_ratio(const Box& box) {
  const double ratio = longest_side(box) / width(box);
  if (ratio <= max_aspect_ratio * (1 + 1e-9)) return;
  refuse_input(
      "is too flat or too slender: it is {:.4g} times as long as it is thick, past the limit of "
      "{:g}; thicken it, or check its units",
      ratio, max_aspect_ratio);
}

}  // namespace saltation
