#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "case/sweep.hpp"

namespace saltation {

enum class MemberStatus { waiting, stopped, finished, unstable, failed };

/// What `sweep.csv` says of a member.
struct MemberRow {
  std::size_t member = 0;
  MemberStatus status = MemberStatus::waiting;
  std::string error{}, state_hash{};
  std::vector<std::string> measures{};  ///< None unless it has finished.
  std::vector<std::string> series_header{}, last_row{};
  bool machine_failed = false;  ///< Whether the error is not the case's, such as a full disk.

  /// Takes the header, the last row and the measures. A row counts as within a span if it misses it
  /// by half a step at most, and a measure is empty where its span has too few numbers.
  void read_series(const std::filesystem::path& output_folder,
                   const std::vector<SeriesMeasure>& wanted, double time_step);
  /// Whether it has yet to run to an end.
  [[nodiscard]] bool is_left() const { return status <= MemberStatus::stopped; }
};

/// The text of `sweep.csv`.
std::string sweep_table(const Sweep& sweep, const std::vector<MemberRow>& rows);

}  // namespace saltation
