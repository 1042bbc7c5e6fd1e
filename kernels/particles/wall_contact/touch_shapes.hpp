#pragma once

#include "kernels/particles/contact/stresses.hpp"
#include "kernels/particles/contact/thermal.hpp"
#include "kernels/particles/wall_contact/find_part_touches.hpp"
#include "kernels/particles/wall_contact/find_touches.hpp"
#include "kernels/particles/wall_contact/map_contacts.hpp"
#include "kernels/particles/wall_contact/wall_kernel.hpp"

namespace saltation::dem {

/// The wall contacts of one shaped grain. A team finds the facets that its bound touches, and the
/// first member does the rest, part by part.
template <class Tier>
struct TouchShapes : WallKernel<Tier> {
  static constexpr auto name = "walls.touch_shapes";
  static constexpr int min_blocks = 3;
  using Base = WallKernel<Tier>;
  using Base::grains, Base::walls, Base::near, Base::space, Base::statistics;

  const ThermalParameters* thermal_table;  ///< Null without heat.
  Stresses stresses;

  SALTATION_HD void operator()(Index item, Step step) const {
    const Index row = item >> near.team_bits;
    const Team team = Team::of(item, 1U << near.team_bits);
    const WallRow mine = near.rows[row];
    const Body body = grains.body(grains.at(step) + mine.grain);
    FindTouches bounded = this->finder(mine.grain, step, body.position, body.motion);
    bounded.is_bound = true;
    Index count = 0;
    if (body.spin.tag.live()) {
      count = near.planes != nullptr
                  ? bounded.together(mine, team).count
                  : bounded.alone(mine, grains.travelled(mine.grain, body.motion)).count;
    }
    if (team.member != 0) return;
    near.rows[row].touches = count;

    Gathered all{};
    if (count > 0) {
      const Placed placed = Placed::of(grains, mine.grain, step);
      press({walls, near, space, grains.shapes, row, step, placed, bounded.center, bounded.fraction,
             static_cast<float>(bounded.neck) / placed.bound(),
             PartMemories::of(
                 near, row, step,
                 (length(body.motion.velocity) + length(body.spin.surface)) / placed.bound(),
                 1 / placed.bound()),
             near.touches + mine.first, near.notes + mine.first, count},
            body, all);
    }
    near.loads[row].publish(all.load, WallLoad::unmarked);
    if constexpr (Tier::tallies) this->close_others(all.taken, row, mine.grain, step);
    if (all.remembered < NearWalls::memory_slots)
      near.memories.set_key(near.memory(row, all.remembered, step + 1), 0);
  }

 private:
  struct Gathered {
    Acceleration load;
    Index remembered;
    JointLoad joint;      ///< With arms over the bound.
    std::uint32_t taken;  ///< A bit for each memory whose tally goes on.
  };

  SALTATION_HD void press(const FindPartTouches& finder, const Body& body, Gathered& all) const {
    const Placed& placed = finder.placed;
    const Step step = finder.step;
    for (Index k = 0; k < finder.count; ++k) {
      finder.facets[k].role = FacetTouch::hidden;
      finder.notes[k] = {};
    }
    PartTouches found;
    found.poses = &walls.pose(0, step);
    const Index grain = near.rows[finder.row].grain;
    if (this->may_cut(grain, step))
      all.remembered = finder.set_back(found, grains.is_newly_split(grain, step));

    const RigidBody rigid = RigidBody::of(placed, body, this->density_of(body));
    // All touches must be known before any is pressed. Those that do not fit are found twice.
    const Index parts = placed.shape->parts();
    const Index first = finder.next_part(0);
    bool fit = true;
    SALTATION_UNROLL(1)
    for (int pass = 0; pass < 2; ++pass) {
      for (Index part = first; part < parts;) {
        part = pass == 1 && fit ? parts : collect(finder, part, body, found);
        fit = fit && part == parts;
        for (const PartTouch* touch = found.touches; touch < found.touches + found.count; ++touch) {
          if (pass == 1) {
            press(finder, *touch, body, rigid, all);
          } else if (touch->overlap > 0) {
            all.joint.add(touch->normal, touch->arm(), touch->overlap,
                          touch->weight * stiffness_of(finder, *touch, body));
          }
        }
      }
    }
  }

  /// Finds the touches that may push, of as many parts from `part` on as fit. Returns the next
  /// part.
  SALTATION_HD Index collect(const FindPartTouches& finder, Index part, const Body& body,
                             PartTouches& found) const {
    const float neck = this->range * reciprocal(finder.placed.bound());
    for (found.first = 0;
         part < finder.placed.shape->parts() && found.first <= PartTouches::most_before;
         part = finder.next_part(part + 1)) {
      finder.find(part, found);
      PartTouch* const own = found.touches + found.first;
      for (PartTouch* touch = own; touch < found.touches + found.count; ++touch) {
        if (touch->overlap <= 0 && (touch->overlap <= -neck ||
                                    finder.memories.predecessor(part, touch->normal) == no_index)) {
          touch->role = FacetTouch::hidden;
        }
      }
      if (found.count > found.first + 1) found.weigh(neck, is_hertzian(finder, *own, body));
      found.drop_hidden();
    }
    return part;
  }

  [[nodiscard]] SALTATION_HD bool is_hertzian(const FindPartTouches& finder, const PartTouch& touch,
                                              const Body& body) const {
    return Tier::is_hertzian(this->pair_with(body, walls.pose(touch.wall, finder.step)).model);
  }

  /// Over the bound.
  SALTATION_HD static float radius_in_law(const UnitShape& shape, Index part) {
    return shape.is_clump() ? shape.points[part].radius : shape.size;
  }

