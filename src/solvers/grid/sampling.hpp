#pragma once

#include "solvers/frame.hpp"
#include "solvers/grid/boundaries.hpp"
#include "solvers/grid/fluid_meter.hpp"

namespace saltation {

Conversions conversions_of(const GridSystem& system);

/// The fields at points, linear between the centres of the cells round each. Collective.
std::vector<Sample> sample_fields(const GridSystem& system, const Boundaries& boundaries,
                                  FluidMeter& meter, const Fields& fields,
                                  std::span<const Vec3d> points, Step step);

}  // namespace saltation
