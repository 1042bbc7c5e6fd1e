#pragma once

#include "kernels/particles/probes/spray.hpp"
#include "solvers/particles/feeds/demand.hpp"
#include "solvers/particles/probes/sampled_probe.hpp"

namespace saltation::dem {

/// A spray that coats the grains which it sees. Each sample shares out what has been sprayed since
/// the last. Calls are collective.
class SprayProbe : public SampledProbe {
 public:
  /// In kilograms, from the start.
  struct Balance {
    double sprayed = 0, missed = 0;
  };
  struct Saved : Demand::Saved {
    std::uint64_t probe;  ///< A hash of its name.
    double sprayed, missed;
  };

  SprayProbe(const SprayProbeSettings& probe, GrainSystem& system, const double* densities);

  /// Where a grain keeps what it has caught of each spray.
  static std::vector<Column<double>> caught_columns(const GrainSystem& system);
  /// The rays along one side of its lattice.
  static int side_of(const SprayProbeSettings& probe, const Case& setup);

  /// Goes on from what a checkpoint holds under its name, and else begins at `step`.
  void restore(const SavedState& saved, Step step);
  static void save(std::span<const SprayProbe> probes, State& state, Step step);

  void sample(Step step) { kept_ = spray(true, step); }
  /// Brings the grains' coats up to `step`.
  void show(Step step) { shown_balance_ = spray(false, step); }
  /// After `show`.
  void read(Readings& row, Step step);

 private:
  [[nodiscard]] double time_at(Step step) const;
  [[nodiscard]] Nozzle nozzle_at(Step step) const;
  /// Leaves each ray's grain in `hits_`, and returns the counts of ShadeRays.
  std::vector<Index> cast(const Nozzle& nozzle, Step step);
  Balance spray(bool samples, Step step);

  const SprayProbeSettings& probe_;
  GrainSystem& system_;
  int side_;
  Demand demand_;
  Balance kept_, shown_balance_;
  Buffer<RayHit> hits_;
  Buffer<Index> tally_;
};

}  // namespace saltation::dem
