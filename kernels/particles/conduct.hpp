#pragma once

// Heat passes through a contact of radius a as 2 k a dT (Batchelor and O'Brien 1977). A grain has
// one temperature throughout.

#include "kernels/halo/ghosts.hpp"
#include "kernels/measure/tally.hpp"
#include "kernels/particles/laws/jkr.hpp"
#include "kernels/walls/near_walls.hpp"
#include "kernels/walls/walls.hpp"

namespace saltation {

/// Heat is counted as the joules of the case, and time in steps.
struct ThermalPairing {
  float conductance;   ///< For each unit of contact radius.
  float own_capacity;  ///< Of a sphere of unit radius.
  float adhesion;      ///< As in Pairing.
  /// Of a linear spring that stands for a real modulus E: 3/4 of its stiffness over E*. Else zero.
  float yielding;

  [[nodiscard]] SALTATION_HD float through(float radius, float overlap) const {
    if (adhesion > 0)
      return conductance *
             Jkr::patch({.adhesion = adhesion}, {.overlap = overlap, .radius = radius}).size;
    const float area = radius * overlap;
    if (area <= 0) return 0;
    return conductance * (yielding > 0 ? cube_root(yielding * area) : area * inverse_root(area));
  }
};

struct WallWarmth {
  double kelvin;
  Index material;  ///< no_index if the wall insulates.
};

/// One step of a grain's temperature, after the step has found its contacts.
struct ConductGrains {
  static constexpr auto name = "particles.conduct";
  static constexpr float fineness = 0x1p44F;

  Grains grains;
  Neighbours neighbours;
  bool rolling;
  NearWalls near;
  const ThermalPairing* pairings;  ///< A row for each material.
  Index materials;
  const WallWarmth* walls;
  Ghosting ghosting;
  double* outbox;  ///< Beside that of the bodies.
  Brake brake;

  SALTATION_HD void operator()(Index list_row, Step step) const {
    const Index now = grains.at(step);
    const Index i = neighbours.grain_of(list_row);
    const Tag tag = neighbours.tag_in(list_row, grains.spin(now + i).tag);
    if (!tag.live()) return;
    const Place own = grains.place(now + i);
    const ThermalPairing* row = pairings + std::size_t{tag.material() * materials};
    const float per_capacity = reciprocal(mass_of(radius_of(own), row->own_capacity));
    const double before = kelvin(i, step);

    std::int64_t gain = 0;
    std::int64_t share = 0;
    const auto meet = [&](float conductance, double other) {
      gain +=
          nearest((fineness * per_capacity) * (conductance * static_cast<float>(other - before)));
      share += nearest((fineness * per_capacity) * conductance);
    };
    const NeighbourList list = neighbours.of(list_row, rolling);
    for (Index k = 0; k < tag.neighbours(); ++k) {
      const Index j = list[k].entry() ^ Slot::touching;
      if (j >= Slot::touching) continue;
      meet(between(now + i, now + j, row[grains.spin(now + j).tag.material()]), kelvin(j, step));
    }
    if (!neighbours.join(list_row, gain, share)) return;
    each_wall(i, step,
              [&](Index wall, float conductance) { meet(conductance, walls[wall].kelvin); });
    if (static_cast<float>(share) > fineness)
      brake.fail(step, FaultKind::diverged, grains.label[i].id);

    const Attached& attached = grains.attached;
    double after = std::fma(static_cast<double>(gain), 1.0 / fineness, before);
    if (attached.load.present()) after += attached(attached.load, i).warming;
    kelvin(i, step + 1) = after;
    if (tag.any(Tag::has_ghosts)) tell_ghosts(i, step + 1, after);
  }

  [[nodiscard]] SALTATION_HD double& kelvin(Index i, Step step) const {
    return grains.attached(grains.attached.warmth, i).at(step);
  }

  /// Calls `visit(wall, conductance)` for each contact with a wall that has a temperature.
  template <class Visit>
  SALTATION_HD void each_wall(Index i, Step step, Visit visit) const {
    const Tag tag = grains.tag(i, step);
    if (!tag.any(Tag::near_wall)) return;
    const WallRow mine = near.rows[near.row_of[i]];
    const FacetTouch* touches = near.touches + mine.first;
    const float radius = radius_of(grains.place(grains.at(step) + i));
    for (Index k = 0; k < mine.touches; ++k) {
      const Index material = walls[touches[k].wall].material;
      if (material == no_index || touches[k].role != FacetTouch::visible) continue;
      const ThermalPairing& pair = pairings[tag.material() * materials + material];
      visit(touches[k].wall, touches[k].weight * pair.through(radius, touches[k].overlap));
    }
  }

 private:
  /// The conductance between the bodies in two slots.
  [[nodiscard]] SALTATION_HD float between(Index own_slot, Index other_slot,
                                           const ThermalPairing& pair) const {
    const Place own = grains.place(own_slot);
    const Place other = grains.place(other_slot);
    float depth = depth_of(own, other);
    if (grains.is_precise())
      depth += depth_in_fractions(grains.body(own_slot), grains.body(other_slot));
    const Touch touch = Encounter::of({own}, {other}, depth).touch({});
    return pair.through(touch.radius, touch.overlap);
  }

  SALTATION_HD void tell_ghosts(Index i, Step step, double value) const {
    for (Index k = ghosting.first_of[i]; k < ghosting.count && ghosting.exports[k].grain == i;
         ++k) {
      const Index to = ghosting.targets[k];
      (to >= Ghosting::elsewhere ? outbox[to - Ghosting::elsewhere] : kelvin(to, step)) = value;
    }
  }
};

struct UnpackWarmth {
  static constexpr auto name = "halo.unpack_warmth";

  Attached attached;
  const double* inbox;

  SALTATION_HD void operator()(Index k, Step step) const {
    attached(attached.warmth, k).at(step + 1) = inbox[k];
  }
};

/// Sums the grains' heat, and then what each wall gives them in a step.
struct MeasureHeat {
  static constexpr auto name = "output.measure_heat";

  ConductGrains conduction;
  Tally tally;

  SALTATION_HD void operator()(Index i, Step step) const {
    const Body body = conduction.grains.body(conduction.grains.at(step) + i);
    if (!body.spin.tag.live()) return;
    const double kelvin = conduction.kelvin(i, step);
    const Index row = body.spin.tag.material() * conduction.materials;
    tally.add(0, i, kelvin * mass_of(radius_of(body.place), conduction.pairings[row].own_capacity));
    conduction.each_wall(i, step, [&](Index wall, float conductance) {
      tally.add(1 + static_cast<int>(wall), i,
                conductance * static_cast<float>(conduction.walls[wall].kelvin - kelvin));
    });
  }
};

}  // namespace saltation
