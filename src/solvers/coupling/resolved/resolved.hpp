#pragma once

#include "kernels/coupling/resolved/loads.hpp"
#include "solvers/coupling/model.hpp"

namespace saltation::coupling {

/// Spheres that cover many cells each. The collision is part of the coupling step, as the loads
/// follow from it.
class Resolved final : public CouplingModel {
 public:
  Resolved(const CoupledParts& parts, const Start& start);

  static double bytes(const Case& setup);

  void add_coupling_step(StepGraph& step) override;
  void add_collision(StepGraph& step) override;

  void fill_snapshot(Step grain_step) override;
  void amend(GridSums& grid, Step step, double ahead) override;

 private:
  /// For kernels whose step times `substeps` is the grains'.
  [[nodiscard]] Spheres spheres(Step substeps) const;
  [[nodiscard]] SolidFractions solid_fractions() const;
  [[nodiscard]] LoadSpheres loading() const;
  [[nodiscard]] Launch uncover() const;
  template <class Pass>
  [[nodiscard]] Launch over_cells(const Pass& pass, double bytes_per_cell) const;

  const CoupledParts& parts_;
  const GridSystem& system_;
  double cells_per_grain_;
  Buffer<std::uint8_t> marks_;
  Buffer<CoveredCell> cells_;
  Buffer<CoveredHeat> heat_;
  Buffer<float> solid_;
  Buffer<DensityRatios> materials_;
  Buffer<HydrodynamicLoad> hydrodynamic_loads_{system_.machine.device},
      halo_buffer_{system_.machine.device};
};

}  // namespace saltation::coupling
