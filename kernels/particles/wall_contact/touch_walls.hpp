#pragma once

#include "kernels/particles/contact/statistics.hpp"
#include "kernels/particles/shapes/integrate.hpp"
#include "kernels/particles/wall_contact/cut_grains.hpp"
#include "kernels/particles/wall_contact/find_touches.hpp"
#include "kernels/particles/wall_contact/map_contacts.hpp"
#include "kernels/particles/wall_contact/share_touches.hpp"

namespace saltation::dem {

/// The wall contacts of one grain. Its team finds them, and the first of that works out the forces.
template <class Tier>
struct TouchWalls {
  static constexpr auto name = "walls.touch";
  static constexpr int min_blocks = 3;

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

  SALTATION_HD void operator()(Index item, Step step) const {
    const Index row = item >> near.team_bits;
    const Team team = Team::of(item, 1U << near.team_bits);
    const WallRow mine = near.rows[row];
    const Index now = grains.at(step) + mine.grain;
    const Position local = grains.position(now);
    const Motion motion = grains.motion(now);
    const Vec3l position = absolute_position(local, grains.identity[mine.grain]);
    const Vec3l center = space.wrapped(position);
    const auto flush = static_cast<std::uint32_t>(flush_gap * radius_of(local));
    const Vec3f fraction = grains.is_precise() ? motion.fraction() : Vec3f{};
    const FindTouches find{walls,  near,     space, step,        position,
                           center, fraction, local, neck + flush};
    Touches found;
    if (grains.spin(now).tag.live()) {
      found = near.planes != nullptr ? find.together(mine, team)
                                     : find.alone(mine, grains.travelled(mine.grain, motion));
    }
    if (team.member != 0) return;
    near.rows[row].touches = found.count;
    // Only now, since the search needs all registers.
    const Body body = grains.body(now);
    Contacts contacts{row, step, near.touches + mine.first, found.count, found.count};
    if (found.count > (near.walls_appear ? 0 : 1)) sort_out(contacts, found, body);
    press(contacts, mine, body, center);
    if (contacts.remembered < NearWalls::memory_slots)
      near.memories.set_key(near.memory(row, contacts.remembered, step + 1), 0);
  }

 private:
  struct Contacts {
    Index row;
    Step step;
    FacetTouch* touches;
    Index count;
    Index visible;
    Index last = 0;        ///< Of the visible ones.
    Index remembered = 0;  ///< For the next step, so far.
    Index mapped = 0;
    float crowding = 1;
  };

  /// One touch that pushes.
  struct Pressed {
    Index k;
    FacetTouch facet;
    Vec3d point;
    Vec3f surface;  ///< The wall's velocity there.
    Sphere::Contact contact;
    Response response;
  };

  /// Tells the touches that push from those that do not, and gives each its weight.
  SALTATION_HD void sort_out(Contacts& contacts, Touches found, const Body& body) const {
    const float radius = radius_of(body.position);
    const Index row = contacts.row;
    const Step step = contacts.step;
    FacetTouch* const touches = contacts.touches;
    const Index count = contacts.count;
    // The overlaps that a case writes for its own grains are meant.
    if (near.walls_appear &&
        (step > 0 || grains.identity[near.rows[row].grain].id < near.first_new_id)) {
      contacts.remembered = SetBackWalls{walls, near, row, step, touches, count, radius}();
      if (contacts.remembered > 0) found.judged = 0;
    }
    contacts.visible = 0;
    for (Index k = 0; k < count; ++k) {
      const bool reaches =
          touches[k].overlap > 0 || (Tier::sticky && touches[k].overlap > -range &&
                                     near.predecessor(row, step, touches[k].normal) != no_index);
      if (reaches && !found.hides(touches, k, radius)) {
        contacts.last = k;
        ++contacts.visible;
      } else {
        touches[k].role = FacetTouch::hidden;
      }
    }
    if (contacts.visible > 1) {
      const Row& pair = pair_with(body, walls.pose(touches[contacts.last].wall, step));
      contacts.crowding = ShareTouches{touches, count, radius, Tier::sticky ? range : 0,
                                       Tier::is_hertzian(pair.model)}(contacts.visible);
    }
    // A wall's touches lie together.
    if (contacts.visible < count && touches[0].wall != touches[count - 1].wall)
      prefer_flush_walls(touches, count, radius, &walls.pose(0, step));
  }

  [[nodiscard]] SALTATION_HD const Row& pair_with(const Body& body, const Pose& wall) const {
    return pair_table[std::size_t{body.spin.tag.material() * materials} + wall.material];
  }

