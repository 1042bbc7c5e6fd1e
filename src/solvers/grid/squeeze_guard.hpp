#pragma once

#include "solvers/grid/boundaries.hpp"
#include "solvers/grid/fluid_meter.hpp"

namespace saltation {

/// Stops a run whose walls change the volume of a fluid that has no way out. All that it keeps
/// follows from the case. Calls are collective.
class SqueezeGuard {
 public:
  SqueezeGuard(const GridSystem& system, const Boundaries& boundaries, FluidMeter& meter)
      : system_(system), boundaries_(boundaries), meter_(meter) {}

  /// Both throw an Error. The walls must be where they are at `step`. The first looks at nothing
  /// else.
  void check_whole(const Fields& fields, Step step);
  void check_chambers(const Fields& fields, Step step);

 private:
  /// In cells. Moving walls may put the count out by `doubt`, as cells are in or out as a whole.
  struct Volume {
    double cells, doubt;
  };

  /// Adds up what the walls did before the last time that one came or went.
  void catch_up(Step step);
  [[nodiscard]] Volume volume_at(Step step) const;
  /// The cells of each chamber when a wall last came or went.
  [[nodiscard]] const std::vector<double>& first_chambers(Step step);

  const GridSystem& system_;
  const Boundaries& boundaries_;
  FluidMeter& meter_;
  Step since_ = 0;  ///< From when the walls have been the same ones.
  std::optional<double> cells_then_;
  Volume gained_before_{};
  std::optional<Step> chambers_of_;
  std::vector<double> chambers_;
};

}  // namespace saltation
