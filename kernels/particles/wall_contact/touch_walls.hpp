#pragma once

#include "kernels/particles/wall_contact/cut_grains.hpp"
#include "kernels/particles/wall_contact/map_contacts.hpp"
#include "kernels/particles/wall_contact/share_touches.hpp"
#include "kernels/particles/wall_contact/wall_kernel.hpp"

namespace saltation::dem {

/// The wall contacts of one grain. A team finds them, and its first member works out the forces.
template <class Tier>
struct TouchWalls : WallKernel<Tier> {
  static constexpr auto name = "walls.touch";
  static constexpr int min_blocks = 3;

  using Base = WallKernel<Tier>;
  using Base::grains, Base::walls, Base::near, Base::space, Base::range, Base::statistics,
      Base::pair_with;

  SALTATION_HD void operator()(Index item, Step step) const {
    in_team<Alone>(item >> near.team_bits, step, Team::of(item, 1U << near.team_bits));
  }

  /// If the `Pressers` are the Team and not Alone, its members work out a force each.
  template <class Pressers>
  SALTATION_HD void in_team(Index row, Step step, Team team) const {
    const WallRow mine = near.rows[row];
    const Index now = grains.at(step) + mine.grain;
    const Motion motion = grains.motion(now);
    const FindTouches find = this->finder(mine.grain, step, grains.position(now), motion);
    const Vec3l center = find.center;
    Touches found;
    if (grains.spin(now).tag.live()) {
      found = near.planes != nullptr || team.size > 1
                  ? find.together(mine, team)
                  : find.alone(mine, grains.travelled(mine.grain, motion));
    }
    if (std::is_same_v<Pressers, Alone> && team.member != 0) return;
    // Only now, since the search needs all registers.
    const Body body = grains.body(now);
    Contacts contacts{row, step, near.touches + mine.first, found.count, {found.count}};
    if (team.member == 0) {
      near.rows[row].touches = found.count;
      if (found.count > (near.walls_appear ? 0 : 1)) sort_out(contacts, found, body);
    }
    if constexpr (std::is_same_v<Pressers, Alone>) {
      press(contacts, mine, body, center, Alone{});
    } else {
      team.meet();
      contacts.sorted = team.from(0, contacts.sorted);
      // Contacts that are too many to remember must come one after another.
      if (contacts.sorted.visible > NearWalls::memory_slots) team.size = 1;
      if (team.member < team.size) press(contacts, mine, body, center, team);
    }
  }

 private:
  /// What sort_out has found.
  struct Sorted {
    Index visible;
    Index last = 0;        ///< Of the visible ones.
    Index remembered = 0;  ///< For the next step, so far.
    float crowding = 1;
  };

  struct Contacts {
    Index row;
    Step step;
    FacetTouch* touches;
    Index count;
    Sorted sorted;
  };

  /// One touch that pushes.
  struct Pressed {
    Index k;
    FacetTouch facet;
    Vec3d point;
    Vec3f surface;  ///< The wall's velocity there.
    Sphere::Contact contact;
    Response response;
    typename Tier::State state;
    Index before;  ///< Its memory.
  };

  /// Its part of the grain's load.
  struct Push {
    Vec3f force, torque;
    float per_mass;
    Squeeze squeeze;

    [[nodiscard]] SALTATION_HD Acceleration added_to(const Acceleration& load) const {
      return {scale_add(per_mass, force, load.linear),
              scale_add(Sphere::spin_per_torque * per_mass, torque, load.angular),
              load.squeeze.with(squeeze)};
    }
  };

  /// Tells the touches that push from those that do not, and gives each its weight.
  SALTATION_HD void sort_out(Contacts& contacts, Touches found, const Body& body) const {
    const float radius = radius_of(body.position);
    auto& [row, step, touches, count, sorted] = contacts;
    auto& [visible, last, remembered, crowding] = sorted;
    if (this->may_cut(near.rows[row].grain, step)) {
      remembered = SetBackWalls{walls, near, row, step, touches, count, radius}();
      if (remembered > 0) found.judged = 0;
    }
    visible = 0;
    for (Index k = 0; k < count; ++k) {
      const bool reaches =
          touches[k].overlap > 0 || (Tier::sticky && touches[k].overlap > -range &&
                                     near.predecessor(row, step, touches[k].normal) != no_index);
      if (reaches && !found.hides(touches, k, radius)) {
        last = k;
        ++visible;
      } else {
        touches[k].role = FacetTouch::hidden;
      }
    }
    if (visible > 1) {
      const auto& pair = pair_with(body, walls.pose(touches[last].wall, step));
      crowding =
          ShareTouches{{touches, count, Tier::sticky ? range : 0, Tier::is_hertzian(pair.model)},
                       radius}(visible);
    }
    // A wall's touches lie together.
    if (visible < count && touches[0].wall != touches[count - 1].wall)
      prefer_flush_walls(touches, count, radius, &walls.pose(0, step));
  }

