#pragma once

#include "kernels/core/exact_sums.hpp"
#include "kernels/particles/probes/mount.hpp"
#include "kernels/particles/probes/selection.hpp"

namespace saltation::dem {

/// The share of a grain inside a volume. It is exact at a flat face, and on average at an edge. A
/// curved face is taken as flat, and moved in by as much as makes up for that on average.
SALTATION_HD double share_inside(const Volume& volume, Vec3d centre, Position own) {
  const auto behind = [own](double distance) { return Sphere::share_behind(own, distance); };
  const auto in_slab = [&](double x, double half) { return behind(half - x) - behind(-half - x); };
  const Vec3d offset = centre - volume.center;
  const Vec3d half = volume.half;
  if (volume.kind == Volume::Kind::box)
    return in_slab(offset.x, half.x) * in_slab(offset.y, half.y) * in_slab(offset.z, half.z);
  const double bound = Sphere::bound(own);
  const double sag = bound * bound / (10 * half.x);
  if (volume.kind == Volume::Kind::ball) return behind(half.x - 2 * sag - length(offset));
  const double along = dot(offset, volume.axis);
  return in_slab(along, half.z) *
         behind(half.x - sag - length(scale_add(-along, volume.axis, offset)));
}

/// Sums the parts of the grains, and of their periodic images, that lie in a volume.
struct WeighBulk {
  static constexpr auto name = "output.weigh_bulk";
  enum Sum { mass, solid, sums };  ///< The solid is counted in largest grains.

  Selection selection;
  Volume volume;
  ExactSums exact_sums;
  Mount mount;

  SALTATION_HD void operator()(Index i, Step step) const {
    const Body body = selection.observed(i, step);
    if (!body.spin.tag.live() || !selection.takes(i)) return;
    double share = 0;
    const Space& space = selection.space;
    const Vec3l centre = mount.centred(space, selection.absolute_position(i, body));
    space.each_image(centre, Sphere::bound(body.position), [&](Vec3<std::int8_t> shift) {
      share += share_inside(volume, mount.as_written(space.image(centre, shift)), body.position);
    });
    const double size = 2.0 * body.position.radius / largest_diameter;
    exact_sums.add(mass, i, share * selection.mass(body));
    exact_sums.add(solid, i, share * size * size * size);
  }
};

}  // namespace saltation::dem