  /// Sums the loads of the visible touches.
  SALTATION_HD void press(Contacts& contacts, const WallRow& mine, const Body& body,
                          Vec3l center) const {
    const Index row = contacts.row;
    const Step step = contacts.step;
    const float radius = radius_of(body.position);
    const float mass = Sphere::mass(
        body.position, pair_table[std::size_t{body.spin.tag.material() * materials}].own_density);
    Acceleration load{};
    bool published = false;
    const auto publish = [&] {
      near.loads[row].publish(load,
                              statistics.wanted() ? WallLoad::unmarked : WallLoad::mark_of(step));
      published = true;
    };
    for (Index k = 0; contacts.visible > 0 && k <= contacts.last; ++k) {
      Pressed at{k, contacts.touches[k]};
      if (at.facet.role != FacetTouch::visible) continue;
      const Pose& pose = walls.pose(at.facet.wall, step);
      at.point = at.facet.point(space, walls.seen_by(at.facet.wall, step, space, center), radius);
      at.surface = pose.velocity_at(at.point);
      if (pose.belt != Vec3f{}) at.surface += pose.belt_along(at.facet.normal);
      at.contact =
          Sphere::contact(body, at.facet.normal, at.facet.overlap,
                          contacts.visible > 1 ? mass * reciprocal(contacts.crowding) : mass,
                          at.surface, pose.spin);
      const auto& pair = pair_with(body, pose).model;
      const Index before = near.predecessor(row, step, at.facet.normal);
      if (!acts<Tier>(at.facet.overlap > 0, before != no_index,
                      [&] { return Tier::holds(pair, at.contact); })) {
        contacts.touches[k].role = FacetTouch::hidden;
        continue;
      }
      if (body.spin.tag.material() >= first_fixed) continue;
      typename Tier::State state = Tier::unpacked(
          before != no_index ? history(row, before, step).template read<Tier::most_words>()
                             : History<Tier::most_words>{});
      at.response = Tier::respond(pair, at.contact, state);
      load = with(load, at, mass, contacts.visible == 1);
      // The grain is waiting for its load, and nothing waits for the rest.
      if (k == contacts.last) publish();
      remember(contacts, at.facet.normal, state);
      report(contacts, mine, body, at);
    }
    if (!published) publish();
    const MapContacts enter{walls,          near,   space,  row, step, contacts.touches,
                            contacts.count, center, radius, mass};
    for (Index k = 0; k < contacts.mapped; ++k) enter(near.contact_records[mine.first + k]);
  }

  SALTATION_HD static Acceleration with(const Acceleration& load, const Pressed& at, float mass,
                                        bool alone) {
    const float per_mass = at.facet.weight * reciprocal(mass);
    const float vibration = alone && Stability::too_brief(at.contact, at.response)
                                ? Stability::limit
                                : Stability::per_wall_contact * per_mass * at.response.rigidity;
    return Acceleration{
        scale_add(per_mass, at.response.force, load.linear),
        scale_add(Sphere::spin_per_torque * per_mass, at.response.torque, load.angular),
        load.squeeze.with(Squeeze{vibration, at.facet.overlap, 1})};
  }

  /// Tells the wall's totals, its servo and its map, or the statistics.
  SALTATION_HD void report(Contacts& contacts, const WallRow& mine, const Body& body,
                           const Pressed& at) const {
    const auto& [k, facet, point, surface, contact, response] = at;
    const Index row = contacts.row;
    const Vec3f force = facet.weight * response.force;
    record(row, contacts.step, facet.wall, point, surface, force,
           (facet.weight * contact.radius) * response.couple);
    if (statistics.wanted()) {
      statistics.add(row, 2, greater(facet.overlap, 0.0F));
      statistics.add_moment(mine.grain, contact.arm * facet.normal, force);
      return;
    }
    if (const Pose& pose = walls.pose(facet.wall, contacts.step); pose.servo != no_index) {
      near.servos.add(pose.servo, row, dot(force, pose.pressing), facet.weight * response.stiffness,
                      facet.weight * response.damping);
    }
    if (near.contact_records != nullptr) {
      near.contact_records[mine.first + contacts.mapped++] = {
          k, force, contact.velocity, body.motion.velocity - surface,
          facet.weight * sliding_load(response, facet.normal)};
    }
    if (contact.overlap - dot(contact.velocity, contact.normal) > 0.95F * contact.radius)
      stop_flag.fail(contacts.step, FaultKind::through_wall, grains.identity[mine.grain].id);
  }

  [[nodiscard]] SALTATION_HD HistoryWords history(Index row, Index slot, Step step) const {
    const HistoryWords words = near.memories.history(near.memory(row, slot, step));
    return {words.first, 1, Tier::words(words.count)};
  }

  /// Of more contacts than there are slots, those that are close together share their springs.
  SALTATION_HD void remember(Contacts& contacts, Vec3f normal,
                             const typename Tier::State& state) const {
    const Step next = contacts.step + 1;
    if (contacts.remembered == NearWalls::memory_slots) return;
    for (Index k = 0; contacts.visible > NearWalls::memory_slots && k < contacts.remembered; ++k) {
      if (dot(normal_of(near.key(contacts.row, k, next)), normal) > NearWalls::closeness) return;
    }
    const Index slot = contacts.remembered++;
    near.memories.set_key(near.memory(contacts.row, slot, next), wall_key(normal));
    history(contacts.row, slot, next).write(Tier::packed(state, dither_of(contacts.step)));
  }

  /// `force` and `couple` act on the grain.
  SALTATION_HD void record(Index row, Step step, Index wall, Vec3d point, Vec3f surface,
                           Vec3f force, Vec3f couple) const {
    const Pose& pose = walls.pose(wall, step);
    const float weight = statistics.wanted() ? 1 : kick_length(step);
    const int first = static_cast<int>(wall) * WallSums::sums;
    const Vec3f torque = cross((point - pose.torque_about).as<float>(), force) + couple;
    exact_sums.add(first + WallSums::force, row, -weight * force);
    exact_sums.add(first + WallSums::torque, row, -weight * torque);
    exact_sums.add(first + WallSums::work, row,
                   weight * (dot(force, surface) + dot(couple, pose.spin)));
  }
};

}  // namespace saltation::dem
