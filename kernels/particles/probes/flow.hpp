#pragma once

#include "kernels/core/exact_sums.hpp"
#include "kernels/particles/probes/sieve.hpp"

namespace saltation::dem {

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
  ExactSums exact_sums;
  SieveSums sieve;
  Index first;  ///< Of the grains to look at.

  SALTATION_HD void operator()(Index k, Step step) const {
    const Index i = first + k;
    const Body body = selection.grains.body(selection.grains.at(step) + i);
    if (body.spin.tag.any(Tag::ghost) || !selection.takes(i)) return;
    if (gate.distance(selection.absolute_position(i, body)) <= 0) return;
    const float weight = body.spin.tag.live() ? live_weight : gone_weight;
    exact_sums.add(count, i, weight);
    exact_sums.add(mass, i, weight * selection.mass(i, step));
    sieve.add(0, selection, i, step, weight);
  }
};

/// Follows a step, and sums the grains that it has taken through a gate with bounds.
struct CountCrossings {
  static constexpr auto name = "probes.count_crossings";

  Selection selection;
  Gate gate;
  ExactSums exact_sums;  ///< As that of CountBeyond.
  SieveSums sieve;

  SALTATION_HD void operator()(Index i, Step step) const {
    const Grains& grains = selection.grains;
    if (!grains.tag(i, step).live() || !selection.takes(i)) return;
    const Position local = grains.position(grains.at(step + 1) + i);
    const Vec3l stride = separation(local, grains.position(grains.at(step) + i)).as<std::int64_t>();
    const Vec3l to = selection.space.wrapped(absolute_position(local, grains.identity[i]));
    const double before = gate.distance(to - stride);
    const double after = gate.distance(to);
    if ((before > 0) == (after > 0)) return;
    const Vec3l back = nearest(after / (after - before) * stride.as<double>());
    if (!gate.spans(selection.space.wrapped(to - back).as<double>())) return;
    const float weight = after > 0 ? 1.0F : -1.0F;
    exact_sums.add(CountBeyond::count, i, weight);
    exact_sums.add(CountBeyond::mass, i, weight * selection.mass(i, step));
    sieve.add(0, selection, i, step, weight);
  }
};

/// Sums density times speed over the sections that a gate cuts out of the grains.
struct MeasureFlux {
  static constexpr auto name = "output.measure_flux";

  Selection selection;
  Gate gate;
  ExactSums exact_sums;

  SALTATION_HD void operator()(Index i, Step step) const {
    const Body body = selection.observed(i, step);
    if (!body.spin.tag.live() || !selection.takes(i)) return;
    const Vec3l position = selection.absolute_position(i, body);
    const double distance = gate.distance(position);
    const double section = Sphere::section(body.position, distance, selection.mass(body));
    if (section > 0 && gate.spans(scale_add(-distance, gate.normal, position.as<double>())))
      exact_sums.add(0, i, section * dot(body.motion.velocity.as<double>(), gate.normal));
  }
};

}  // namespace saltation::dem
