#include "case/derived/coupling_numbers.hpp"

#include <algorithm>

#include "case/derived/borders.hpp"
#include "case/derived/constants.hpp"
#include "case/derived/free_walls.hpp"
#include "case/derived/lattice_numbers.hpp"
#include "case/derived/streams.hpp"
#include "case/grain_shapes/areas.hpp"
#include "kernels/coupling/closures.hpp"

namespace saltation {
namespace {

static_assert(Fluidization::solid_fraction == packed);

/// The mean of d^2 by number.
double mean_square(const Diameter& diameter) {
  const auto within = [&](double low, double high) {
    const double number = (low * low + low * high + high * high) / 3;
    if (!diameter.by_mass || high < 1.001 * low) return number;
    return 2 * logarithm(high / low) / (1 / (low * low) - 1 / (high * high));
  };
  double mean = diameter.classes.empty() ? within(diameter.min, diameter.max) : 0;
  for (const auto& [min, max, share] : diameter.classes) mean += share * within(min, max);
  return mean;
}

/// The surface of a group's grains over that of their spheres of equal volume.
double mean_surface(const Case& setup, const Group& group) {
  double own = 0;
  double spheres = 0;
  for (const auto [index, share] : group.shapes) {
    const GrainShape& shape = setup.shapes[index];
    const double weight = share * (group.own_sizes ? shape.diameter * shape.diameter : 1);
    own += weight * relative_surface(shape);
    spheres += weight;
  }
  return group.shapes.empty() ? 1 : own / spheres;
}

/// No grain of a group has more drag than this gives. A shadow is at most half the surface, and at
/// most that of the bounding sphere.
coupling::Outline bluntest_outline(const Case& setup, const Group& group) {
  double surface = 1;
  for (const ShapeShare& part : group.shapes)
    surface = std::max(surface, relative_surface(setup.shapes[part.shape]));
  const double shadow = std::min(2 * surface, group.bulkiness * group.bulkiness);
  return {static_cast<float>(surface), static_cast<float>(shadow), static_cast<float>(2 * surface)};
}

/// All the grains that are fixed, or all that are free. The surface is that of the real grains.
struct Bed {
  double volume = 0, mass = 0, surface = 0;

  Bed(const Case& setup, bool fixed) {
    for (const Group& group : setup.groups) {
      if (group.fixed != fixed || !group.has_grains()) continue;
      // A stream counts with what it brings in ten seconds, as the step must not depend on the end.
      const StreamSource* stream = group.stream();
      const double each = mean_mass(setup, group);
      const Vec3d sides = setup.domain.max - setup.domain.min;
      const double count =
          stream == nullptr
              ? static_cast<double>(group.count)
              : std::min({10 * stream->rate.greatest() / (stream->by_mass ? each : 1),
                          stream->most_count, stream->most_mass / each,
                          packed * sides.x * sides.y * sides.z / mean_volume(group.diameter)});
      volume += count * mean_volume(group.diameter);
      mass += count * each;
      surface += count * pi * mean_square(group.diameter) *
                 setup.materials[group.material].coarse_grain * mean_surface(setup, group);
    }
  }

