#pragma once

#include "kernels/particles/wall_contact/map_elements.hpp"

namespace saltation::dem {

/// Sums the work of each law of wear over the elements of one wall.
struct SumWear {
  static constexpr auto name = "output.sum_wear";

  const WideSum* elements;
  WideSum* totals;

  SALTATION_HD void operator()(Index element, Step /*step*/) const {
    const WideSum* own = elements + std::size_t{element} * ElementSums::sums + ElementSums::sliding;
    for (int law = 0; law < ElementSums::laws; ++law) {
      if (own[law].low != 0 || own[law].high != 0) totals[law].add(own[law]);
    }
  }
};

}  // namespace saltation::dem
