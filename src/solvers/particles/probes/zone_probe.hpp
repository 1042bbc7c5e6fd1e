#pragma once

#include "solvers/particles/probes/sampled_probe.hpp"

namespace saltation::dem {

/// The time that each grain has spent in a region.
class ZoneProbe : public SampledProbe {
 public:
  ZoneProbe(const ZoneProbeSettings& probe, const GrainSystem& system, const double* densities);

  void sample(Step step) { time(true, step, 0); }
  /// Brings the times of the grains from `first` on up to `step`. It must see each grain at its
  /// first step.
  void show(Step step, Index first = 0) { time(false, step, first); }
  /// After `show`. Collective.
  void read(Readings& row, Step step);

 private:
  void time(bool samples, Step step, Index first);

  const ZoneProbeSettings& probe_;
};

}  // namespace saltation::dem