  /// Sums the loads of the visible touches, in their order.
  template <class Members>
  SALTATION_HD void press(Contacts& contacts, const WallRow& mine, const Body& body, Vec3l center,
                          Members team) const {
    const Index row = contacts.row;
    const Step step = contacts.step;
    const Sorted& sorted = contacts.sorted;
    const float mass = Sphere::mass(body.position, this->density_of(body));
    const std::uint32_t mark = statistics.wanted() ? WallLoad::unmarked : WallLoad::mark_of(step);
    const bool maps = near.contact_records != nullptr && !statistics.wanted();
    Acceleration load{};
    Index mapped = 0;
    [[maybe_unused]] std::uint32_t taken = 0;
    for (Index first = 0; first <= sorted.last; first += team.size) {
      Pressed at{first + team.member};
      const bool pushes =
          sorted.visible > 0 && at.k <= sorted.last && work_out(contacts, body, center, mass, at);
      if (pushes && !statistics.wanted())
        this->watch_depth(at.contact, at.contact.radius, mine.grain, step);
      team.each(pushes, push_of(at, mass, sorted.visible == 1),
                [&](const Push& push) { load = push.added_to(load); });
      // The grain is waiting for its load, and nothing waits for the rest.
      if (first + team.size > sorted.last && team.member == 0) near.loads[row].publish(load, mark);
      if constexpr (Tier::tallies) {
        if (!pushes) continue;
        const Response& response = at.response;
        this->go_on(at.state.tally, at.before, taken, row, step, at.facet, at.contact,
                    {response.force, response.couple, response.stored});
        if (!remember(contacts, pushes, at, team)) this->drop(at.state.tally, row);
      } else {
        remember(contacts, pushes, at, team);
      }
      const Index nth = maps ? team.claim_one(mapped, pushes) : 0;
      if (pushes) report(contacts, mine, body, at, nth);
    }
    if constexpr (Tier::tallies) this->close_others(taken, row, mine.grain, step);
    if (team.member == 0 && sorted.remembered < NearWalls::memory_slots)
      near.memories.set_key(near.memory(row, sorted.remembered, step + 1), 0);
    const MapContacts enter{walls,
                            near,
                            space,
                            row,
                            step,
                            contacts.touches,
                            contacts.count,
                            center,
                            radius_of(body.position),
                            mass};
    team.meet();
    for (Index k = team.member; k < mapped; k += team.size)
      enter(near.contact_records[mine.first + k]);
  }

  /// Completes `at`, and returns whether that touch pushes.
  SALTATION_HD bool work_out(const Contacts& contacts, const Body& body, Vec3l center, float mass,
                             Pressed& at) const {
    const auto& [row, step, touches, count, sorted] = contacts;
    at.facet = touches[at.k];
    if (at.facet.role != FacetTouch::visible) return false;
    const Pose& pose = walls.pose(at.facet.wall, step);
    at.point = at.facet.point(space, walls.seen_by(at.facet.wall, step, space, center),
                              radius_of(body.position));
    at.surface = pose.surface_velocity(at.point, at.facet.normal);
    const float share = sorted.visible > 1 ? mass * reciprocal(sorted.crowding) : mass;
    at.contact = Sphere::contact(body, at.facet.normal, at.facet.overlap,
                                 this->reduced_mass(share, pose, step, at.point, at.facet.normal),
                                 at.surface, pose.spin);
    const auto& pair = pair_with(body, pose).model;
    const Index before = at.before = near.predecessor(row, step, at.facet.normal);
    if (!acts<Tier>(at.facet.overlap > 0, before != no_index,
                    [&] { return Tier::holds(pair, at.contact); })) {
      touches[at.k].role = FacetTouch::hidden;
      return false;
    }
    if (body.spin.tag.material() >= this->first_fixed) return false;
    at.state = Tier::unpacked(before != no_index
                                  ? history(row, before, step).template read<Tier::most_words>()
                                  : History<Tier::most_words>{});
    at.response = Tier::respond(pair, at.contact, at.state);
    return true;
  }

  SALTATION_HD static Push push_of(const Pressed& at, float mass, bool alone) {
    const float per_mass = at.facet.weight * reciprocal(mass);
    const float vibration = alone && Stability::too_brief(at.contact, at.response)
                                ? Stability::limit
                                : Stability::per_wall_contact * per_mass * at.response.rigidity;
    return {at.response.force, at.response.torque, per_mass, {vibration, at.facet.overlap, 1}};
  }

  /// Tells the wall's totals, its drive and its map, or the statistics. It is the
  /// `nth` of its row that pushes.
  SALTATION_HD void report(const Contacts& contacts, const WallRow& mine, const Body& body,
                           const Pressed& at, Index nth) const {
    const auto& [k, facet, point, surface, contact, response, state, before] = at;
    Base::report(contacts.row, mine.grain, contacts.step, facet, point, surface,
                 contact.arm * facet.normal, response,
                 (facet.weight * contact.radius) * response.couple);
    if (near.contact_records != nullptr && !statistics.wanted()) {
      near.contact_records[mine.first + nth] = {
          k, facet.weight * response.force, contact.velocity, body.motion.velocity - surface,
          facet.weight * sliding_load(response, facet.normal)};
    }
  }

  [[nodiscard]] SALTATION_HD HistoryWords history(Index row, Index slot, Step step) const {
    const HistoryWords words = near.memories.history(near.memory(row, slot, step));
    return {words.first, 1, Tier::words(words.count)};
  }

  /// Of more contacts than there are slots, those that are close together share their springs.
  /// Returns whether this one has a slot.
  template <class Members>
  SALTATION_HD bool remember(Contacts& contacts, bool pushes, const Pressed& at,
                             Members team) const {
    auto& [row, step, touches, count, sorted] = contacts;
    if (sorted.remembered >= NearWalls::memory_slots) return false;
    for (Index k = 0; pushes && sorted.visible > NearWalls::memory_slots && k < sorted.remembered;
         ++k) {
      if (dot(normal_of(near.key(row, k, step + 1)), at.facet.normal) > NearWalls::closeness)
        return false;
    }
    const Index slot = team.claim_one(sorted.remembered, pushes);
    if (!pushes || slot >= NearWalls::memory_slots) return false;
    near.memories.set_key(near.memory(row, slot, step + 1), wall_key(at.facet.normal));
    history(row, slot, step + 1).write(Tier::packed(at.state, dither_of(step)));
    return true;
  }
};

}  // namespace saltation::dem
