#pragma once

// A grain that has broken is gone, and lies where it was until its fragments take its place.

#include "kernels/core/exact_sums.hpp"
#include "kernels/particles/breakage/fragment_layout.hpp"
#include "kernels/particles/breakage/tavares.hpp"
#include "kernels/particles/contact/ledger.hpp"

#include "kernels/particles/state/sinks.hpp"
#include "kernels/particles/wall_contact/part_memories.hpp"

namespace saltation::dem {

struct Parent {
  std::uint64_t id;
  Index grain, fragments;
  std::uint64_t first_id;  ///< Of those.
  Index first_slot;
};

struct BrokenGrains {
  Grains grains;
  const Tavares* laws;  ///< For each material.
  std::uint64_t seed;

  /// Calls `visit(size)` for each fragment, with its size over its parent's.
  template <class Visit>
  SALTATION_HD void each_fragment(Index i, Step step, Visit visit) const {
    const Tavares& law = laws[grains.tag(i, step).material()];
    const float radius = grains.size(i, step);
    FragmentSizes sizes(law.t10(grains.attached(grains.attached.stressing, i).blow(), radius),
                        Random(seed, Purpose::size, ~grains.identity[i].id));
    for (;;) {
      const float size = sizes.next();
      if (size * radius < law.smallest) return;
      visit(size);
    }
  }
};

struct ListParents : BrokenGrains {
  static constexpr auto name = "rebuild.list_parents";

  Parent* parents;
  Index capacity;
  Index* count;  ///< May pass the capacity; the list is then incomplete.

  SALTATION_HD void operator()(Index i, Step step) const {
    const Tag tag = grains.tag(i, step);
    if (!tag.any(Tag::gone) || tag.any(Tag::ghost) ||
        bits_as<OutflowRecord>(grains.compensation[i]).sink != OutflowRecord::broken)
      return;
    Parent parent{grains.identity[i].id, i};
    each_fragment(i, step, [&](float /*size*/) { ++parent.fragments; });
    if (const Index place = claim(count); place < capacity) parents[place] = parent;
  }
};

/// Makes the fragments of one parent. They have its shape, its orientation and its motion, and lie
/// inside it.
struct Shatter : BrokenGrains {
  static constexpr auto name = "rebuild.shatter";
  enum Sum { broken, fines, sums };  ///< For each group.

  const Parent* parents;
  NearWalls near;
  Space space;
  const double* densities;
  Vec3d gravity;
  ExactSums exact_sums;
  Ledger ledger;
  const Column<double>* coats;  ///< What the grains have caught of each spray.
  std::size_t sprays;

  SALTATION_HD void operator()(Index k, Step step) const {
    const Parent parent = parents[k];
    const Index i = parent.grain;
    grains.compensation[i] = bits_as<Compensation>(OutflowRecord{step, no_index});
    const Grain whole = grains.grain(i, step);
    const Placed placed = Placed::of(grains, i, step);
    const Vec3d centre = absolute_position(whole.body.position, whole.identity).as<double>();
    const Vec3d spin = whole.body.spin.surface.as<double>() / double{placed.bound()};

    FragmentLayout layout(placed, Random(seed, Purpose::position, ~parent.id));
    avoid_walls(
        layout, i, step,
        (length(whole.body.motion.velocity) + length(whole.body.spin.surface)) / placed.bound());
    Index slot = parent.first_slot;
    double kept = 0;
    Vec3d moment{};
    each_fragment(i, step, [&](float size) {
      const Vec3d arm = layout.place(size).as<double>();
      Grain fragment{whole.body, {}, {.group = whole.identity.group}};
      fragment.identity.id = parent.first_id + (slot - parent.first_slot);
      fragment.body.position.radius = static_cast<std::uint32_t>(size * placed.bound());
      set_position(fragment.body.position, fragment.identity, space.admitted(centre + arm));
      fragment.body.motion = {whole.body.motion.velocity + cross(spin, arm).as<float>(), 0};
      fragment.body.spin = {(radius_of(fragment.body.position) * spin.as<float>()),
                            {whole.body.spin.tag.material()}};
      grains.set_grain(slot, step, fragment);
      start_attached(slot, i, size, step);
      kept += mass_of(slot, step);
      moment = scale_add(mass_of(slot++, step), arm, moment);
    });

    double lost = energy_of(i, step);
    for (Index j = parent.first_slot; j < slot; ++j) {
      grains.motion(grains.at(step) + j).velocity += cross(moment / kept, spin).as<float>();
      lost -= energy_of(j, step);
    }
    ledger.sums.add(ContactStatistics::absorbed, i, lost);
    const int first = static_cast<int>(whole.identity.group) * sums;
    exact_sums.add(first + broken, i, 1.0F);
    exact_sums.add(first + fines, i, mass_of(i, step) - kept);
  }

 private:
  /// Tells the layout of the walls that were pressed into the parent.
  SALTATION_HD void avoid_walls(FragmentLayout& layout, Index i, Step step, float stride) const {
    if (grains.attached(grains.attached.stressing, i).at_wall == 0) return;
    const PartMemories memories{near, near.row_of[i], step};
    for (Index slot = near.remembered(memories.row, step); slot-- > 0;)
      layout.avoid(normal_of(near.key(memories.row, slot, step)), memories.depth(slot) + stride);
  }

  /// A fragment keeps its parent's age and temperature, and takes its share of the coat.
  SALTATION_HD void start_attached(Index slot, Index parent, double size, Step step) const {
    const Attached& rows = grains.attached;
    rows.copy(slot, rows.words, parent);
    rows(rows.gyration, slot) = {};
    rows(rows.damage, slot) = 0;
    rows(rows.stressing, slot) = {.split_at = step};
    for (std::size_t k = 0; k < sprays; ++k) rows(coats[k], slot) *= size * size * size;
  }

  [[nodiscard]] SALTATION_HD double mass_of(Index i, Step step) const {
    const Body body = grains.equal_sphere(i, grains.body(grains.at(step) + i));
    return Sphere::mass(body.position, densities[body.spin.tag.material()]);
  }

  /// Kinetic and potential.
  [[nodiscard]] SALTATION_HD double energy_of(Index i, Step step) const {
    const Body body = grains.body(grains.at(step) + i);
    const Vec3d position = space.wrapped(grains.absolute_position(i, step)).as<double>();
    return mass_of(i, step) *
           (kinetic_energy_per_mass(grains, i, step, body.motion.velocity, body.spin.surface) -
            dot(gravity, position));
  }
};

}  // namespace saltation::dem
