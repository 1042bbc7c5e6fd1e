#include "solvers/coupling/lubrication.hpp"

#include "base/vector_of.hpp"
#include "kernels/coupling/lubricate.hpp"

namespace saltation::coupling {
namespace {

std::vector<float> densities_of(const dem::GrainSystem& grains) {
  return vector_of(grains.setup.materials, [&](const Material& material) {
    return static_cast<float>(grains.scale.density(material));
  });
}

/// A coarse grain then has the Stokes number of the real ones.
std::vector<float> viscosities_of(const dem::GrainSystem& grains) {
  const dem::Scale& scale = grains.scale;
  return vector_of(grains.setup.materials, [&](const Material& material) {
    return static_cast<float>(6 * std::numbers::pi * material.coarse_grain *
                              grains.setup.grid->fluid->viscosity * scale.metres * scale.seconds /
                              scale.kilograms);
  });
}

}  // namespace

Lubrication::Lubrication(const dem::GrainSystem& grains)
    : grains_(grains),
      densities_(grains.machine.device, densities_of(grains)),
      viscosities_(grains.machine.device, viscosities_of(grains)) {}

Launch Lubrication::launch() const {
  // Unresolved grains have the roughness of glass beads, which stop below a Stokes number of about
  // 12 (Gondret et al. 2002). Round resolved ones the cells bear a part of the film.
  const float roughness = grains_.setup.grid->coupling->resolved ? 0.01F : 1e-4F;
  return Launch::of(
      Lubricate{grains_.grains(), grains_.search.view(), grains_.walls.view(), grains_.scale.space,
                densities_.data(), viscosities_.data(), roughness, grains_.film},
      grains_.store.count(), sizeof(dem::Body) + 2 * sizeof(dem::OutsideLoad));
}

}  // namespace saltation::coupling
