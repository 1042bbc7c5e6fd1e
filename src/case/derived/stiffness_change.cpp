#include "case/derived/stiffness_change.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "case/derived/pairs.hpp"
#include "case/derived/shapes.hpp"
#include "case/fingerprint.hpp"
#include "kernels/core/elementary.hpp"

namespace saltation {
namespace {

constexpr double negligible_change = 1e-3;

/// A material of the case at rest.
struct Role {
  int material;        ///< Of the case.
  std::string before;  ///< The name of what its grains or its wall were made of.

  bool operator==(const Role& other) const = default;
};

/// Gives the walls their materials, which come before those of fixed grains.
std::vector<Role> set_walls_apart(Case& setup) {
  std::vector<Role> roles;
  roles.reserve(setup.materials.size() + setup.walls.size());
  for (const Material& material : setup.materials)
    roles.push_back({static_cast<int>(roles.size()), material.name});
  std::vector<Role> of_walls;
  const auto first = std::ranges::count(setup.materials, false, &Material::fixed);
  for (Wall& wall : setup.walls) {
    const auto before = names_in(setup.prior_run->settings, "walls." + wall.name + ".material");
    const Role own{wall.material, before.empty() ? roles[wall.material].before : before.front()};
    const auto index = std::ranges::find(of_walls, own) - of_walls.begin();
    if (index == std::ssize(of_walls)) of_walls.push_back(own);
    wall.material = static_cast<int>(first + index);
  }
  for (Group& group : setup.groups) {
    if (group.material >= first) group.material += static_cast<int>(of_walls.size());
  }
  roles.insert(roles.begin() + first, of_walls.begin(), of_walls.end());
  return roles;
}

Elasticity elasticity_of(const Case& setup, const std::vector<Role>& roles) {
  Elasticity now;
  for (const Role& role : roles) now.materials.push_back(setup.materials[role.material]);
  for (ContactPair pair : setup.contacts.pairs) {
    const std::array written = pair.between;
    for (int a = 0; a < std::ssize(roles); ++a) {
      for (int b = a; b < std::ssize(roles); ++b) {
        pair.between = {a, b};
        if (std::ranges::is_permutation(written, std::array{roles[a].material, roles[b].material}))
          now.pairs.push_back(pair);
      }
    }
  }
  return now;
}

/// The two materials of each entry of `contacts.pairs`.
std::vector<std::vector<std::string>> pairs_in(const Settings& settings) {
  std::vector<std::vector<std::string>> entries;
  for (;;) {
    auto names = names_in(settings, fmt::format("contacts.pairs.{}.between", entries.size()));
    if (names.empty()) return entries;
    entries.push_back(std::move(names));
  }
}

/// What the earlier case did not have stays as it is now.
Elasticity as_before(Elasticity then, const std::vector<Role>& roles, const Settings& settings) {
  for (std::size_t k = 0; k < roles.size(); ++k) {
    Material& material = then.materials[k];
    const std::string path = "materials." + roles[k].before;
    material.young = number_in(settings, path + ".young").value_or(material.young);
    material.poisson = number_in(settings, path + ".poisson").value_or(material.poisson);
  }
  const auto entries = pairs_in(settings);
  for (ContactPair& pair : then.pairs) {
    const std::array own{roles[pair.between[0]].before, roles[pair.between[1]].before};
    const auto entry = std::ranges::find_if(
        entries, [&](const auto& names) { return std::ranges::is_permutation(names, own); });
    if (entry == entries.end()) continue;
    const std::string path = fmt::format("contacts.pairs.{}.", entry - entries.begin());
    std::vector<std::string> name = names_in(settings, path + "model");
    if (name.empty()) name = names_in(settings, "contacts.model");
    const ContactModel& model = contact_model(name.empty() ? "" : name.front());
    if (model.hertzian != pair.model->hertzian) pair.model = &model;
    if (model.hertzian) continue;
    const double factor = settings.contains(scaled_coarse_grains) ? pair.coarse_grain : 1;
    for (const dem::ContactKey& key : pair.model->keys) {
      const std::string word(key.name);
      if (const auto value = number_in(settings, path + word))
        pair.values[word] = coarse_scaling(key.dimension, factor) * *value;
    }
  }
  return then;
}

bool differs(const StiffnessChange& change) {
  const auto& [setup, margin, before, after] = change;
  std::vector<bool> of_grains(after.materials.size());
  for (std::size_t k = 0; k < setup.prior_run->groups.size(); ++k) {
    if (setup.groups[k].count > 0) of_grains[setup.groups[k].material] = true;
  }
  const auto meets_grains = [&](int material) {
    return of_grains[material] || std::ranges::count(setup.walls, material, &Wall::material) > 0;
  };
  const auto apart = [](double a, double b) { return std::abs(a - b) > negligible_change * b; };
  for (std::size_t k = 0; k < after.pairs.size(); ++k) {
    const ContactPair& then = before.pairs[k];
    const ContactPair& now = after.pairs[k];
    const auto [a, b] = now.between;
    if (!(of_grains[a] && meets_grains(b)) && !(of_grains[b] && meets_grains(a))) continue;
    if (then.model->hertzian != now.model->hertzian) return true;
    const dem::Coefficients first = coefficients_of(then, before.materials);
    const dem::Coefficients last = coefficients_of(now, after.materials);
    if (apart(first.normal, last.normal) ||
        (!now.model->hertzian && apart(first.tangential, last.tangential)))
      return true;
  }
  return false;
}

void stop(Wall& wall, const Case& setup) {
  wall.acts_on_grains = wall.acts_on_grains && wall.active_from == 0 && wall.active_until > 0;
  wall.active_from = 1;  // the first step of settling, at which it may appear inside grains
  wall.active_until = never;
  wall.mapped = false;
  wall.wear = WearModel::none;
  wall.temperature.reset();
  const WallMotion* driven = wall.servo_motion();
  std::optional<Servo> servo;
  if (driven != nullptr && driven->from == 0 && driven->until > 0) servo = driven->servo;
  const int owner = servo ? driven->owner : 0;
  wall.motions.clear();
  if (!servo) return;
  servo->max_speed = diameters_of(setup).min / 2048 / setup.time_step;
  wall.motions.push_back({.from = setup.time_step,
                          .until = std::numeric_limits<double>::infinity(),
                          .servo = servo,
                          .owner = owner});
}

void bring_to_rest(StiffnessChange& change) {
  Case& setup = change.at_rest;
  setup.grid.reset();
  setup.sinks.clear();
  setup.probes.clear();
  setup.contacts.max_overlap = 1;
  setup.contacts.removes_pinched = false;
  for (Group& group : setup.groups) group.temperature.reset();
  for (Wall& wall : setup.walls) stop(wall, setup);
  std::map<int, int> drives;
  for (Wall& wall : setup.walls) {
    for (WallMotion& motion : wall.motions)
      motion.drive = drives.try_emplace(motion.owner, drives.size()).first->second;
  }
  for (int axis = 0; axis < 3; ++axis)
    change.margin[axis] = setup.domain.periodic.at(axis) ? 0 : 4 * diameters_of(setup).max;
  setup.domain.min += -change.margin;
  setup.domain.max += change.margin;

  // The lists are made for the longest necks, which are those of the softest materials.
  setup.materials = change.after.materials;
  setup.contacts.pairs = change.after.pairs;
  for (std::size_t k = 0; k < setup.materials.size(); ++k) {
    const Material& before = change.before.materials[k];
    if (before.compliance() > setup.materials[k].compliance()) setup.materials[k] = before;
  }
}

}  // namespace

std::optional<StiffnessChange> stiffness_change(const Case& setup) {
  StiffnessChange change{setup};
  const std::vector<Role> roles = set_walls_apart(change.at_rest);
  change.after = elasticity_of(setup, roles);
  change.before = as_before(change.after, roles, setup.prior_run->settings);
  if (!differs(change)) return std::nullopt;
  if (roles.size() > max_materials) {
    refuse_input(
        "materials: while the grains settle to a new stiffness those of walls "
        "count twice, which makes {}, past the limit of {}; merge some",
        roles.size(), max_materials);
  }
  bring_to_rest(change);
  return change;
}

Elasticity StiffnessChange::matched(double overlap) const {
  // Hertz's force is this times the effective modulus and the overlap.
  const auto [smallest, largest] = diameters_of(at_rest);
  const double size = 4.0 / 3 * std::sqrt(std::sqrt(smallest * largest) / 4 * overlap);
  Elasticity start = before;
  for (std::size_t k = 0; k < start.pairs.size(); ++k) {
    const ContactPair& then = before.pairs[k];
    if (then.model->hertzian == after.pairs[k].model->hertzian) continue;
    ContactPair& pair = start.pairs[k] = after.pairs[k];
    const double old = coefficients_of(then, before.materials).normal;
    const double own = coefficients_of(pair, start.materials).normal;
    if (pair.model->hertzian) {
      pair.softening = size * own / 2 / old;
      // So that no neck is longer than at the end.
      const double stiffer =
          own / pair.softening / coefficients_of(after.pairs[k], after.materials).normal;
      if (pair.values.contains("surface_energy"))
        pair.values["surface_energy"] *= std::min(1.0, stiffer);
      continue;
    }
    for (const dem::ContactKey& key : pair.model->keys) {
      if (key.dimension == dimension::stiffness)
        pair.values[std::string(key.name)] *= size * old / 2 / own;
    }
  }
  return start;
}

Elasticity blended(const Elasticity& from, const Elasticity& to, double share) {
  const auto blend = [share](double first, double& last) {
    if (first > 0 && last > 0) last *= power(first / last, 1 - share);
  };
  Elasticity between = to;
  for (std::size_t k = 0; k < to.materials.size(); ++k) {
    // Through its compliance the modulus takes the change of Poisson's ratio too.
    Material& material = between.materials[k];
    blend(material.young * material.compliance() / from.materials[k].compliance(), material.young);
  }
  for (std::size_t k = 0; k < to.pairs.size(); ++k) {
    blend(from.pairs[k].softening, between.pairs[k].softening);
    for (auto& [key, value] : between.pairs[k].values)
      blend(properties_of(from.pairs[k], from.materials)[key], value);
  }
  return between;
}

Stiffening stiffening(const Elasticity& from, const Elasticity& to) {
  Stiffening found;
  const auto note = [&](double first, double last) {
    if (first > 0 && last > 0)
      found = {std::min(found.least, last / first), std::max(found.greatest, last / first)};
  };
  for (std::size_t k = 0; k < to.pairs.size(); ++k) {
    const dem::Coefficients first = coefficients_of(from.pairs[k], from.materials);
    const dem::Coefficients last = coefficients_of(to.pairs[k], to.materials);
    note(first.normal, last.normal);
    if (!to.pairs[k].model->hertzian) note(first.tangential, last.tangential);
  }
  return found;
}

double step_at_overlap(const Case& setup, double overlap) {
  // A contact's stiffness times the step squared, over a grain's mass. A dozen such are stable.
  constexpr double tautness = 0.05;
  overlap = std::max(overlap, 1e-6 * diameters_of(setup).min) + 4 * longest_neck(setup);
  double square = tautness * overlap / length(setup.gravity);
  for (std::size_t k = 0; k < setup.prior_run->groups.size(); ++k) {
    const Group& group = setup.groups[k];
    if (group.count == 0) continue;
    const double mass = setup.materials[group.material].density * sphere_volume(group.diameter.min);
    for (const ContactPair& pair : setup.contacts.pairs) {
      if (std::ranges::count(pair.between, group.material) == 0) continue;
      const dem::Coefficients springs = coefficients_of(pair, setup.materials);
      const double normal = springs.stiffening * springs.normal;
      const double stiffness = pair.model->hertzian
                                   ? std::sqrt(group.diameter.min * overlap / 2) * normal
                                   : std::max(normal, springs.tangential);
      square = std::min(square, tautness * mass / stiffness);
    }
  }
  return std::sqrt(square);
}

}  // namespace saltation
