#pragma once

#include "kernels/particles/wall_contact/wide_sum.hpp"
#include "kernels/walls/chart.hpp"

namespace saltation::dem {

/// How a facet is shown. An element is a small triangle of a mesh, or a quadrangle of a chart.
struct MapLayout {
  enum Kind : Index {
    none,    ///< Its wall is not mapped.
    whole,   ///< As the element `index`.
    sliver,  ///< The same, but too narrow to bear a contact that a neighbour can.
    chart,   ///< As the elements of the chart `index`.
  };
  enum Wear : Index { no_wear, by_sliding, by_cutting, by_both };

  Index index : 28;
  Kind kind : 2;
  Wear wear : 2;
};

/// What the grains do to an element: impulses, the second in the wall's own axes, and the work of
/// each law of wear.
struct ElementSums {
  enum Sum { pressure = 0, shear = 1, sliding = 4, cutting, sums };
  static constexpr int laws = sums - sliding;
};

/// A contact of this step, as the maps need it.
struct WallContactRecord {
  Index touch;
  Vec3f force;     ///< On the grain.
  Vec3f slip;      ///< The velocity of its surface against the wall's.
  Vec3f approach;  ///< That of its centre.
  float sliding_load;
};

/// The maps of pressure, shear and wear. All are null if no wall is mapped.
struct MapElements {
  const MapLayout* layouts;  ///< For each facet.
  const Chart* charts;       ///< In their walls' own frames.
  WideSum* sums;

  /// All low words go first, so that a GPU waits for memory once. Only an impact cuts.
  SALTATION_HD void add(Index element, const float (&values)[ElementSums::cutting],
                        float cutting) const {
    WideSum* const own = sums + std::size_t{element} * ElementSums::sums;
    WideSum more[ElementSums::cutting];
    std::uint64_t before[ElementSums::cutting];
    SALTATION_UNROLL_FULLY
    for (int k = 0; k < ElementSums::cutting; ++k)
      before[k] = own[k].add_low(more[k] = WideSum::of(values[k]));
    SALTATION_UNROLL_FULLY
    for (int k = 0; k < ElementSums::cutting; ++k) own[k].add_high(more[k], before[k]);
    if (cutting != 0) own[ElementSums::cutting].add(WideSum::of(cutting));
  }
};

}  // namespace saltation::dem
