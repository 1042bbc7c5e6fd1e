#pragma once

#include <functional>

#include "kernels/measure/bins.hpp"
#include "solvers/particles/grain_system.hpp"

namespace saltation {

/// The host's side of Bins. The cells are taken a slab at a time, which bounds the memory, and the
/// slabs are shared out among the ranks.
class CellSums {
 public:
  using Pass = std::function<void(const Bins&)>;

  CellSums(const GrainSystem& system, const Sampling& grid, int width);

  /// Of a slab.
  static std::size_t bytes(const Sampling& grid, int width);

  /// In metres.
  [[nodiscard]] Vec3d side() const { return side_; }
  /// The cells that this rank finishes; there may be none.
  [[nodiscard]] CellBox own_box() const { return own_box_; }

  /// For each slab, every rank calls `add`, and one calls `finish` with the sums of all.
  /// Collective.
  void sum(const Pass& add, const Pass& finish);

 private:
  Machine& machine_;
  Vec3d side_{};
  Bins bins_{};
  int layers_;  ///< In a slab.
  CellBox own_box_{};
  Buffer<std::int64_t> words_;
};

}  // namespace saltation