  [[nodiscard]] double sauter_diameter() const { return 6 * volume / surface; }
};

double reynolds_of(const Fluid& fluid, double speed, double diameter) {
  return fluid.density * speed * diameter / fluid.viscosity;
}

double drag_of(DragLaw law, double solid, double reynolds) {
  return coupling::drag_factor(law, static_cast<float>(solid), static_cast<float>(reynolds));
}

/// Of the pressure, through packed grains at a superficial speed.
double gradient_of(DragLaw law, const Fluid& fluid, double diameter, double speed) {
  return 18 * fluid.viscosity * speed * packed / ((1 - packed) * diameter * diameter) *
         drag_of(law, packed, reynolds_of(fluid, speed, diameter));
}

/// The weight of the free grains, and the resistance of the fixed ones to the inlets.
double pressure_drop(const Case& setup) {
  const Grid& grid = *setup.grid;
  const Vec3d sides = setup.domain.max - setup.domain.min;
  const double room = sides.x * sides.y * sides.z;
  const Bed free(setup, false);
  const double head = dot(highest(setup.gravity, -setup.gravity), sides);
  const double weight = std::abs(free.mass - grid.fluid->density * free.volume) * head / room;
  const Bed fixed(setup, true);
  double resistance = 0;
  for (const Border& border : grid.borders) {
    if (border.flow != FlowRule::inlet || fixed.volume == 0) continue;
    const double area = room / sides[border.face / 2];
    const double speed = std::abs(inward_speed(border)) * area_of(border, setup.domain) / area;
    resistance = std::max(resistance, fixed.volume / (packed * area) *
                                          gradient_of(grid.coupling->drag, *grid.fluid,
                                                      fixed.sauter_diameter(), speed));
  }
  return weight + resistance;
}

/// A share of the time in which the quickest grain takes on the fluid's velocity or temperature.
StepLimit response_limit(const Case& setup) {
  const Grid& grid = *setup.grid;
  const Fluid& fluid = *grid.fluid;
  // Grains may pack, and then respond ten times as fast as alone, or more.
  const double solid = grid.coupling->one_way ? 0 : packed;
  const double share = grid.coupling->one_way ? 1.0 / 32 : 1.0 / 4;
  StepLimit limit{infinity, ""};
  for (const Group& group : setup.groups) {
    if (!group.has_grains()) continue;
    const Material& material = setup.materials[group.material];
    const double diameter = group.finest() / material.coarse_grain;
    const double inertia = share * material.density * diameter * diameter;
    const double reynolds = reynolds_of(fluid, (1 - solid) * fluid.speed, diameter);
    const coupling::Outline outline = bluntest_outline(setup, group);
    if (!group.fixed) {
      // In a bed the drag law takes the Sauter diameter.
      const double size = solid > 0 ? outline.surface : 1;
      const double drag =
          size * drag_of(grid.coupling->drag, solid, reynolds / size) *
          coupling::shape_factor(outline, static_cast<float>(solid), static_cast<float>(reynolds));
      const double added =
          grid.coupling->added_mass ? std::max(0.5 * fluid.density / material.density, 1.0) : 1;
      limit.apply(added * inertia / (18 * fluid.viscosity * (1 - solid) * drag),
                  "the grains' response to drag");
    }
    if (!grid.heat || !group.temperature) continue;
    const double prandtl = fluid.viscosity * grid.heat->heat_capacity / grid.heat->conductivity;
    const double transfer =
        coupling::nusselt(static_cast<float>(solid), static_cast<float>(reynolds),
                          static_cast<float>(power(prandtl, 1.0 / 3)));
    limit.apply(inertia * material.heat_capacity /
                    (6 * grid.heat->conductivity * transfer * outline.surface),
                "the grains' response to heat");
  }
  return limit;
}

/// Over the fluid's.
double greatest_bed_conductivity(const Case& setup) {
  double ratio = 1;
  for (const Group& group : setup.groups)
    ratio = std::max(ratio,
                     setup.materials[group.material].conductivity / setup.grid->heat->conductivity);
  return coupling::bed_conductivity(static_cast<float>(packed), static_cast<float>(ratio));
}

double speed_that_gives(double gradient, DragLaw law, const Fluid& fluid, double diameter) {
  double low = 1e-12;
  double high = 1e4;
  while (high > (1 + 1e-6) * low) {
    const double middle = std::sqrt(low * high);
    (gradient_of(law, fluid, diameter, middle) < gradient ? low : high) = middle;
  }
  return low;
}

}  // namespace

Case on_grid(const Case& setup) {
  if (!setup.grid->coupling) return setup;
  const Coupling& coupling = *setup.grid->coupling;
  Case seen{.name = setup.name,
            .domain = setup.domain,
            .gravity = setup.gravity,
            .time_step = coupling.fluid_step,
            .steps = coupling.fluid_steps_by(setup.steps),
            .materials = setup.materials,
            .walls = setup.walls,
            .grid = setup.grid,
            .output = setup.output,
            .execution = setup.execution};
  for (Wall& wall : seen.walls) {
    for (Step* step : {&wall.active_from, &wall.active_until}) {
      if (*step != never) *step = coupling.fluid_steps_by(*step);
    }
  }
  std::erase_if(seen.output.fields, [&](const std::string& field) {
    return field != "velocity" && field != "pressure" && field != "solid_fraction" &&
           (field != "temperature" || !seen.grid->heat);
  });
  return seen;
}

bool rings(const Case& setup) {
  const Grid& grid = *setup.grid;
  if (!grid.porous() || has_outlet(grid)) return false;
  const Vec3d periods = periods_of(setup.domain);
  return (setup.gravity.x != 0 && periods.x == 0) || (setup.gravity.y != 0 && periods.y == 0) ||
         (setup.gravity.z != 0 && periods.z == 0);
}

Smoothing smoothing_of(const Grid& grid) {
  const double width = grid.coupling->smoothing / grid.cell;
  const double missing = std::min(width * width - 0.25, 1e6);
  if (!grid.porous() || missing < 1e-6) return {0, 0};
  const double passes = std::ceil(missing / (2 * Smoothing::most_share));
  return {static_cast<int>(passes), missing / (2 * passes)};
}

StepLimit fluid_step_limit(const Case& setup) {
  const Grid& grid = *setup.grid;
  StepLimit limit = grid_step_limit(on_grid(setup));
  if (!grid.coupling->one_way) {
    limit.apply(grid.cell * std::sqrt(0.01 * grid.fluid->density /
                                      (pressure_drop(setup) * (rings(setup) ? 3 : 1))),
                "a density change of 3% across the grains");
  }
  if (grid.coupling->resolved) return limit;
  if (grid.porous() && grid.heat) {
    const Heat& heat = *grid.heat;
    limit.apply((1 - packed) * grid.cell * grid.cell * heat.density * heat.heat_capacity /
                    (16 * heat.conductivity * greatest_bed_conductivity(setup)),
                "a Fourier number of 1/16 between packed grains");
  }
  const auto [step, reason] = response_limit(setup);
  limit.apply(step, reason);
  return limit;
}

StepLimit exchange_limit(const Case& setup, double fluid_step) {
  const Grid& grid = *setup.grid;
  if (grid.coupling->resolved) return {fluid_step, "the resolved model"};
  if (fluid_meets_driven_walls(setup)) return {fluid_step, "a free wall or a servo in the fluid"};
  StepLimit limit = response_limit(setup);
  limit.apply(0.45 * grid.cell / grid.fluid->speed, "the time to cross half a cell");
  limit.apply(32 * fluid_step, "32 steps of the fluid");
  for (const Group& group : setup.groups) {
    if (!group.has_grains() || group.fixed || grid.coupling->one_way) continue;
    // Grains swing on the fluid's compressibility, the faster the lighter they are.
    const double ratio = setup.materials[group.material].density / grid.fluid->density;
    limit.apply(0.7 * std::sqrt(ratio) * fluid_step, "the ratio of the densities");
  }
  return limit;
}

std::optional<Fluidization> minimum_fluidization(const Case& setup) {
  const Fluid& fluid = *setup.grid->fluid;
  const Bed bed(setup, false);
  const double gradient = packed * (bed.mass / bed.volume - fluid.density) * length(setup.gravity);
  if (!(gradient > 0)) return std::nullopt;
  const auto by = [&](DragLaw law) {
    return speed_that_gives(gradient, law, fluid, bed.sauter_diameter());
  };
  return Fluidization{by(setup.grid->coupling->drag), by(DragLaw::gidaspow)};
}

}  // namespace saltation
