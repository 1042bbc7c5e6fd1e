#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "output/results/measured.hpp"

namespace saltation {

enum class RunStatus { finished, unstable, stopped, failed };

/// What `summary.json` says of a run, in SI units. Counts are over all ranks.
struct Summary {
  std::string name;
  RunStatus status = RunStatus::finished;
  std::int64_t steps = 0;
  double time = 0;
  double time_step = 0;
  std::int64_t particles = 0;   ///< At the end.
  std::int64_t inserted = 0;    ///< By streams.
  std::int64_t pinched = 0;     ///< Taken out as crushed.
  double greatest_overlap = 0;  ///< Of any step, over the smaller diameter.
  double stability_used = 0;    ///< The greatest share of the guard's limit on the step.
  std::int64_t cells = 0;
  std::vector<std::string> groups;
  std::vector<std::string> choked;  ///< The groups whose streams are more than 1% behind.
  std::string state_hash;
  std::string condition_met;       ///< The text of the `stop_when` that ended the run, if one did.
  std::vector<StageSpan> stages;   ///< Those that have begun.
  std::vector<Measured> measures;  ///< Of a finished run.

  int ranks = 1;
  int threads = 1;  ///< For each rank.
  std::string backend;
  std::string device;
  std::string transport;
  std::string schedule;
  bool mps = false;  ///< Whether every rank reached its GPU through an MPS server.
  bool ipc = false;  ///< Whether halos between ranks on one card stayed on it.

  std::int64_t rebuilds = 0;
  double worst_imbalance = 1;  ///< Of the ranks' work, since this process began.
  /// The most that any rank has handed to MPI in a step, on average since this process began.
  double mpi_messages_per_step = 0, mpi_collectives_per_step = 0, mpi_bytes_per_step = 0;
  std::int64_t mpi_peers = 0;  ///< The most ranks that any has sent to, the set-up included.
  double wall_seconds = 0;
  double stepping_seconds = 0;
  double output_wait_seconds = 0;  ///< Writer::waited_seconds().
  double particle_steps_per_second = 0;
  double cell_updates_per_second = 0;
  std::int64_t peak_host_bytes = 0;  ///< Of the rank that needed most.
  std::int64_t peak_device_bytes = 0;
};

/// The text of `summary.json`, with `format` and `version` added.
std::string to_json(const Summary& summary);

/// The lines that end a run's printout, without a last line break; empty if it has no measures.
std::string results_text(const Summary& summary);

/// Whether the `summary.json` in a folder has just these measures.
bool has_measures(const std::filesystem::path& output_folder, const std::vector<Measure>& measures);

/// Refuses the series of the finished run in a folder unless it is in order and reaches the end.
void require_whole_series(const std::filesystem::path& output_folder);

/// These measures of the finished run in a folder: as its `summary.json` has them, and else from
/// its series. Changes nothing.
std::vector<Measured> measures_in(const std::filesystem::path& output_folder,
                                  const std::vector<Measure>& measures);

/// Puts them in the run's `summary.json` in place of its own, and returns their lines.
std::string renew_measures(const std::filesystem::path& output_folder,
                           const std::vector<Measure>& measures);

/// How the run in a folder ended, if it left a `summary.json`.
std::optional<RunStatus> status_in(const std::filesystem::path& output_folder);

/// Whether the `summary.json` in a folder says that its run finished, at `last_step` or on
/// meeting `condition`.
bool has_finished(const std::filesystem::path& output_folder, std::int64_t last_step,
                  const std::string& condition);

/// The `state_hash` of the `summary.json` in a folder; else empty.
std::string state_hash_in(const std::filesystem::path& output_folder);

/// One line that says so if output was what limited a run; else empty.
std::string output_limit_note(const Summary& summary);
/// That line for the run in a folder.
std::string output_limit_in(const std::filesystem::path& output_folder);

}  // namespace saltation
