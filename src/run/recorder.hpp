#pragma once

#include "base/stopwatch.hpp"
#include "device/card_record.hpp"
#include "output/profile/performance_log.hpp"
#include "output/results/series.hpp"
#include "output/results/summary.hpp"
#include "run/run_plan.hpp"
#include "solvers/simulation.hpp"

namespace saltation {

/// All the files that a simulation writes. All calls but `next_due` are collective.
class Recorder {
 public:
  /// Takes the files of a resumed run back to its checkpoint.
  Recorder(RunPlan& plan, Machine& machine, Simulation& simulation, const Stopwatch& since_start,
           Ceilings ceilings);
  ~Recorder() { writer_.drain(); }

  /// The next step at which the case asks for output, or the last.
  [[nodiscard]] Step next_due() const;
  /// A row that meets `stop_when` makes this step the last.
  void write_what_is_due();
  /// Queues a checkpoint, after all that is due at this step has been written.
  void write_checkpoint(int keep);
  /// The same for a run that stops here. Its time is running out, so the record comes second.
  void stop(int keep);
  /// Waits for the files, after which the plan's case and the simulation may be replaced in place.
  void end_stage();
  /// Waits for the files, and writes the line probes of a finished run and then the summary.
  Summary finish(RunStatus status);

 private:
  void end_if_met(const Readings& row);
  [[nodiscard]] State save();
  /// A resume keeps the parts of the record that are written by then, and `later_parts` more.
  void queue_checkpoint(State state, int keep, int later_parts);
  void write_snapshot();
  void write_line_probes();
  void write_read_offs();
  void collect_launches();
  [[nodiscard]] bool has_record() const { return card_ || at_start_.performance_parts > 0; }
  [[nodiscard]] Effort effort() const;
  void add_traffic(Summary& summary) const;
  [[nodiscard]] std::vector<StageSpan> stages_so_far() const;
  [[nodiscard]] Summary summarize(RunStatus status);

  RunPlan& plan_;
  const Case& setup_;
  const RunMetadata& at_start_;
  Machine& machine_;
  Simulation& simulation_;
  const Stopwatch& since_start_;
  OutputFolder folder_;
  Writer writer_;
  Snapshots snapshots_;
  PerformanceLog performance_;
  std::optional<CardWatch> card_;  ///< If there is a record.
  std::optional<Series> series_;
  Step recorded_until_, first_step_;
  Traffic traffic_of_set_up_;
  Writer::Ticket last_checkpoint_ = 0;
};

}  // namespace saltation
