#pragma once

#include "solvers/particles/grain_system.hpp"

namespace saltation {

/// The force of the gaps that are too narrow for the cells, in either model.
class Lubrication {
 public:
  explicit Lubrication(const GrainSystem& grains);

  /// It comes before each step of the grains.
  [[nodiscard]] Launch launch() const;

 private:
  const GrainSystem& grains_;
  Buffer<float> densities_, viscosities_;
};

}  // namespace saltation
