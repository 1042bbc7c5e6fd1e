#pragma once

#include "kernels/measure/census.hpp"
#include "kernels/particles/integrate.hpp"
#include "kernels/walls/map_blows.hpp"
#include "kernels/walls/sift.hpp"

namespace saltation {

/// The wall contacts of one grain. Geometry is in FP64 and the law in FP32.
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

  SALTATION_HD void operator()(Index row, Step step) const {
    const WallRow mine = near.rows[row];
    const Body body = grains.body(grains.at(step) + mine.grain);
    const Label label = grains.label[mine.grain];
    const Vec3l position = position_of(body.place, label);
    const Vec3l center = space.wrapped(position);
    const FacetTouch* touches = near.touches + mine.first;
    const Index found = body.spin.tag.live() ? find_touches(mine, position, body, step) : 0;
    near.rows[row].touches = found;
    const Index count = body.spin.tag.material() < first_fixed ? found : 0;
    const bool maps = near.blows != nullptr && !census.wanted();

    const Pairing* row_of_pairs = pairings + std::size_t{body.spin.tag.material() * materials};
    const float radius = radius_of(body.place);
    const float mass = mass_of(radius, row_of_pairs->own_density);
    Vec3f force{};
    Vec3f turn{};
    Index contacts = 0;
    for (Index k = 0; k < count; ++k) {
      // The lanes of a warp go through the law together, whichever of their touches count.
      while (k < count && shadowed(touches, count, k, radius)) ++k;
      if (k == count) break;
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
      force += response.force;
      turn += response.turn;
      record(row, step, at.wall, point, surface, response.force, radius * response.rolling);
      watch(step, label.id, touch, response);
      if (census.wanted()) census.add(row, 2, greater(at.overlap, 0.0F));
      census.add_moment(mine.grain, arm * at.normal, response.force);
    }
    if (contacts < NearWalls::memory_slots) near.memory(row, contacts, step + 1).key = 0;
    const float per_mass = reciprocal(mass);
    const std::uint32_t mark = census.wanted() ? 0 : WallLoad::Part::mark_of(step);
    near.loads[row].linear.publish(per_mass * force, mark);
    near.loads[row].angular.publish((spin_per_turn * per_mass) * turn, mark);
    // Last, since the grain is waiting for its load.
    const MapBlows enter{walls, near, space, row, step, touches, count, center, radius, mass};
    for (Index k = 0; maps && k < contacts; ++k) enter(near.blows[mine.first + k]);
  }

 private:
  [[nodiscard]] SALTATION_HD Index find_touches(const WallRow& mine, Vec3l position, const Body& body,
                                                Step step) const {
    const double radius = body.place.radius;
    const std::uint32_t stretch = Rule::sticky ? neck : 0;
    float closed = std::fma(near.wall_stride, static_cast<float>(step - near.listed_at),
                            body.motion.travelled);
    if (Rule::sticky) closed += static_cast<float>(stretch);
    const Candidate* candidates = near.candidates + mine.first_candidate;
    const bool sifted = near.fences != nullptr;
    const Sift sift{walls, near, space, position, step, static_cast<float>(stretch)};
    const Index end = sifted ? sift(mine, closed) : mine.candidates;
    const Vec3l center = space.wrapped(position);
    Index count = 0;
    for (Index k = 0, last = no_index;; ++k) {
      // Most gaps cannot have closed yet. Passing over those first keeps a warp's lanes together.
      while (!sifted && k < end && (candidates[k].gap > closed || candidates[k].facet == last)) ++k;
      if (k == end) return count;
      last = sifted ? near.shortlist[mine.first + k] : candidates[k].facet;
      const Facet facet = walls.facets[last];
      space.each_image(center, body.place.radius + stretch, [&](Vec3<std::int8_t> shift) {
        const Vec3d image = space.image(center, shift);
        Clearance found{};
        if (!walls.touches(facet, step, image, Rule::sticky ? radius + stretch : radius, found))
          return;
        const auto overlap = static_cast<float>(radius - found.distance);
        if ((Rule::sticky || overlap > 0) &&
            counts(facet, shift, scale_add(-found.distance, found.direction, image))) {
          near.touches[mine.first + count++] = {found.direction.as<float>(), overlap, facet.wall, last, shift};
        }
      });
    }
  }

  /// Through a periodic face a grain feels only that part of a wall which is in the domain, and no
  /// plane.
  [[nodiscard]] SALTATION_HD bool counts(const Facet& facet, Vec3<std::int8_t> shift,
                                         Vec3d point) const {
    const auto inside = [&](std::int8_t periods, double x, std::int64_t size) {
      constexpr double rounding = 4;
      return periods == 0 || (facet.kind != Facet::Kind::plane && x > -rounding &&
                              x < static_cast<double>(size) + rounding);
    };
    return inside(shift.x, point.x, space.size.x) && inside(shift.y, point.y, space.size.y) &&
           inside(shift.z, point.z, space.size.z);
  }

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

  SALTATION_HD void watch(Step step, std::uint64_t id, const Touch& touch,
                          const Response& response) const {
    const float next_overlap = touch.overlap - dot(touch.velocity, touch.normal);
    if (response.instability >= 0) {
      brake.fail(step, FaultKind::too_stiff, id);
    } else if (greater(touch.overlap, next_overlap) > 0.95F * touch.radius) {
      brake.fail(step, FaultKind::through_wall, id);
    }
  }
};

}  // namespace saltation
