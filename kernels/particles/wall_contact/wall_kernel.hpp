#pragma once

#include "kernels/particles/contact/statistics.hpp"
#include "kernels/particles/shapes/integrate.hpp"
#include "kernels/particles/wall_contact/find_touches.hpp"

namespace saltation::dem {

/// What the wall contacts of spheres and of shaped grains share.
template <class Tier>
struct WallKernel {
  using Row = Pair<typename Tier::Parameters>;

  Grains grains;
  Walls walls;
  NearWalls near;
  const Row* pair_table;
  Index materials;
  Index first_fixed;   ///< Grains of this material and later ones push on no wall.
  std::uint32_t neck;  ///< No contact holds across a wider gap.
  float range;         ///< The same, or 0 if no model is sticky.
  Space space;
  StopFlag stop_flag;
  ExactSums exact_sums;
  ContactStatistics statistics;  ///< Set when the contacts are observed, not stepped.
  Ledger ledger{};               ///< For a tier that tallies.

  [[nodiscard]] SALTATION_HD FindTouches finder(Index grain, Step step, Position local,
                                                Motion motion) const {
    const Vec3l position = absolute_position(local, grains.identity[grain]);
    return {walls,
            near,
            space,
            step,
            position,
            space.wraps() ? space.wrapped(position) : position,
            grains.is_precise() ? motion.fraction() : Vec3f{},
            local,
            neck + static_cast<std::uint32_t>(flush_gap * radius_of(local))};
  }

  /// The overlaps that a case writes for its own grains are meant.
  [[nodiscard]] SALTATION_HD bool may_cut(Index grain, Step step) const {
    return near.walls_appear && (step > 0 || grains.identity[grain].id < near.first_new_id);
  }

  [[nodiscard]] SALTATION_HD float density_of(const Body& body) const {
    return pair_table[std::size_t{body.spin.tag.material() * materials}].own_density;
  }
  [[nodiscard]] SALTATION_HD const Row& pair_with(const Body& body, const Pose& wall) const {
    return pair_table[std::size_t{body.spin.tag.material() * materials} + wall.material];
  }

  /// The wall must not reach a centre that is `height` above the deepest point. The fence makes the
  /// fault known to whoever has seen the grain's load.
  SALTATION_HD void watch_depth(const Kinematics& contact, float height, Index grain,
                                Step step) const {
    if (contact.overlap - dot(contact.velocity, contact.normal) > 0.95F * height) {
      stop_flag.fail(step, FaultKind::through_wall, grains.identity[grain].id);
      fence();
    }
  }

  /// Goes on with the tally of the memory `before`, unless another touch has `taken` it. Returns
  /// the normal work of the step.
  SALTATION_HD float go_on(Tally& tally, Index before, std::uint32_t& taken, Index row, Step step,
                           const FacetTouch& facet, const Kinematics& contact,
                           const Exertion& whole) const {
    if (before != no_index && (taken >> before & 1) != 0) tally = {};
    if (before != no_index) taken |= 1U << before;
    const float weight = facet.weight;
    const Exertion own{weight * whole.force,
                       weight * whole.couple,
                       {weight * whole.stored.normal, weight * whole.stored.shear}};
    const float work = tally.add(contact, own, step, 0, facet.wall);
    ledger.note_open(row, tally, own.stored, 1);
    return work;
  }

  /// Of a contact for which the row has no memory left.
  SALTATION_HD void drop(const Tally& tally, Index row) const {
    if (!ledger.observes) ledger.add(row, tally.in_the_end().whole());
  }

  /// Books the contacts of the last step that no touch has `taken`.
  SALTATION_HD void close_others(std::uint32_t taken, Index row, Index grain, Step step) const {
    for (Index slot = 0; slot < NearWalls::memory_slots && near.key(row, slot, step) != 0; ++slot) {
      if ((taken >> slot & 1) == 0)
        ledger.close(Tally::of(near.memories.history(near.memory(row, slot, step))), grains, grain,
                     no_index, step);
    }
  }

  /// Tells the wall's totals, and its drive or the statistics. The `couple` acts on the grain, and
  /// `lever` is from the point to the grain's centre, over its radius.
  SALTATION_HD void report(Index row, Index grain, Step step, const FacetTouch& facet, Vec3d point,
                           Vec3f surface, Vec3f lever, const Response& response,
                           Vec3f couple) const {
    const Pose& pose = walls.pose(facet.wall, step);
    const Vec3f force = facet.weight * response.force;
    const float weight = statistics.wanted() ? 1 : kick_length(step);
    const int first = static_cast<int>(facet.wall) * WallSums::sums;
    const Vec3f torque = cross((point - pose.torque_about).as<float>(), force) + couple;
    exact_sums.add(first + WallSums::force, row, -weight * force);
    exact_sums.add(first + WallSums::torque, row, -weight * torque);
    exact_sums.add(first + WallSums::work, row,
                   weight * (dot(force, surface) + dot(couple, pose.spin)));
    if (statistics.wanted()) {
      statistics.add(row, 2, greater(facet.overlap, 0.0F));
      statistics.add_bridge(row, 2, response.bridge);
      statistics.add_moment(grain, lever, force);
    } else if (pose.drive != no_index) {
      load_drive(pose, row, step, point, weight, force, couple, facet.weight * response.stiffness,
                 facet.weight * response.damping);
    }
  }

  /// What a grain of this mass and a wall stop with, where they meet.
  [[nodiscard]] SALTATION_HD float reduced_mass(float mass, const Pose& pose, Step step,
                                                Vec3d point, Vec3f normal) const {
    return pose.drive == no_index
               ? mass
               : near.drives.mobility(pose.drive, step).reduced_mass(mass, point, normal);
  }

 private:
  SALTATION_HD void load_drive(const Pose& pose, Index row, Step step, Vec3d point, float kick,
                               Vec3f force, Vec3f couple, float stiffness, float damping) const {
    const DriveSums& sums = near.drives;
    const Mobility& wall = sums.mobility(pose.drive, step);
    if (!wall.free)
      return sums.add_to_servo(pose.drive, row, dot(force, pose.pressing), stiffness, damping);
    const Vec3f arm = (point - wall.fulcrum).as<float>();
    sums.add_load(pose.drive, row, -kick * force, -kick * (cross(arm, force) + couple));
    const float yields = wall.at(arm);
    sums.of(pose.drive, DriveSums::vibration, row).add(yields * stiffness);
    sums.of(pose.drive, DriveSums::damping, row).add(yields * damping);
  }
};

}  // namespace saltation::dem
