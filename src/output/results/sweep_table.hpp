#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "case/sweep.hpp"
#include "output/results/measured.hpp"

namespace saltation {

enum class MemberStatus { waiting, stopped, finished, unstable, failed };

/// What `sweep.csv` says of a measure. The figures are empty until its member has finished.
struct MeasureFields {
  std::string name, unit;
  std::string value, uncertainty, shown;  ///< The last is in `unit`, and the others are in SI.
  std::string note;

  static MeasureFields of(const Measured& result);
};

/// What `sweep.csv` says of a member.
struct MemberRow {
  std::size_t member = 0;
  MemberStatus status = MemberStatus::waiting;
  std::string error{}, state_hash{};
  std::vector<MeasureFields> measures{};
  std::vector<std::string> series_header{}, last_row{};
  bool machine_failed = false;  ///< Whether the error is not the case's, such as a full disk.

  /// Takes the header and the last row.
  void read_series(const std::filesystem::path& output_folder);
  /// Whether it has yet to run to an end.
  [[nodiscard]] bool is_left() const { return status <= MemberStatus::stopped; }
};

/// The text of `sweep.csv`.
std::string sweep_table(const Sweep& sweep, const std::vector<MemberRow>& rows);

}  // namespace saltation
