#include "output/results/measured.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/vector_of.hpp"
#include "output/results/series.hpp"
#include "output/results/series_reader.hpp"

namespace saltation {
namespace {

const StageSpan* stage_of(const Measure& measure, const std::vector<StageSpan>& stages) {
  const auto found = std::ranges::find(stages, measure.stage, &StageSpan::name);
  return found == stages.end() ? nullptr : &*found;
}

/// The rows of one measure, as they are read.
class MeasuredRows {
 public:
  MeasuredRows(const Measure& measure, const SeriesReader& series,
               const std::vector<StageSpan>& stages, double time_step)
      : measure_(measure),
        slack_(time_step / 2),
        time_place_(series.place_of("time")),
        stage_(stage_of(measure, stages)) {
    for (const auto& [column, sign] : measure.terms) {
      places_.push_back(series.place_of(column));
      // No interval ends at step 0.
      if (Series::is_rate(column)) first_step_ = 1;
    }
    if (measure.stage.empty()) return;
    last_step_ = stage_ == nullptr ? -1 : stage_->last_step;
    if (stage_ == nullptr || stage_->first_step == 0) return;
    // The row at which a stage begins is the last of the one before, but a total goes on from it.
    first_step_ = stage_->first_step + (measure.take == Measure::Take::slope ? 0 : 1);
  }

  void add(const SeriesReader& series) {
    const double time = series.number(time_place_);
    if (series.step() < first_step_ || series.step() > last_step_) return;
    if (!(time >= measure_.from - slack_ && time <= measure_.until + slack_)) return;
    double sum = 0;
    for (std::size_t k = 0; k < places_.size(); ++k)
      sum += measure_.terms[k].sign * series.number(places_[k]);
    ends_with_number_ = std::isfinite(sum);
    if (ends_with_number_) points_.push_back({time, sum / measure_.per});
  }

  [[nodiscard]] Measured result() const {
    const Estimate estimate = estimate_of(measure_.take, points_);
    if (!std::isfinite(estimate.value)) return {measure_, {}, why_no_value()};
    if (measure_.take == Measure::Take::last && !ends_with_number_) {
      return {measure_, estimate,
              fmt::format("the rows after {:g} s have no number", points_.back().time)};
    }
    if (estimate.drifts) return {measure_, estimate, "not steady over its span"};
    if (misses_the_peak(estimate.value)) {
      return {measure_, estimate,
              "its negative peak is far larger; write a minus before the column to have that"};
    }
    return {measure_, estimate};
  }

 private:
  [[nodiscard]] std::string why_no_value() const {
    if (stage_ == nullptr ||
        (measure_.from <= stage_->until + slack_ && measure_.until > stage_->from + slack_))
      return "the series has too few numbers in its span";
    return fmt::format(
        "its span misses the stage, which ran from {:g} s to {:g} s; count \"from\" and "
        "\"until\" from the start of the run",
        stage_->from, stage_->until);
  }

  /// Grains push a floor down, so the greatest of its `fz` is its least load.
  [[nodiscard]] bool misses_the_peak(double value) const {
    return measure_.take == Measure::Take::max &&
           std::ranges::min(points_, {}, &SeriesPoint::value).value < -2 * std::abs(value) &&
           contains({"N", "N m", "Pa"}, measure_.si_unit_name);
  }

  const Measure& measure_;
  double slack_;
  std::size_t time_place_;
  const StageSpan* stage_;
  std::vector<std::size_t> places_;
  std::int64_t first_step_ = 0, last_step_ = std::numeric_limits<std::int64_t>::max();
  std::vector<SeriesPoint> points_;
  bool ends_with_number_ = false;
};

int decade_of(double number) { return static_cast<int>(std::floor(std::log10(std::abs(number)))); }

/// The uncertainty has two digits, and the value ends at the same place.
std::string with_uncertainty(double value, double uncertainty) {
  if (!(uncertainty > 1e-6 * std::abs(value))) return fmt::format("{:.6g}", value);
  const int decade = decade_of(std::max(std::abs(value), uncertainty));
  const int exponent = decade < -3 || decade > 5 ? decade : 0;
  const int decimals = std::max(0, exponent + 1 - decade_of(uncertainty));
  const double scale = std::pow(10.0, exponent);
  const std::string both =
      fmt::format("{:.{}f} ± {:.{}f}", value / scale, decimals, uncertainty / scale, decimals);
  return exponent == 0 ? both : fmt::format("({})e{}", both, exponent);
}

}  // namespace

Estimate Measured::shown() const {
  const Unit& unit = measure.unit;
  const double size = unit.factor * whole_power(10, unit.decade);
  return {(estimate.value - unit.offset) / size, estimate.uncertainty / size, estimate.drifts};
}

std::string Measured::text() const {
  if (std::isnan(estimate.value)) return "no value";
  const std::string& unit = measure.unit_name.empty() ? measure.si_unit_name : measure.unit_name;
  return with_uncertainty(shown().value, shown().uncertainty) + (unit.empty() ? "" : " ") + unit;
}

std::string Measured::definition() const {
  std::string sum;
  for (const auto& [column, sign] : measure.terms)
    sum += (sum.empty() ? (sign < 0 ? "-" : "") : (sign < 0 ? " - " : " + ")) + column;
  std::string text = fmt::format("{} of {}", measure.take_name(), sum);
  if (!measure.per_text.empty()) text += " per " + measure.per_text;
  if (!measure.stage.empty()) text += " in " + measure.stage;
  if (measure.from > 0) text += fmt::format(" from {:g} s", measure.from);
  const double until = measure.from < end ? std::min(measure.until, end) : measure.until;
  if (std::isfinite(measure.until)) text += fmt::format(" until {:g} s", until);
  return text;
}

std::vector<Measured> take_measures(const std::filesystem::path& output_folder,
                                    const std::vector<Measure>& measures,
                                    const std::vector<StageSpan>& stages, double time_step,
                                    double end) {
  if (measures.empty()) return {};
  std::vector<Measured> results;
  try {
    SeriesReader series(output_folder / "series.csv");
    auto all = vector_of(measures, [&](const Measure& measure) {
      return MeasuredRows(measure, series, stages, time_step);
    });
    while (series.next()) {
      for (MeasuredRows& rows : all) rows.add(series);
    }
    results = vector_of(all, &MeasuredRows::result);
  } catch (const Error& error) {
    // A series that somebody has damaged must not cost a run its summary.
    if (error.code() != ExitCode::bad_input) throw;
    results = vector_of(measures, [&](const Measure& measure) {
      return Measured{measure, {}, error.what()};
    });
  }
  for (Measured& result : results) {
    const StageSpan* stage = stage_of(result.measure, stages);
    result.end = stage != nullptr ? stage->until : end;
  }
  return results;
}

}  // namespace saltation
