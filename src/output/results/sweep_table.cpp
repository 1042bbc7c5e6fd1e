#include "output/results/sweep_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>

#include "base/vector_of.hpp"
#include "output/results/csv.hpp"
#include "output/results/series_reader.hpp"

namespace saltation {
namespace {

double number_in(const std::vector<std::string>& row, std::size_t column) {
  double number = std::numeric_limits<double>::quiet_NaN();
  if (column < row.size()) {
    std::from_chars(row[column].data(), row[column].data() + row[column].size(), number);
  }
  return number;
}

/// A least-squares line, by Welford's updates, which lose nothing to a large mean.
class Line {
 public:
  void add(double time, double value) {
    last_ = value;
    if (!std::isfinite(value)) return;
    const double ahead = time - mean_time_;
    ++count_;
    mean_time_ += ahead / count_;
    mean_ += (value - mean_) / count_;
    spread_ += ahead * (time - mean_time_);
    covariance_ += ahead * (value - mean_);
  }

  [[nodiscard]] std::string field(SeriesMeasure::Take take) const {
    const double figure = take == SeriesMeasure::Take::last   ? last_
                          : take == SeriesMeasure::Take::mean ? mean_
                                                              : covariance_ / spread_;
    return count_ > 0 && std::isfinite(figure) ? fmt::to_string(figure) : "";
  }

 private:
  double count_ = 0, last_ = 0, mean_time_ = 0, mean_ = 0, spread_ = 0, covariance_ = 0;
};

constexpr std::array member_states{"waiting", "stopped", "finished", "unstable", "failed"};

/// Adds the columns of all members' series, and returns where each has gone.
std::map<std::string, std::size_t> add_series_columns(std::vector<std::string>& header,
                                                      const std::vector<MemberRow>& rows) {
  std::map<std::string, std::size_t> places;
  for (const MemberRow& row : rows) {
    for (std::string column : row.series_header) {
      if (!places.try_emplace(column, header.size()).second) continue;
      while (std::ranges::count(header, column) > 0) column.insert(0, "series.");
      header.push_back(column);
    }
  }
  return places;
}

}  // namespace

void MemberRow::read_series(const std::filesystem::path& output_folder,
                            const std::vector<SeriesMeasure>& wanted, double time_step) {
  SeriesReader series(output_folder / "series.csv");
  series_header = series.columns();
  const auto place_of = [&](const std::string& column) -> std::size_t {
    return std::ranges::find(series_header, column) - series_header.begin();
  };
  const std::size_t time_place = place_of("time");
  const auto places = vector_of(vector_of(wanted, &SeriesMeasure::column), place_of);
  std::vector<Line> lines(wanted.size());
  while (series.next()) {
    last_row = series.row();
    const double time = number_in(last_row, time_place);
    for (std::size_t k = 0; k < wanted.size(); ++k) {
      const SeriesMeasure& measure = wanted[k];
      if (time >= measure.from - time_step / 2 && time <= measure.until + time_step / 2) {
        lines[k].add(time, number_in(last_row, places[k]));
      }
    }
  }
  for (std::size_t k = 0; k < wanted.size(); ++k) {
    measures.push_back(lines[k].field(wanted[k].take));
  }
}

std::string sweep_table(const Sweep& sweep, const std::vector<MemberRow>& rows) {
  std::vector<std::string> header{"member"};
  header.insert(header.end(), sweep.keys.begin(), sweep.keys.end());
  header.insert(header.end(), {"status", "state_hash"});
  for (const SeriesMeasure& measure : sweep.measures) header.push_back(measure.name);
  const auto places = add_series_columns(header, rows);
  header.emplace_back("error");

  std::string text = csv_header(header);
  for (const MemberRow& row : rows) {
    std::vector<std::string> fields{std::to_string(row.member)};
    for (const std::string& value : sweep.values_of(row.member)) fields.push_back(csv_field(value));
    fields.insert(fields.end(), {member_states.at(static_cast<int>(row.status)), row.state_hash});
    fields.insert(fields.end(), row.measures.begin(), row.measures.end());
    fields.resize(header.size());
    for (std::size_t k = 0; k < row.last_row.size(); ++k) {
      fields[places.at(row.series_header[k])] = row.last_row[k];
    }
    fields.back() = csv_field(row.error);
    text += csv_line(fields);
  }
  return text;
}

}  // namespace saltation
