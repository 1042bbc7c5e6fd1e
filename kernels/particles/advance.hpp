#pragma once

#include "kernels/core/clock.hpp"
#include "kernels/halo/ghosts.hpp"
#include "kernels/measure/tally.hpp"
#include "kernels/particles/forces.hpp"
#include "kernels/particles/integrate.hpp"
#include "kernels/particles/sinks.hpp"

namespace saltation {

/// The sums of the grains that have left: for all of them, and then for those of each sink.
struct Departures {
  enum Sum { count, mass, sums };

  Space space;
  Sinks sinks;
  Tally tally;
  const double* densities;

  SALTATION_HD static int first_of(std::size_t sink) { return static_cast<int>(sink + 1) * sums; }
};

/// One step of one grain: its contacts, then its kick and its drift. An item is a row of the lists,
/// and of the threads that share a grain the last to end moves it.
template <class Rule, class Fetch = PlainFetch>
struct Advance {
  static constexpr auto name = "particles.advance";
  static constexpr int min_blocks = 6;  // with fewer registers the sums spill, which costs more

  Forces<Rule, Fetch> forces;
  const Index* tiles;  ///< The tiles to take; null for all.
  Index items;
  Ghosting ghosting;
  Departures departures;
  Brake brake;
  float range;      ///< How far a grain may travel on one list.
  bool alternates;  ///< Whether odd steps sweep backwards.

  [[nodiscard]] SALTATION_HD bool backwards(Step step) const {
    return alternates && sweeps_backwards(step);
  }

  [[nodiscard]] SALTATION_HD Index row_of(Index item) const {
    return tiles == nullptr ? item : tiles[item / tile_size] * tile_size + item % tile_size;
  }

  SALTATION_HD void operator()(Index item, Step step) const {
    const Grains& grains = forces.grains;
    const Index row = row_of(item);
    if (row >= forces.neighbours.rows) return;
    const Index now = grains.at(step);
    prefetch(grains.remainder + forces.grain_of(row));
    const Body body = forces.body_in(row, now);
    look_ahead(item, step, body.spin.tag);
    ContactSum sum = forces.template contacts<true>(row, now, body);
    if (forces.join(row, sum)) finish(forces.grain_of(row), step, body, sum);
  }

  SALTATION_HD void finish(Index i, Step step, Body body, const ContactSum& sum) const {
    const Grains& grains = forces.grains;
    if (body.spin.tag.any(Tag::ghost)) return;
    if (!body.spin.tag.any(Tag::gone)) {
      const Acceleration change = forces.template total<true>(i, body.spin.tag, sum, step);
      Remainder remainder = grains.remainder[i];
      kick(body, remainder, kick_length(step) * change.linear, kick_length(step) * change.angular);
      drift(body, remainder, grains.label[i]);
      grains.remainder[i] = remainder;
      watch(i, step, body, sum.resolved());
      if (body.spin.tag.any(Tag::near_exit)) leave_if_outside(i, step, body);
    }
    ghosting.write(grains, i, step + 1, body);
  }

 private:
  /// Fetches what a block that starts a microsecond or two from now will wait for first.
  SALTATION_HD void look_ahead(Index item, Step step, Tag typical) const {
    constexpr Index lead = 16384;
    const Index later = backwards(step) ? item - lead : item + lead;
    if (later >= items) return;
    const Grains& grains = forces.grains;
    const Index row = row_of(later);
    if (forces.is_fine(row)) {
      prefetch(grains.place + grains.at(step) + row);
      prefetch(grains.motion + grains.at(step) + row);
      prefetch(grains.spin + grains.at(step) + row);
    }
    forces.prefetch_lists(row, typical.close());
  }

  /// Stops the batch before the lists can miss a contact, or when the run has blown up.
  SALTATION_HD void watch(Index i, Step step, Body& body, bool resolved) const {
    const float speed_squared = dot(body.motion.velocity, body.motion.velocity);
    const float stride = speed_squared * inverse_root(speed_squared);
    if (!resolved || !(stride <= radius_of(body.place))) {
      brake.fail(step, resolved ? FaultKind::too_fast : FaultKind::too_stiff,
                 forces.grains.label[i].id);
    }
    body.motion.travel(stride);
    if (body.motion.travelled > range) brake.pull(step);
  }

  SALTATION_HD void leave_if_outside(Index i, Step step, Body& body) const {
    const Vec3l position = position_of(body.place, forces.grains.label[i]);
    const Vec3l wrapped = departures.space.wrapped(position);
    const Index sink = departures.sinks.around(wrapped.as<double>(), 0);
    if (sink == no_index && !departures.space.near_exit(position, 0)) return;
    const double density = departures.densities[body.spin.tag.material()];
    const auto add_from = [&](int first) {
      departures.tally.add(first + Departures::count, i, 1.0F);
      departures.tally.add(first + Departures::mass, i,
                           mass_of<double>(body.place.radius, density));
    };
    add_from(0);
    if (sink != no_index) add_from(Departures::first_of(sink));
    forces.grains.remainder[i] = bits_as<Remainder>(Farewell{step + 1, sink});
    body.spin.tag = body.spin.tag.as_gone();
  }
};

}  // namespace saltation
