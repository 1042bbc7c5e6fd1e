#pragma once

#include "kernels/heat/warmth.hpp"
#include "solvers/fluid/outflows.hpp"
#include "solvers/fluid/wall_fields.hpp"
#include "solvers/grid/boundaries.hpp"
#include "solvers/grid/mail.hpp"
#include "solvers/start.hpp"

namespace saltation {

/// The fluid's state, and the launches that advance it.
class FluidSolver {
 public:
  /// The boundaries must hold at the step of `start`. `warmth` gives buoyancy.
  FluidSolver(const GridSystem& system, const Boundaries& boundaries, const Warmth& warmth,
              const Start& start);

  [[nodiscard]] Flow flow() const;
  [[nodiscard]] const Mail& mail() const { return mail_; }
  [[nodiscard]] const Outflows& outflows() const { return outflows_; }
  [[nodiscard]] const WallFields& at_walls() const { return at_walls_; }

  /// The rim is the part of a sweep that the halo waits for.
  enum class Part { whole, rim, interior };
  [[nodiscard]] Launch collide(Part part, Brake brake) const;
  [[nodiscard]] Launch pack() const;
  [[nodiscard]] Launch depart() const;
  [[nodiscard]] Launch unpack() const;
  [[nodiscard]] Launch arrive(Tally wall_totals, const LatestSums& latest) const;
  /// The cooperative kernel of those five, and of the two of heat after them; or null.
  [[nodiscard]] const void* loop() const;

  void shift_density(float by, Step step) const;
  void save(State& state, Step step) const;

 private:
  [[nodiscard]] std::size_t word_bytes() const { return half_ ? sizeof(Half) : sizeof(float); }
  template <class Use>
  void with_shelf(bool saving, Use use) const;
  void sow() const;
  void split_tiles();

  const GridSystem& system_;
  const Boundaries& boundaries_;
  const Fluid& fluid_;
  bool half_;
  Forcing forcing_;
  std::size_t stride_;
  Buffer<std::byte> populations_;
  WallFields at_walls_;
  Mail mail_;
  Outflows outflows_;
  Buffer<Index> tiles_;  ///< Those of the rim, then the others.
  Index rim_tiles_ = 0;
};

}  // namespace saltation
