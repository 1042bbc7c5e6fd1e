#pragma once

#include "kernels/particles/conduct.hpp"
#include "parallel/totals.hpp"
#include "solvers/frame.hpp"
#include "solvers/particles/grain_system.hpp"

namespace saltation {

/// Conduction between grains, and with walls that have a temperature.
class GrainHeat {
 public:
  GrainHeat(const GrainSystem& system, Brake brake);

  /// It must follow the step's wall contacts, and come before the halo's exchange.
  [[nodiscard]] Launch conduct() const;
  /// The wall contacts must have been found at `step`. Collective.
  void read(Readings& row, Step step) const;

 private:
  [[nodiscard]] ConductGrains functor() const;

  const GrainSystem& system_;
  Brake brake_;
  double joules_;  ///< In the kernels' unit of heat.
  Buffer<ThermalPairing> pairings_;
  Buffer<WallWarmth> walls_;
};

}  // namespace saltation
