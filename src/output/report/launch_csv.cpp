#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <ostream>
#include <string>
#include <utility>

#include "output/csv.hpp"
#include "output/performance_files.hpp"
#include "output/performance_report.hpp"

namespace saltation {
namespace {

constexpr auto header =
    "step,rank,kernel,blocks,threads,registers,shared_bytes,blocks_per_sm,limiter,occupancy,waves,"
    "tail_fill,seconds,bytes,items,flops,achieved_occupancy,tail_loss,sm_balance\n";

/// A rank, and an index among its records.
using Place = std::pair<std::size_t, std::size_t>;

std::string if_known(std::int64_t value) { return value > 0 ? std::to_string(value) : ""; }

/// The fields from `rank` to `tail_fill`, which all launches of a record share.
std::string shared_fields(std::size_t rank, const LaunchRecord& record) {
  const LaunchShape& shape = record.shape;
  const auto start = fmt::format("{},{},{},{}", rank, csv_field(record.kernel),
                                 if_known(shape.blocks), if_known(shape.threads));
  if (!shape.has_occupancy()) return start + ",,,,,,,";
  return fmt::format("{},{},{},{},{},{},{},{}", start, shape.registers, shape.shared_bytes,
                     shape.blocks_per_sm, limiter_name(shape.limiter), shape.occupancy(),
                     shape.waves(), shape.tail_fill());
}

std::string sample_fields(const LaunchRecord& record, Step step) {
  const auto sample = std::ranges::find(record.samples, step, &LaunchSample::step);
  if (sample == record.samples.end() || sample->sm_nanoseconds.empty()) return ",,";
  return fmt::format("{},{},{}", sample->achieved_occupancy, sample->tail_loss, sample->sm_balance);
}

std::multimap<Step, Place> by_first_step(const performance_files::Part& part) {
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
void print_part(const performance_files::Part& part, std::ostream& stream) {
  const auto record_at = [&](Place place) -> auto& {
    return part[place.first].launches[place.second];
  };
  const auto starts = by_first_step(part);
  auto next = starts.begin();
  std::map<Place, std::string> open;
  for (Step step = 0; stream && (next != starts.end() || !open.empty()); ++step) {
    if (open.empty()) step = next->first;
    for (; next != starts.end() && next->first == step; ++next) {
      open.emplace(next->second, shared_fields(next->second.first, record_at(next->second)));
    }
    for (auto entry = open.begin(); entry != open.end();) {
      const LaunchRecord& record = record_at(entry->first);
      const std::size_t launch = step - record.first_step;
      stream << fmt::format("{},{},{},{},{},{},{}\n", step, entry->second,
                            static_cast<double>(record.nanoseconds[launch]) / 1e9, record.bytes,
                            record.items, if_known(record.flops), sample_fields(record, step));
      entry = launch + 1 == record.nanoseconds.size() ? open.erase(entry) : std::next(entry);
    }
  }
}

}  // namespace

void print_launch_csv(const std::filesystem::path& output_folder, std::ostream& stream) {
  // Held back, so that a record that cannot be read prints nothing but its error.
  const char* pending_header = header;
  performance_files::for_each_part(output_folder, [&](const auto& part) {
    stream << std::exchange(pending_header, "");
    print_part(part, stream);
  });
  stream << pending_header;
}

}  // namespace saltation
