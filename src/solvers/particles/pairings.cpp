#include "solvers/particles/pairings.hpp"

#include <numbers>

#include "case/adhesion.hpp"

namespace saltation {
namespace {

PairProperties properties(const ContactPair& pair, const std::vector<Material>& materials) {
  double compliance = 0;
  double shear_compliance = 0;
  for (const int index : pair.between) {
    const Material& material = materials[index];
    compliance += material.compliance();
    shear_compliance += 2 * (2 - material.poisson) * (1 + material.poisson) / material.young;
  }
  return {1 / compliance, 1 / shear_compliance, pair.stiffness, pair.tangential_stiffness};
}

/// That of a linear spring, as a share of critical damping.
double damping_ratio(double restitution) {
  if (restitution == 0) return 1;
  const double decrement = logarithm(restitution);
  return -decrement / std::sqrt(decrement * decrement + std::numbers::pi * std::numbers::pi);
}

Pairing pairing(const ContactPair& pair, const Case& setup, const Scale& scale) {
  Coefficients law{};
  with_law(setup.contacts.law,
           [&]<class Law>() { law = Law::coefficients(properties(pair, setup.materials)); });
  const double unit = (law.size_dimension == 1 ? scale.metres : 1) * scale.metres / scale.newtons();
  const double normal = unit * law.normal;
  const double tangential = unit * law.tangential;
  const double damping = 2 * law.damping * damping_ratio(pair.restitution);

  // Ai et al. (2011): a stiffness of 2.25 kn mu^2 R^2, and 0.3 of critical damping on a wall.
  const bool spring = setup.contacts.rolling == RollingModel::spring;
  const double rolling = spring ? 2.25 * pair.rolling_friction * pair.rolling_friction * normal : 0;
  const auto single = [](double value) { return static_cast<float>(value); };
  return {.normal_stiffness = single(normal),
          .tangential_stiffness = single(tangential),
          .normal_damping = single(damping * std::sqrt(normal)),
          .tangential_damping = single(damping * std::sqrt(tangential)),
          .friction = single(pair.friction),
          .rolling_friction = single(pair.rolling_friction),
          .rolling_stiffness = single(rolling),
          .rolling_damping = single(0.3 * 2 * std::sqrt(1.4 * rolling)),
          // Enough to stop a sphere on a wall in one step, and so never to turn it backwards.
          .rolling_drag = spring ? 0.0F : 0.4F,
          .adhesion = single(adhesion_of(pair, setup.materials) / std::sqrt(scale.metres))};
}

}  // namespace

std::vector<Pairing> make_pairings(const Case& setup, const Scale& scale) {
  const std::size_t count = setup.materials.size();
  std::vector<Pairing> table(count * count);
  for (const ContactPair& pair : setup.contacts.pairs) {
    const auto [a, b] = pair.between;
    table[a * count + b] = table[b * count + a] = pairing(pair, setup, scale);
  }
  for (std::size_t k = 0; k < table.size(); ++k) {
    const Material& own = setup.materials[k / count];
    const Material& other = setup.materials[k % count];
    // Against a free grain a fixed one has no end of mass, so the restitution is as on a wall.
    const auto density = [&](const Material& material) {
      return static_cast<float>(scale.density(material) * (material.fixed ? 1e12 : 1));
    };
    if (own.fixed && other.fixed) table[k] = {};
    table[k].own_density = density(own);
    table[k].other_density = density(other);
  }
  return table;
}

}  // namespace saltation
