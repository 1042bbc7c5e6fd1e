#include "output/results/sweep_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "output/results/csv.hpp"
#include "output/results/series_reader.hpp"

namespace saltation {
namespace {

constexpr std::array member_states{"waiting", "stopped", "finished", "unstable", "failed"};

std::string figure_field(double figure) {
  return std::isfinite(figure) ? fmt::to_string(figure) : "";
}

/// Columns that members bring along, each once.
class Gathered {
 public:
  /// `prefix` goes before a name that the header has already.
  Gathered(std::vector<std::string>& header, std::string prefix)
      : header_(header), prefix_(std::move(prefix)) {}

  void add(std::string name) {
    if (!places_.try_emplace(name, header_.size()).second) return;
    while (name == "error" || std::ranges::count(header_, name) > 0) name.insert(0, prefix_);
    header_.push_back(std::move(name));
  }
  [[nodiscard]] std::size_t place_of(const std::string& name) const { return places_.at(name); }

 private:
  std::vector<std::string>& header_;
  std::string prefix_;
  std::map<std::string, std::size_t> places_;
};

std::string uncertainty_name(const MeasureFields& measure) { return measure.name + ".uncertainty"; }
std::string shown_name(const MeasureFields& measure) {
  return fmt::format("{} ({})", measure.name, measure.unit);
}

}  // namespace

MeasureFields MeasureFields::of(const Measured& result) {
  return {result.measure.name,
          result.measure.unit_name,
          figure_field(result.estimate.value),
          figure_field(result.estimate.uncertainty),
          figure_field(result.shown().value),
          result.note};
}

void MemberRow::read_series(const std::filesystem::path& output_folder) {
  SeriesReader series(output_folder / "series.csv");
  series_header = series.columns();
  while (series.next()) last_row = series.row();
}

std::string sweep_table(const Sweep& sweep, const std::vector<MemberRow>& rows) {
  std::vector<std::string> header{"member"};
  header.insert(header.end(), sweep.keys.begin(), sweep.keys.end());
  header.insert(header.end(), {"status", "state_hash"});
  Gathered values(header, "measure."), details(header, "measure."), series(header, "series.");
  for (const Measure& measure : sweep.measures) values.add(measure.name);
  for (const MemberRow& row : rows) {
    for (const MeasureFields& measure : row.measures) values.add(measure.name);
  }
  for (const MemberRow& row : rows) {
    for (const MeasureFields& measure : row.measures) {
      details.add(uncertainty_name(measure));
      if (!measure.unit.empty()) details.add(shown_name(measure));
    }
  }
  for (const MemberRow& row : rows) {
    for (const std::string& column : row.series_header) series.add(column);
  }
  header.emplace_back("error");

  std::string text = csv_header(header);
  for (const MemberRow& row : rows) {
    std::vector<std::string> fields{std::to_string(row.member)};
    for (const std::string& value : sweep.values_of(row.member)) fields.push_back(csv_field(value));
    fields.insert(fields.end(), {member_states.at(static_cast<int>(row.status)), row.state_hash});
    fields.resize(header.size());
    for (const MeasureFields& measure : row.measures) {
      fields[values.place_of(measure.name)] = measure.value;
      fields[details.place_of(uncertainty_name(measure))] = measure.uncertainty;
      if (!measure.unit.empty()) fields[details.place_of(shown_name(measure))] = measure.shown;
    }
    for (std::size_t k = 0; k < row.last_row.size(); ++k) {
      fields[series.place_of(row.series_header[k])] = row.last_row[k];
    }
    fields.back() = csv_field(row.error);
    text += csv_line(fields);
  }
  return text;
}

}  // namespace saltation
