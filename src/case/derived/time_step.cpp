#include "case/derived/time_step.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/units.hpp"
#include "case/derived/bond_step.hpp"
#include "case/derived/constants.hpp"
#include "case/derived/expected_contacts.hpp"
#include "case/derived/free_walls.hpp"
#include "case/derived/shapes.hpp"
#include "case/derived/unit_shapes.hpp"
#include "case/grain_shapes/thickness.hpp"
#include "kernels/particles/contact/guard.hpp"
#include "kernels/particles/contact/models/liquid.hpp"

namespace saltation {
namespace {

/// How many contacts of a grain bear the load of a bed, in effect.
constexpr double bed_contacts = 6;
/// The share of the guard's limit that such a grain may use. Others have more contacts, or lie in
/// chains of force.
constexpr double bed_margin = 0.5;

/// The longest step at which the lighter grain of a pair is stable, with this overlap at each of so
/// many contacts. The rigidity is that of Sphere::response.
double stable_step(const Partners& partners, double overlap, double contacts, Briskness shape) {
  const ContactPair& pair = partners.pair;
  const dem::Coefficients& springs = partners.springs;
  const double size = partners.is_linear() ? 1 : std::sqrt(partners.radius * overlap);
  const double normal = springs.normal * size;
  const double tangential = pair.friction > 0 ? springs.tangential * size : 0;
  const double share = partners.radius / partners.smaller_radius();
  const double rolling = dem::RollingFriction::stiffness(pair.rolling_friction, normal);
  // A third of the contacts are taken to be between flat faces.
  const double rocking = shape.rocking * overlap / partners.smaller_radius() * normal / 3;
  const double stiffness =
      shape.bed * std::max(dem::normal_rigidity * springs.stiffening * normal, tangential) +
      rocking;
  const double damping =
      2 * shape.bed * std::sqrt(partners.mass) *
      (partners.properties.damping_ratio * springs.damping *
           std::max(dem::normal_rigidity * std::sqrt(normal), std::sqrt(tangential)) +
       share * share * dem::RollingFriction::damping(rolling) / 2);
  const double room = bed_margin * dem::Stability::limit /
                      (contacts * dem::Stability::per_grain_contact) *
                      std::min(partners.masses[0], partners.masses[1]);
  return room /
         (damping + std::sqrt(damping * damping + (stiffness + share * share * rolling) * room));
}

/// That of a lattice whose spacing is less than its diameter, or the typical one of an inherited
/// bed.
double initial_overlap(const Case& setup) {
  double deepest = setup.prior_run ? setup.prior_run->deepest_overlap / 3 : 0;
  for (const Group& group : setup.groups) {
    const auto* lattice = std::get_if<LatticeSource>(&group.source);
    for (int axis = 0; lattice != nullptr && !group.fixed && axis < 3; ++axis) {
      if (lattice->counts[axis] > 1)
        deepest = std::max(
            deepest, least_thickness(group, setup) * group.diameter.max - lattice->spacing[axis]);
    }
  }
  return deepest;
}

void apply_loads(StepLimit& limit, const Case& setup, double speed) {
  const double pressure = greatest_pressure(setup);
  const bool pinches =
      setup.contacts.removes_pinched && std::ranges::any_of(setup.walls, &Wall::moves);
  for (const Partners& partners : partners_of(setup)) {
    // Walls are few contacts of any grain.
    if (std::isinf(std::max(partners.radii[0], partners.radii[1]))) continue;
    const double diameter = 2 * partners.smaller_radius();
    const double deepest = setup.contacts.max_overlap * diameter;
    const Briskness shape = briskness_of(setup, partners.pair.between);
    const auto apply = [&](double overlap, double contacts, std::string_view why) {
      if (overlap > 0 || partners.is_linear())
        limit.apply(stable_step(partners, std::min(overlap, deepest), contacts, shape), why);
    };
    apply(std::max(partners.overlap_under(pressure * diameter * diameter), initial_overlap(setup)),
          bed_contacts, "the stability of a bed under its load");
    apply(partners.overlap_at(speed), bed_contacts / 2, "the stability of a bed in an impact");
    if (const double breaking = overlap_at_fracture(partners, setup, 1); breaking > 0)
      apply(breaking, bed_contacts / 2, "the stability of a grain that breaks");
    if (pinches) apply(deepest, bed_contacts / 3, "the stability of a grain that is pinched");
  }
}

/// A wall that is lighter than a grain ends their contact sooner.
void apply_light_walls(StepLimit& limit, const Case& setup, double speed) {
  each_freedom(setup, [&](const Freedom& free, const Wall& wall) {
    for (Partners partners : partners_of(setup)) {
      if (std::ranges::count(partners.pair.between, wall.material) == 0) continue;
      const double grain = std::min(partners.masses[0], partners.masses[1]);
      const double yielding = least_mass(free, wall);
      if (yielding >= grain) continue;
      partners.mass = 1 / (1 / grain + 1 / yielding);
      limit.apply(partners.duration(speed) / (partners.is_linear() ? 50 : 20),
                  "the impact of a grain on a light wall");
    }
  });
}

double rayleigh_time(const Case& setup, const Group& group) {
  if (!group.has_grains()) return infinity;
  const Material& material = setup.materials[group.material];
  const double shear = material.young / (2 * (1 + material.poisson));
  return pi * (group.finest() / 2) * std::sqrt(material.density / shear) /
         (0.1631 * material.poisson + 0.8766);
}

/// How many times as stiff as Hertz's a material's contacts can become.
double stiffening_of(int material, const std::vector<Partners>& all) {
  double most = 1;
  for (const Partners& partners : all) {
    if (!partners.is_linear() && std::ranges::count(partners.pair.between, material) > 0)
      most = std::max(most, partners.springs.stiffening);
  }
  return most;
}

/// In which the viscosity of a bridge stops a pair's smaller grain against a wall.
double viscous_time(const Partners& partners) {
  const double damping =
      dem::LiquidBridge::most_damping(partners.properties, partners.smaller_radius());
  return damping > 0 ? std::min(partners.masses[0], partners.masses[1]) / damping : infinity;
}

Step to_step(double count) { return count < 0x1p62 ? static_cast<Step>(count) : never; }

}  // namespace

double least_rayleigh_time(const Case& setup) {
  double least = infinity;
  for (const Group& group : setup.groups) least = std::min(least, rayleigh_time(setup, group));
  return least;
}

double shortest_wall_period(const Case& setup) {
  double fastest = 0;
  for (const Wall& wall : setup.walls) {
    for (const WallMotion& motion : wall.motions) {
      if (wall.acts_on_grains && motion.amplitude != Vec3d{})
        fastest = std::max(fastest, motion.angular_frequency);
    }
  }
  return fastest > 0 ? 2 * pi / fastest : infinity;
}

StepLimit step_limit(const Case& setup) {
  StepLimit limit{infinity, ""};
  const double speed = impact_speed(setup);
  const std::vector<Partners> all = partners_of(setup);
  const bool springs_alone = !all.empty() && std::ranges::all_of(all, &Partners::is_linear);
  for (const Group& group : setup.groups) {
    // The modulus of a grain that meets only linear springs does not count.
    const auto meets = [&](bool linear) {
      return std::ranges::any_of(all, [&](const Partners& partners) {
        return partners.is_linear() == linear &&
               std::ranges::count(partners.pair.between, group.material) > 0;
      });
    };
    if (springs_alone || (meets(true) && !meets(false))) continue;
    const double stiffening = stiffening_of(group.material, all);
    limit.apply(rayleigh_time(setup, group) / 5 / std::sqrt(stiffening),
                stiffening > 1 ? "a fifth of the Rayleigh time at the stiffness of unloading"
                               : "a fifth of the Rayleigh time");
  }
  for (const Partners& partners : all) {
    // The fastest grain may meet another head on.
    const Briskness shape = briskness_of(setup, partners.pair.between);
    Partners lighter = partners;
    lighter.mass /= shape.impact;
    const double contact = lighter.duration(speed + setup.initial_speed);
    partners.is_linear()
        ? limit.apply(contact / 50, "a fiftieth of the shortest contact")
        : limit.apply(contact / 20, "a twentieth of the fastest impact to be expected");
    limit.apply(viscous_time(partners) / shape.impact / 10,
                "a tenth of the time in which a viscous bridge stops a grain");
  }
  const StepLimit swing = free_wall_step(setup);
  // Without grains the step is a round millisecond, unless that is too long.
  if (std::isinf(limit.step)) return swing.step < 1e-3 ? swing : limit;
  limit.apply(swing.step, swing.reason);
  apply_light_walls(limit, setup, speed);
  if (speed > 0) {
    limit.apply(diameters_of(setup).min / 20 / speed,
                "the time in which a grain may move a tenth of its radius");
  }
  limit.apply(shortest_wall_period(setup) / 40, "a fortieth of a wall's oscillation");
  apply_loads(limit, setup, speed);
  limit.apply(bond_step(setup), "the stability of a sphere among its bonds");
  return limit;
}

double automatic_step(const Case& setup, double limit) {
  const double half_period = shortest_wall_period(setup) / 2;
  const double step = rounded_down(limit);
  if (!samples_unevenly(setup, step)) return step;
  return half_period / std::ceil(half_period / step);
}

bool samples_unevenly(const Case& setup, double step) {
  const double steps = shortest_wall_period(setup) / step;
  return steps < 12 || (steps < 500 && std::abs(std::remainder(steps - 1, 2.0)) < 0.01);
}

double rounded_down(double step) {
  const std::string decimal = fmt::format("{:.12e}", step);
  const int digits = 10 * (decimal[0] - '0') + (decimal[2] - '0');
  const int decade = std::stoi(decimal.substr(decimal.find('e') + 1)) - 1;
  const auto scaled = [&](int value) {
    return parse_number(std::to_string(value), {.decade = decade}).value_or(step);
  };
  for (const int round : {80, 50, 40, 25, 20, 10}) {
    if (round <= digits && scaled(round) >= 0.8 * step) return scaled(round);
  }
  return scaled(digits);
}

Step step_from(double time, double time_step) {
  const double count = time / time_step;
  return to_step(std::ceil(count - std::max(1e-6, 1e-15 * count)));
}

Step step_until(double time, double time_step) {
  const double count = time / time_step;
  return to_step(std::floor(count + std::max(1e-6, 1e-15 * count)));
}

}  // namespace saltation