  [[nodiscard]] SALTATION_HD float stiffness_of(const FindPartTouches& finder,
                                                const PartTouch& touch, const Body& body) const {
    return JointLoad::stiffness(radius_in_law(*finder.placed.shape, touch.part), touch.overlap,
                                is_hertzian(finder, touch, body));
  }

  [[nodiscard]] SALTATION_HD float mass_at(const FindPartTouches& finder, const PartTouch& touch,
                                           const Body& body, const RigidBody& rigid,
                                           JointLoad joint) const {
    float stiffness = 1;
    if (touch.overlap > 0) {
      stiffness = stiffness_of(finder, touch, body);
    } else {
      joint = {};
      joint.add(touch.normal, touch.arm(), 1, 1);
    }
    return joint.mass(stiffness, rigid.yielding(joint.force, finder.placed.bound() * joint.torque),
                      reciprocal(rigid.per_mass));
  }

  SALTATION_HD void press(const FindPartTouches& finder, const PartTouch& touch, const Body& body,
                          const RigidBody& rigid, Gathered& all) const {
    const Index part = touch.part;
    const Step step = finder.step;
    const UnitShape& shape = *finder.placed.shape;
    const float bound = finder.placed.bound();
    const Pose& pose = walls.pose(touch.wall, step);
    const Vec3f arm = bound * touch.arm();
    const Vec3d point = finder.image_at(touch) + arm.as<double>();
    const Vec3f surface = pose.surface_velocity(point, touch.normal);
    const Vec3f spin = rigid.spin - pose.spin;
    const FlatPatch patch = touch.patch.scaled(bound);
    const Kinematics contact = PartLoad::kinematics(
        touch.normal, bound * touch.overlap, bound * radius_in_law(shape, part),
        this->reduced_mass(mass_at(finder, touch, body, rigid, all.joint), pose, step, point,
                           touch.normal),
        rigid.velocity_at(arm) - surface, spin, patch);
    const auto& pair = this->pair_with(body, pose).model;
    const Index before = finder.memories.predecessor(part, touch.normal);
    if (!acts<Tier>(touch.overlap > 0, before != no_index,
                    [&] { return Tier::holds(pair, contact); })) {
      return;
    }
    finder.facets[touch.slot].role = FacetTouch::visible;
    if (thermal_table != nullptr) {
      finder.notes[touch.slot].conductance +=
          touch.weight *
          thermal_table[body.spin.tag.material() * this->materials + pose.material].through(
              contact.radius, contact.overlap);
    }
    if (body.spin.tag.material() >= this->first_fixed) return;

    auto state = Tier::unpacked(
        before != no_index ? springs(finder.row, before, step).template read<Tier::most_words>()
                           : History<Tier::most_words>{});
    const PartLoad load = PartLoad::of(contact, Tier::load(pair, contact, state), spin, patch,
                                       bound * shape.smoothing);
    const Response response = load.on(rigid, arm);
    const float per_mass = touch.weight * rigid.per_mass;
    const float vibration = Stability::too_brief(contact, response)
                                ? Stability::limit
                                : Stability::per_wall_contact * per_mass * response.rigidity;
    all.load = all.load + Acceleration{per_mass * response.force,
                                       per_mass * response.torque,
                                       {vibration, contact.overlap, 1}};
    const Index grain = near.rows[finder.row].grain;
    if constexpr (Tier::tallies) {
      const float work =
          this->go_on(state.tally, before, all.taken, finder.row, step, touch, contact,
                      {load.force, reciprocal(contact.radius) * load.couple, load.load.stored});
      stresses.add(grain, body.spin.tag.material(), pose.material, rigid.per_mass,
                   touch.weight * load.load.stored.normal, work, touch.weight * load.load.pressing);
      if (all.remembered >= NearWalls::memory_slots) this->drop(state.tally, finder.row);
    }
    if (all.remembered < NearWalls::memory_slots) {
      const Index slot = all.remembered++;
      near.memories.set_key(near.memory(finder.row, slot, step + 1), wall_key(touch.normal));
      const HistoryWords words = springs(finder.row, slot, step + 1);
      if constexpr (Tier::tallies) words[words.count - 1] = 0;  // in case it is that of an offset
      words.write(Tier::packed(state, dither_of(step)));
      words[near.memories.history_words - 1] = PartMark::of(part, touch.overlap).bits;
    }

    FacetTouch facet = touch;
    facet.overlap = contact.overlap;
    this->report(finder.row, grain, step, facet, point, surface, -touch.arm() / shape.size,
                 response, touch.weight * load.couple);
    if (statistics.wanted()) return;
    // A part that is not seen to sink in would come out on the other side.
    const float half = dot(finder.centre_of(part) - touch.tip, touch.normal);
    const bool is_followed =
        before != no_index || walls.facets[touch.facet].kind == Facet::Kind::plane;
    this->watch_depth(contact, bound * (is_followed ? larger(shape.size, half) : half), grain,
                      step);
    if (near.contact_records == nullptr) return;
    MapContacts{walls,         near,         space,         finder.row, step,
                finder.facets, finder.count, finder.center, bound,      contact.mass}
        .enter(
            {touch.slot, touch.weight * response.force, contact.velocity,
             body.motion.velocity - surface, touch.weight * sliding_load(response, touch.normal)},
            facet, [&] { return point; }, [&] { return before == no_index; });
  }

  [[nodiscard]] SALTATION_HD HistoryWords springs(Index row, Index slot, Step step) const {
    const HistoryWords words = near.memories.history(near.memory(row, slot, step));
    return {words.first, 1, Tier::words(words.count - 1)};
  }
};

}  // namespace saltation::dem
