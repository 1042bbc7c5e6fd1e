#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>
#include <string>
#include <vector>

#include "output/results/estimate.hpp"

namespace saltation {

/// The steps and the times between which a stage ran.
struct StageSpan {
  std::string name;
  std::int64_t first_step = 0, last_step = 0;
  double from = 0, until = 0;
};

/// What a run gave for a measure.
struct Measured {
  Measure measure;
  Estimate estimate{};  ///< In SI.
  std::string note{};   ///< Why it has no value, or why its value may mislead.
  double end = std::numeric_limits<double>::infinity();  ///< Of its stage, or else of the run.

  /// In the measure's own unit.
  [[nodiscard]] Estimate shown() const;
  /// "12.34 ± 0.21 kW".
  [[nodiscard]] std::string text() const;
  /// "slope of shell.work + lifter.work from 2 s".
  [[nodiscard]] std::string definition() const;
};

/// From the `series.csv` in a folder. A row counts as within a span of time if it misses it by half
/// a step at most. `end` is the time at which the run ended.
std::vector<Measured> take_measures(const std::filesystem::path& output_folder,
                                    const std::vector<Measure>& measures,
                                    const std::vector<StageSpan>& stages, double time_step,
                                    double end);

}  // namespace saltation
