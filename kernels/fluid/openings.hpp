#pragma once

// Inlets and outlets.

#include "kernels/core/exact_sums.hpp"
#include "kernels/fluid/node_visit.hpp"
#include "kernels/fluid/wall_film.hpp"

namespace saltation::lbm {

/// A number for each owned cell on each side of the block.
struct FaceField {
  float* values;
  Raster owned;

  [[nodiscard]] SALTATION_HD Index area(int axis) const {
    return owned.size()[(axis + 1) % 3] * owned.size()[(axis + 2) % 3];
  }
  [[nodiscard]] SALTATION_HD Index first(int face) const {
    Index before = 0;
    for (int earlier = 0; earlier < face; ++earlier) before += area(earlier / 2);
    return before;
  }
  [[nodiscard]] SALTATION_HD Index index(int face, Cell cell) const {
    const Cell local = cell - owned.box().min;
    const int a = (face / 2 + 1) % 3;
    return first(face) + local[(a + 1) % 3] * owned.size()[a] + local[a];
  }
};

/// The sums for one patch, over a step.
struct PatchSums {
  enum Sum { inflow, density, cells, heat, sums };
};

/// Where a wall holds the fluid, the straight link brings what the slanting one would, or the
/// fluid would be blown off the wall. A turbulent one slips on it, and needs both links. The flow
/// between the cell and the wall is then the film's, and is returned.
SALTATION_HD float let_in(const NodeVisit& visit, int link, const FacePatch& patch) {
  const CutLink cut = visit.cut(link);
  const float share = -patch.ramped(visit.step);
  const float slipping = visit.turbulent * (1 - visit.grains.packed);
  const float diverted = cut.cornered ? (1 - slipping) * share * cut.value : 0;
  float filmed = 0;
  if (link < axis_links && visit.has_film) {
    const auto own = static_cast<float>(patch.profile(centre_of(visit.cell)));
    filmed = slipping * share * std::fma(-own, carried_along(link, patch.velocity), cut.value);
  }
  visit.bring(link, visit.departed(link) + (patch.inflow(cut, visit.step) - diverted - filmed));
  if (cut.cornered) visit.bring(facing(patch.face), visit.arrived(facing(patch.face)) + diverted);
  return filmed;
}

/// A turbulent flow leaves with the sideways velocity of the links from upstream, so the outlet
/// does not shear it. That would make a laminar profile flare. At a wall the velocity would feed on
/// itself, and is made to follow the wall at the mean speed.
SALTATION_HD Vec3f sideways_at_outlet(const NodeVisit& visit, Vec3f out, float mean) {
  if (visit.turbulent == 0 || mean <= 0) return {};
  Vec3f sideways{};
  for (int link = axis_links; link < link_count; ++link) {
    const Vec3f side = direction(link).as<float>() + out;
    if (dot(side, out) == 0)
      sideways = scale_add(3 * (visit.departed(link) - visit.arrived(link)), side, sideways);
  }
  const Vec3f away = across_normal(visit.normal, out);
  const float through = dot(scale_add(mean, out, sideways), visit.normal);
  if (dot(away, away) > 0.25F) sideways = scale_add(-through / dot(away, away), away, sideways);
  return visit.turbulent * sideways;
}

/// Sets the cell's density as Zou and He (1997) do, but to the outlet's plus that of a sound wave
/// on its way out. The wave is the departure from a running mean of the velocity, so a steady
/// flow leaves at the outlet's pressure (Poinsot and Lele 1992).
SALTATION_HD void let_out(const NodeVisit& visit, LinkSet links, const Scene& scene,
                          const FaceField& outflows) {
  int straight = 0;
  while (!has(links, straight)) ++straight;
  const FacePatch& patch = scene.patches[visit.cut(straight).owner];
  const Vec3f normal = direction(straight).as<float>();
  float& mean = outflows.values[outflows.index(patch.face, visit.cell)];

  float known = visit.arrived(Populations::rest);
  for (int link = 0; link < link_count; ++link)
    known += visit.arrived(has(links, link) ? opposite(link) : link);
  const Vec3f sideways = sideways_at_outlet(visit, normal, mean);
  float opening = 0;
  each_link(links, [&](int link) {
    opening += carried_along(link, normal);
    known -= carried_along(link, sideways);
  });
  const float speed =
      std::fma(patch.impedance, mean, known - patch.density) / (opening + patch.impedance);
  mean = std::fma(patch.recovery, speed - mean, mean);
  const Vec3f velocity = scale_add(speed, normal, sideways);
  each_link(links, [&](int link) {
    visit.bring(link, visit.arrived(opposite(link)) - carried_along(link, velocity));
  });
}

/// Where an inlet meets a wall the pressure has no bound, so those cells hardly count.
SALTATION_HD void measure_openings(const NodeVisit& visit, const Scene& scene, const WallFilm& film,
                                   ExactSums sums) {
  float weight = 1;
  each_link(visit.cuts & axis_set, [&](int link) {
    if (visit.cut(link).holds()) weight = 0x1p-10F;
  });
  each_link(visit.cuts, [&](int link) {
    const CutLink cut = visit.cut(link);
    if (!cut.opens()) return;
    const int first = cut.owner * PatchSums::sums;
    sums.add(first + PatchSums::inflow, visit.row,
             cut.rule == CutLink::Rule::inlet ? scene.patches[cut.owner].inflow(cut, visit.step)
                                              : visit.arrived(link) - visit.departed(link));
    if (link >= axis_links) return;
    if (cut.rule == CutLink::Rule::outlet) {
      sums.add(first + PatchSums::inflow, visit.row,
               -film.discharged(film.at(visit.site.index, visit.step), link));
    }
    float density = 0;
    for (int any = 0; any < Populations::count; ++any) density += visit.arrived(any);
    const float share = cut.rule == CutLink::Rule::inlet ? weight : 1;
    sums.add(first + PatchSums::density, visit.row, share * density);
    sums.add(first + PatchSums::cells, visit.row, share);
  });
}

}  // namespace saltation::lbm
