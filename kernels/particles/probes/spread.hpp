#pragma once

#include "kernels/core/exact_sums.hpp"
#include "kernels/particles/probes/selection.hpp"

namespace saltation::dem {

/// Sums a number that each grain carries, and its square.
struct SumMoments {
  static constexpr auto name = "output.sum_moments";
  enum Sum { count, value, square, sums };

  Selection selection;
  Column<double> column;
  double unit;  ///< Keeps the squares within the range of a float.
  ExactSums exact_sums;

  SALTATION_HD void operator()(Index i, Step step) const {
    if (!selection.grains.tag(i, step).live() || !selection.takes(i)) return;
    const double own = selection.grains.attached(column, i) / unit;
    exact_sums.add(count, i, 1.0F);
    exact_sums.add(value, i, own);
    exact_sums.add(square, i, own * own);
  }
};

}  // namespace saltation::dem
