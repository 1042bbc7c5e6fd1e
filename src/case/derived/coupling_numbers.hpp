#pragma once

#include <optional>

#include "case/case.hpp"
#include "case/derived/shapes.hpp"
#include "case/derived/time_step.hpp"

// What follows from a case that has both grains and a grid.

namespace saltation {

/// The case as its fluid and heat see it: without grains, and in the fluid's steps. A case that is
/// not coupled stays as it is.
Case on_grid(const Case& setup);

/// A material's density, and the heat capacity of its volume (0 without heat), over the fluid's.
inline std::pair<double, double> over_fluid(const Material& material, const Grid& grid) {
  const double density = material.density / grid.fluid->density;
  return {density, grid.heat ? density * material.heat_capacity / grid.heat->heat_capacity : 0};
}

/// Whether the grains' weight would set a closed vessel ringing, which its cells then damp by
/// giving way three times as much.
bool rings(const Case& setup);

/// Mapping a grain to the cells spreads it with a variance of a quarter of a cell squared. Each
/// pass of diffusion adds twice its `share`.
struct Smoothing {
  static constexpr int most_passes = 6;
  static constexpr double most_share = 1.0 / 8;

  int passes;
  double share;
};
Smoothing smoothing_of(const Grid& grid);

/// The longest step of the fluid, and the longest time between two exchanges with the grains.
StepLimit fluid_step_limit(const Case& setup);
StepLimit exchange_limit(const Case& setup, double fluid_step);

/// Superficial speeds at which the free grains' weight is borne, if they are packed as below.
struct Fluidization {
  static constexpr double solid_fraction = 0.6;

  double by_drag_law, by_ergun;
};
std::optional<Fluidization> minimum_fluidization(const Case& setup);

}  // namespace saltation
