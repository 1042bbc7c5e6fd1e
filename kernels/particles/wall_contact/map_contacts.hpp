#pragma once

#include "kernels/particles/wall_contact/near_walls.hpp"
#include "kernels/particles/wall_contact/wear.hpp"
#include "kernels/walls/walls.hpp"

namespace saltation::dem {

/// Enters the wall contacts of one grain in the maps of pressure, shear and wear.
struct MapContacts {
  const Walls& walls;
  const NearWalls& near;
  const Space& space;
  Index row;
  Step step;
  const FacetTouch* touches;
  Index count;
  Vec3l center;
  float radius, mass;

  SALTATION_HD void operator()(const WallContactRecord& contact_record) const {
    const FacetTouch at = touches[contact_record.touch];
    enter(
        contact_record, at,
        [&] { return at.point(space, walls.seen_by(at.wall, step, space, center), radius); },
        [&] { return near.predecessor(row, step, at.normal) == no_index; });
  }

  template <class Point, class IsNew>
  SALTATION_HD void enter(const WallContactRecord& contact_record, const FacetTouch& at,
                          Point point, IsNew is_new) const {
    MapLayout layout = near.elements.layouts[at.facet];
    if (layout.kind == MapLayout::none) return;
    if (layout.kind == MapLayout::sliver) layout = near.elements.layouts[broad_neighbour(at)];
    const Pose& pose = walls.pose(at.wall, step);
    Index element = layout.index;
    if (layout.kind == MapLayout::chart) {
      const Chart chart = near.elements.charts[layout.index];
      element = chart.element_at(pose.to_local(point()));
    }

    float sliding = 0;
    float cutting = 0;
    if ((layout.wear & MapLayout::by_sliding) != 0)
      sliding = sliding_work(contact_record.sliding_load, contact_record.slip, at.normal);
    if ((layout.wear & MapLayout::by_cutting) != 0 && is_new())
      cutting = at.weight * cutting_work(mass, contact_record.approach, at.normal);
    const float load = dot(contact_record.force, at.normal);
    const Vec3d drag = scale_add(load, at.normal, -contact_record.force).as<double>();
    const Vec3f shear =
        Vec3d{dot(drag, pose.x_axis), dot(drag, pose.y_axis), dot(drag, pose.z_axis)}.as<float>();
    near.elements.add(element, {load, shear.x, shear.y, shear.z, sliding}, cutting);
  }

 private:
  /// The deepest facet that the grain touches beside a sliver; else the sliver.
  [[nodiscard]] SALTATION_HD Index broad_neighbour(const FacetTouch& sliver) const {
    Index facet = sliver.facet;
    float deepest = 0;
    for (Index k = 0; k < count; ++k) {
      const FacetTouch& other = touches[k];
      if (other.wall != sliver.wall || other.overlap <= deepest ||
          dot(other.normal, sliver.normal) < NearWalls::likeness ||
          near.elements.layouts[other.facet].kind == MapLayout::sliver) {
        continue;
      }
      facet = other.facet;
      deepest = other.overlap;
    }
    return facet;
  }
};

}  // namespace saltation::dem
