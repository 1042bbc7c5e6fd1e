#pragma once

#include "kernels/measure/census.hpp"
#include "kernels/particles/integrate.hpp"
#include "kernels/walls/find_touches.hpp"
#include "kernels/walls/map_blows.hpp"

namespace saltation {

/// The wall contacts of one grain. Its team finds them, and the first of that works out the forces.
template <class Rule>
struct TouchWalls {
  static constexpr auto name = "walls.touch";
  static constexpr int min_blocks = 3;

  Grains grains;
  Walls walls;
  NearWalls near;
  const Pairing* pairings;
  Index materials;
  Index first_fixed;   ///< Grains of this material and later ones push on no wall.
  std::uint32_t neck;  ///< No contact holds across a wider gap.
  Space space;
  Brake brake;
  Tally tally;
  Census census;  ///< Set when the contacts are observed, not stepped.

  SALTATION_HD void operator()(Index item, Step step) const {
    const Index row = item >> near.team_bits;
    const Team team = Team::of(item, 1U << near.team_bits);
    const WallRow mine = near.rows[row];
    const Index now = grains.at(step) + mine.grain;
    const Place place = grains.place[now];
    const float travelled = grains.motion[now].travelled;
    const Vec3l position = position_of(place, grains.label[mine.grain]);
    const Vec3l center = space.wrapped(position);
    const FindTouches<Rule::sticky> find{walls,    near,   space,        step,
                                         position, center, place.radius, Rule::sticky ? neck : 0};
    Touches found;
    if (grains.spin[now].tag.live()) {
      found = near.fences != nullptr ? find.together(mine, team) : find.alone(mine, travelled);
    }
    if (team.member != 0) return;
    near.rows[row].touches = found.count;
    // Only now, since the search needs all registers.
    const Body body = grains.body(now);
    if (body.spin.tag.material() >= first_fixed) found.count = 0;
    const FacetTouch* touches = near.touches + mine.first;
    const bool maps = near.blows != nullptr && !census.wanted();

    const Pairing* row_of_pairs = pairings + std::size_t{body.spin.tag.material() * materials};
    const float radius = radius_of(body.place);
    const float mass = mass_of(radius, row_of_pairs->own_density);
    Vec3f force{};
    Vec3f turn{};
    Index contacts = 0;
    bool published = false;
    const auto publish = [&] {
      const float per_mass = reciprocal(mass);
      const std::uint32_t mark = census.wanted() ? 0 : WallLoad::Part::mark_of(step);
      near.loads[row].linear.publish(per_mass * force, mark);
      near.loads[row].angular.publish((spin_per_turn * per_mass) * turn, mark);
      published = true;
    };
    for (Index k = found.visible(touches, 0, radius), next = 0; k < found.count; k = next) {
      next = found.visible(touches, k + 1, radius);
      const FacetTouch at = touches[k];
      const Pose& pose = walls.pose(at.wall, step);
      const Vec3d point = at.point(space, center, radius);
      Vec3f surface = pose.velocity_at(point);
      if (pose.belt != Vec3f{}) surface += pose.belt_along(at.normal);
      const float arm = std::fma(-at.overlap, reciprocal(radius), 1.0F);
      const Touch touch{
          at.normal,
          at.overlap,
          radius,
          mass,
          scale_add(arm, cross(at.normal, body.spin.surface), body.motion.velocity - surface),
          scale_add(-radius, pose.spin, body.spin.surface),
          arm,
          1};
      const Pairing& pair = row_of_pairs[pose.material];
      const Index before = near.predecessor(row, step, at.normal);
      const bool old = before != no_index;
      if (Rule::sticky && at.overlap <= 0 && !(old && Rule::holds(pair, touch))) continue;
      History history = old ? near.memory(row, before, step).history : History{};
      const Response response = Rule::respond(pair, touch, history);
      force += response.force;
      turn += response.turn;
      // The grain is waiting for its load, and nothing waits for the rest.
      if (next == found.count) publish();
      if (pose.servo != no_index && !census.wanted()) {
        near.servos.add(pose.servo, row, dot(response.force, pose.pressing), response.stiffness,
                        response.damping);
      }
      if (maps) {
        near.blows[mine.first + contacts] = {k, response.force, touch.velocity,
                                             body.motion.velocity - surface, pair.friction};
      }
      if (contacts < NearWalls::memory_slots) {
        near.memory(row, contacts, step + 1) = {wall_key(at.normal), history};
      }
      ++contacts;
      record(row, step, at.wall, point, surface, response.force, radius * response.rolling);
      watch(step, mine.grain, touch, response);
      if (census.wanted()) census.add(row, 2, greater(at.overlap, 0.0F));
      census.add_moment(mine.grain, arm * at.normal, response.force);
    }
    if (!published) publish();
    if (contacts < NearWalls::memory_slots) near.memory(row, contacts, step + 1).key = 0;
    const MapBlows enter{walls, near, space, row, step, touches, found.count, center, radius, mass};
    for (Index k = 0; maps && k < contacts; ++k) enter(near.blows[mine.first + k]);
  }

 private:
  /// `force` and `couple` act on the grain.
  SALTATION_HD void record(Index row, Step step, Index wall, Vec3d point, Vec3f surface,
                           Vec3f force, Vec3f couple) const {
    const Pose& pose = walls.pose(wall, step);
    const float weight = census.wanted() ? 1 : kick_length(step);
    const int first = static_cast<int>(wall) * WallSums::sums;
    const Vec3f torque = cross((point - pose.torque_about).as<float>(), force) + couple;
    tally.add(first + WallSums::force, row, -weight * force);
    tally.add(first + WallSums::torque, row, -weight * torque);
    tally.add(first + WallSums::work, row, weight * (dot(force, surface) + dot(couple, pose.spin)));
  }

  SALTATION_HD void watch(Step step, Index grain, const Touch& touch,
                          const Response& response) const {
    const float next_overlap = touch.overlap - dot(touch.velocity, touch.normal);
    if (response.instability >= 0) {
      brake.fail(step, FaultKind::too_stiff, grains.label[grain].id);
    } else if (greater(touch.overlap, next_overlap) > 0.95F * touch.radius) {
      brake.fail(step, FaultKind::through_wall, grains.label[grain].id);
    }
  }
};

}  // namespace saltation
