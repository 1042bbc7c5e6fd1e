#pragma once

#include "case/derived/streams.hpp"
#include "kernels/particles/probes/observe.hpp"
#include "parallel/totals.hpp"
#include "solvers/particles/insert/room_store.hpp"
#include "solvers/particles/probes/frame_memory.hpp"
#include "solvers/particles/step_kernels.hpp"
#include "solvers/state.hpp"

namespace saltation::dem {

/// What a run has summed since it began.
struct RunningTotals {
  explicit RunningTotals(const GrainSystem& system);

  void save(State& state, const Ranks& ranks);
  void restore(const SavedState& saved, const Ranks& ranks);

  [[nodiscard]] StepTotals step_sums() const;
  /// Over all ranks.
  [[nodiscard]] Extremes extremes(const Ranks& ranks) const;

  Totals walls, departures, pinched;

 private:
  Buffer<Extremes> extremes_;
};

/// Looks at the grains between two steps, and changes nothing that a step reads.
class Observer {
 public:
  Observer(GrainSystem& system, const StepKernels& kernels);

  /// Must come before the calls below. The lists must hold at `step`.
  void observe(Step step);
  /// The state has changed, though the step has not.
  void forget() { step_ = -1; }
  /// Collective.
  [[nodiscard]] Readings readings(RunningTotals& totals, Amount inserted,
                                  const CellShare& cells = {});
  /// Of the grains alone. Collective.
  [[nodiscard]] std::vector<LoadOnWall> wall_loads(RunningTotals& totals);
  /// Those of ContactStatistics. Collective.
  [[nodiscard]] std::vector<double> sums() { return sums_.values(system_.machine.ranks); }
  /// In metres. Collective.
  [[nodiscard]] double deepest_overlap() const;
  [[nodiscard]] ParticleFrame frame();

 private:
  void carry_probes(Step step);
  void read_sinks(Readings& row, const std::vector<double>& left) const;
  void read_probes(Readings& row, const std::vector<double>& sums) const;

  GrainSystem& system_;
  const StepKernels& kernels_;
  Step step_ = -1;
  Totals sums_, wall_forces_;
  Buffer<std::uint32_t> deepest_{system_.machine.device};
  std::vector<RoomStore> rooms_;
  std::vector<Probe> selections_;
  Buffer<Probe> probes_;
  Buffer<FillSnapshot::Array> arrays_{system_.machine.device};
  Buffer<Index> rows_{system_.machine.device};
  FrameMemory portrait_{system_.machine.device};
};

}  // namespace saltation::dem
