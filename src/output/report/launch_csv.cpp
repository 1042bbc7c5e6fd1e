#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <ostream>
#include <string>
#include <utility>

#include "output/profile/performance_files.hpp"
#include "output/report/report.hpp"
#include "output/results/csv.hpp"

namespace saltation {
namespace {

constexpr auto header =
    "step,rank,kernel,blocks,threads,registers,shared_bytes,blocks_per_sm,limiter,occupancy,waves,"
    "tail_fill,seconds,bytes,items,flops,achieved_occupancy,tail_loss,sm_balance";
/// The columns that only a record with folded steps has.
constexpr std::string_view folded_header =
    ",launches,last_step,least_seconds,greatest_seconds,least_waves,greatest_waves,least_occupancy,"
    "greatest_occupancy,least_achieved_occupancy,greatest_achieved_occupancy";

/// A rank, and an index among its records.
using Place = std::pair<std::size_t, std::size_t>;

std::string if_known(std::int64_t value) { return value > 0 ? std::to_string(value) : ""; }

std::string if_measured(double value) { return std::isnan(value) ? "" : fmt::format("{}", value); }

/// The fields from `rank` to `limiter`.
std::string kernel_fields(std::size_t rank, const std::string& kernel, const LaunchShape& shape) {
  const auto start = fmt::format("{},{},{},{}", rank, csv_field(kernel), if_known(shape.blocks),
                                 if_known(shape.threads));
  if (!shape.has_occupancy()) return start + ",,,,";
  return fmt::format("{},{},{},{},{}", start, shape.registers, shape.shared_bytes,
                     shape.blocks_per_sm, limiter_name(shape.limiter));
}

/// The fields from `rank` to `tail_fill`, which all launches of a record share.
std::string shared_fields(std::size_t rank, const LaunchRecord& record) {
  const LaunchShape& shape = record.shape;
  const std::string start = kernel_fields(rank, record.kernel, shape);
  if (!shape.has_occupancy()) return start + ",,,";
  return fmt::format("{},{},{},{}", start, shape.occupancy(), shape.waves(), shape.tail_fill());
}

std::string sample_fields(const LaunchRecord& record, Step step) {
  const auto sample = std::ranges::find(record.samples, step, &LaunchSample::step);
  if (sample == record.samples.end() || sample->sm_nanoseconds.empty()) return ",,";
  return fmt::format("{},{},{}", sample->achieved_occupancy, sample->tail_loss, sample->sm_balance);
}

std::multimap<Step, Place> by_first_step(const Part& part) {
  std::multimap<Step, Place> places;
  for (std::size_t rank = 0; rank < part.size(); ++rank) {
    for (std::size_t index = 0; index < part[rank].launches.size(); ++index) {
      const LaunchRecord& record = part[rank].launches[index];
      if (!record.nanoseconds.empty()) places.emplace(record.first_step, Place{rank, index});
    }
  }
  return places;
}

/// Sweeps over the steps with the set of records that cover the current one.
void print_part(const Part& part, std::string_view row_end, std::ostream& out) {
  const auto record_at = [&](Place place) -> auto& {
    return part[place.first].launches[place.second];
  };
  const auto starts = by_first_step(part);
  auto next = starts.begin();
  std::map<Place, std::string> open;
  for (Step step = 0; out && (next != starts.end() || !open.empty()); ++step) {
    if (open.empty()) step = next->first;
    for (; next != starts.end() && next->first == step; ++next) {
      open.emplace(next->second, shared_fields(next->second.first, record_at(next->second)));
    }
    for (auto entry = open.begin(); entry != open.end();) {
      const LaunchRecord& record = record_at(entry->first);
      const std::size_t launch = step - record.first_step;
      out << fmt::format("{},{},{},{},{},{},{}{}\n", step, entry->second,
                         static_cast<double>(record.nanoseconds[launch]) / 1e9, record.bytes,
                         record.items, if_known(record.flops), sample_fields(record, step),
                         row_end);
      entry = launch + 1 == record.nanoseconds.size() ? open.erase(entry) : std::next(entry);
    }
  }
}

std::string folded_row(std::size_t rank, const LaunchSums& sums) {
  std::string row =
      fmt::format("{},{}", sums.first_step, kernel_fields(rank, sums.kernel, sums.shape));
  for (const double value : {sums.occupancy.mean(), sums.waves.mean(), sums.tail_fill.mean(),
                             sums.nanoseconds.sum / 1e9})
    row += ',' + if_measured(value);
  row += fmt::format(",{:.0f},{:.0f},{}", sums.bytes.sum, sums.items.sum,
                     sums.flops.sum > 0 ? fmt::format("{:.0f}", sums.flops.sum) : "");
  for (const Statistic& figure : {sums.achieved_occupancy, sums.tail_loss, sums.sm_balance})
    row += ',' + if_measured(figure.mean());
  row += fmt::format(",{:.0f},{},{},{}", sums.nanoseconds.weight, sums.end_step - 1,
                     sums.nanoseconds.least / 1e9, sums.nanoseconds.greatest / 1e9);
  for (const Statistic& figure : {sums.waves, sums.occupancy, sums.achieved_occupancy})
    row += fmt::format(",{},{}", if_measured(figure.least), if_measured(figure.greatest));
  return row;
}

void print_span(const Part& span, std::ostream& out) {
  std::multimap<Step, std::string> rows;
  for (std::size_t rank = 0; rank < span.size(); ++rank) {
    for (const LaunchSums& sums : span[rank].sums)
      rows.emplace(sums.first_step, folded_row(rank, sums));
  }
  for (const auto& [step, row] : rows) out << row << '\n';
}

}  // namespace

void print_launch_csv(const std::filesystem::path& output_folder, std::ostream& out) {
  // The header is held back, so that a record that cannot be read prints nothing but its error.
  bool begun = false;
  std::string row_end;
  const auto begin = [&](std::string_view more_columns) {
    if (std::exchange(begun, true)) return;
    out << header << more_columns << '\n';
    row_end.assign(std::ranges::count(more_columns, ','), ',');
  };
  performance_files::read_all(
      output_folder,
      [&](const Part& span) {
        begin(folded_header);
        print_span(span, out);
      },
      [&](const Part& part) {
        begin("");
        print_part(part, row_end, out);
      });
  begin("");
}

}  // namespace saltation
