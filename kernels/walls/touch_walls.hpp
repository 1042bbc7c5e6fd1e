#pragma once

#include "kernels/measure/census.hpp"
#include "kernels/particles/integrate.hpp"
#include "kernels/walls/near_walls.hpp"
#include "kernels/walls/walls.hpp"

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
    const Vec3l center = space.wrapped(position_of(body.place, label));
    const FacetTouch* touches = near.touches + mine.first;
    const Index found = body.spin.tag.live() ? find_touches(mine, center, body, step) : 0;
    near.rows[row].touches = found;
    const Index count = body.spin.tag.material() < first_fixed ? found : 0;

    const Pairing* row_of_pairs = pairings + std::size_t{body.spin.tag.material() * materials};
    const float radius = radius_of(body.place);
    const float mass = mass_of(radius, row_of_pairs->own_density);
    Vec3f force{};
    Vec3f turn{};
    Index contacts = 0;
    for (Index k = 0; k < count; ++k) {
      if (shadowed(touches, count, k, radius)) continue;
      const FacetTouch at = touches[k];
      const Pose& pose = walls.pose(at.wall, step);
      const Vec3d point = scale_add(double{at.overlap - radius}, at.normal.as<double>(),
                                    space.image(center, at.shift));
      Vec3f surface = pose.velocity + cross(pose.spin, (point - pose.pivot).as<float>());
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
      History history{};
      const bool old = recall(row, step, at.normal, history);
      if (Rule::sticky && at.overlap <= 0 &&
          !(old && Rule::holds(row_of_pairs[pose.material], touch)))
        continue;
      const Response response = Rule::respond(row_of_pairs[pose.material], touch, history);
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
  }

 private:
  [[nodiscard]] SALTATION_HD Index find_touches(const WallRow& mine, Vec3l center, const Body& body,
                                                Step step) const {
    const double radius = body.place.radius;
    const std::uint32_t stretch = Rule::sticky ? neck : 0;
    float closed = std::fma(near.wall_stride, static_cast<float>(step - near.listed_at),
                            body.motion.travelled);
    if (Rule::sticky) closed += static_cast<float>(stretch);
    const Candidate* candidates = near.candidates + mine.first;
    Index count = 0;
    for (Index k = 0, last = no_index;; ++k) {
      // Most gaps cannot have closed yet. Passing over those first keeps a warp's lanes together.
      while (k < mine.candidates && (candidates[k].gap > closed || candidates[k].facet == last))
        ++k;
      if (k == mine.candidates) return count;
      last = candidates[k].facet;
      const Facet facet = walls.facets[last];
      space.each_image(center, body.place.radius + stretch, [&](Vec3<std::int8_t> shift) {
        const Vec3d image = space.image(center, shift);
        Clearance found{};
        if (!walls.touches(facet, step, image, Rule::sticky ? radius + stretch : radius, found))
          return;
        const auto overlap = static_cast<float>(radius - found.distance);
        if ((Rule::sticky || overlap > 0) &&
            counts(facet, shift, scale_add(-found.distance, found.direction, image))) {
          near.touches[mine.first + count++] = {found.direction.as<float>(), overlap, facet.wall,
                                                shift};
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

  /// Takes the history of the last step's contact with the nearest normal, if one is within 30
  /// degrees.
  SALTATION_HD bool recall(Index row, Step step, Vec3f normal, History& history) const {
    constexpr float least = 0.866F;
    float best = least;
    for (Index k = 0; k < NearWalls::memory_slots; ++k) {
      const Contact old = near.memory(row, k, step);
      if (old.key == 0) break;
      const float likeness = dot(normal_of(old.key), normal);
      if (likeness <= best) continue;
      best = likeness;
      history = old.history;
    }
    return best > least;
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
