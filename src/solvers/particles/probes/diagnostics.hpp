#pragma once

#include "solvers/particles/probes/averager.hpp"
#include "solvers/particles/probes/bulk_probe.hpp"
#include "solvers/particles/probes/contact_network.hpp"
#include "solvers/particles/probes/flow_probe.hpp"
#include "solvers/particles/probes/mixing_probe.hpp"
#include "solvers/particles/probes/repose_probe.hpp"
#include "solvers/particles/probes/residence_probe.hpp"
#include "solvers/particles/probes/spray_probe.hpp"
#include "solvers/particles/probes/zone_probe.hpp"

namespace saltation::dem {

/// All that is read off the grains by kernels of its own. Calls are collective; see FlowProbe for
/// their order.
class Diagnostics {
 public:
  Diagnostics(GrainSystem& system, const StepKernels& kernels);

  void begin(Step step, const SavedState* resumed);
  void add_tasks(StepGraph& step) const;
  /// A batch from `step` must end here or before, and then call `sample`.
  [[nodiscard]] Step next_sample(Step step) const;
  void sample(Step step);
  /// Brings the numbers that zones and sprays give the grains up to `step`, for a snapshot.
  void show(Step step);
  void keep_departed(Step step);
  void discount_from(Index first, Step step);
  void read(Readings& row, Step step);
  void save(State& state, Step step);

  /// These two follow the grains' own frame of that step, and are empty unless the case asks.
  [[nodiscard]] std::optional<GridFrame> averages(Step step);
  [[nodiscard]] std::optional<ContactFrame> contacts(Step step);
  /// For a case with sinks.
  [[nodiscard]] std::vector<ResidenceClass> residences(Step step);
  [[nodiscard]] std::vector<SieveCurve> sink_curves(Step step);
  /// Of the sinks, and then of the planes.
  [[nodiscard]] std::vector<SieveCurve> sieve_curves(Step step);

 private:
  std::vector<BulkProbe> bulks_;
  std::vector<FlowProbe> flows_;
  std::vector<ReposeProbe> heaps_;
  std::vector<MixingProbe> mixtures_;
  std::vector<ZoneProbe> zones_;
  std::vector<SprayProbe> sprays_;
  std::optional<ResidenceProbe> residence_;
  std::optional<Averager> averager_;
  std::optional<ContactNetwork> network_;
};

}  // namespace saltation::dem
