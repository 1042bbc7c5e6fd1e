#pragma once

#include "kernels/measure/selection.hpp"
#include "kernels/measure/tally.hpp"

namespace saltation {

/// A plane that divides the domain, or the part of one that lies in two volumes.
struct Gate {
  Vec3d point, normal;
  Volume bounds[2];

  [[nodiscard]] SALTATION_HD double distance(Vec3l position) const {
    return dot(position.as<double>() - point, normal);
  }

  /// For a point of the plane. A volume may end exactly on that.
  [[nodiscard]] SALTATION_HD bool spans(Vec3d crossing) const {
    constexpr double rounding = 4;
    return length(bounds[0].confine(crossing, 0) - crossing) < rounding &&
           length(bounds[1].confine(crossing, 0) - crossing) < rounding;
  }
};

/// Sums the grains whose centres are beyond a gate. Those that have left the run since the last
/// rebuild still lie where they left it.
struct CountBeyond {
  static constexpr auto name = "output.count_beyond";
  enum Sum { count, mass, sums };

  Selection selection;
  Gate gate;
  float live_weight, gone_weight;
  Tally tally;
  Index first;  ///< Of the grains to look at.

  SALTATION_HD void operator()(Index k, Step step) const {
    const Index i = first + k;
    const Body body = selection.grains.body(selection.grains.at(step) + i);
    if (body.spin.tag.any(Tag::ghost) || !selection.takes(i)) return;
    if (gate.distance(selection.position(i, body)) <= 0) return;
    const float weight = body.spin.tag.live() ? live_weight : gone_weight;
    tally.add(count, i, weight);
    tally.add(mass, i, weight * selection.mass(body));
  }
};

/// Follows a step, and sums the grains that it has taken through a gate with bounds.
struct CountCrossings {
  static constexpr auto name = "probes.count_crossings";

  Selection selection;
  Gate gate;
  Tally tally;  ///< As that of CountBeyond.

  SALTATION_HD void operator()(Index i, Step step) const {
    const Grains& grains = selection.grains;
    if (!grains.tag(i, step).live() || !selection.takes(i)) return;
    const Place place = grains.place(grains.at(step + 1) + i);
    const Vec3l stride = separation(place, grains.place(grains.at(step) + i)).as<std::int64_t>();
    const Vec3l to = selection.space.wrapped(position_of(place, grains.label[i]));
    const double before = gate.distance(to - stride);
    const double after = gate.distance(to);
    if ((before > 0) == (after > 0)) return;
    const Vec3l back = nearest(after / (after - before) * stride.as<double>());
    if (!gate.spans(selection.space.wrapped(to - back).as<double>())) return;
    const float weight = after > 0 ? 1.0F : -1.0F;
    tally.add(CountBeyond::count, i, weight);
    tally.add(CountBeyond::mass, i, weight * selection.mass(grains.body(grains.at(step) + i)));
  }
};

/// Sums density times speed over the discs that a gate cuts out of the grains.
struct MeasureFlux {
  static constexpr auto name = "output.measure_flux";

  Selection selection;
  Gate gate;
  Tally tally;

  SALTATION_HD void operator()(Index i, Step step) const {
    const Body body = selection.observed(i, step);
    if (!body.spin.tag.live() || !selection.takes(i)) return;
    const double radius = body.place.radius;
    const Vec3l position = selection.position(i, body);
    const double distance = gate.distance(position);
    const double x = distance / radius;
    if (x * x >= 1 || !gate.spans(scale_add(-distance, gate.normal, position.as<double>()))) return;
    const double speed = dot(body.motion.velocity.as<double>(), gate.normal);
    tally.add(0, i, selection.mass(body) * 0.75 * (1 - x * x) / radius * speed);
  }
};

}  // namespace saltation
