#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>
#include <ostream>
#include <string>

#include "output/launch_table.hpp"
#include "output/performance_files.hpp"
#include "output/performance_report.hpp"

namespace saltation {
namespace {

using Row = std::vector<std::string>;

struct KernelTotals {
  std::int64_t launches = 0;
  double nanoseconds = 0;
  double bytes = 0;
  /// Shapes drift with the particle count; this is the one of the longest record.
  LaunchShape shape;
  double shape_nanoseconds = -1;

  void add(const LaunchRecord& record) {
    const double time = std::accumulate(record.nanoseconds.begin(), record.nanoseconds.end(), 0.0);
    launches += std::ssize(record.nanoseconds);
    nanoseconds += time;
    bytes += static_cast<double>(record.bytes) * static_cast<double>(record.nanoseconds.size());
    if (time > shape_nanoseconds) {
      shape = record.shape;
      shape_nanoseconds = time;
    }
  }
};

struct RunTotals {
  std::map<std::string, KernelTotals> kernels;
  Step first_step = std::numeric_limits<Step>::max();
  Step last_step = 0;
  std::size_t ranks = 0;

  void add(const performance_files::Part& part) {
    ranks = std::max(ranks, part.size());
    for (const auto& records : part) {
      for (const auto& record : records) {
        if (record.nanoseconds.empty()) continue;
        kernels[record.kernel].add(record);
        first_step = std::min(first_step, record.first_step);
        last_step = std::max(last_step, record.first_step + std::ssize(record.nanoseconds) - 1);
      }
    }
  }

  [[nodiscard]] double nanoseconds() const {
    double sum = 0;
    for (const auto& [name, kernel] : kernels) sum += kernel.nanoseconds;
    return sum;
  }
};

std::string percent(double share) { return fmt::format("{:.1f}%", 100 * share); }

std::string shape_text(const LaunchShape& shape) {
  if (shape.blocks > 0) return fmt::format("{} x {}", shape.blocks, shape.threads);
  if (shape.threads == 0) return "";
  return fmt::format("{} thread{}", shape.threads, shape.threads == 1 ? "" : "s");
}

Row row_of(const std::string& name, const KernelTotals& kernel, double all_nanoseconds) {
  const LaunchShape& shape = kernel.shape;
  const bool timed = kernel.nanoseconds > 0;
  Row row{name,
          fmt::to_string(kernel.launches),
          timed ? percent(kernel.nanoseconds / all_nanoseconds) : "",
          fmt::format("{:.2f}", kernel.nanoseconds / 1e3 / static_cast<double>(kernel.launches)),
          timed && kernel.bytes > 0 ? fmt::format("{:.1f}", kernel.bytes / kernel.nanoseconds) : "",
          shape_text(shape)};
  if (has_occupancy(shape)) {
    row.insert(row.end(), {fmt::to_string(shape.registers), fmt::to_string(shape.blocks_per_sm),
                           std::string(limiter_name(shape.limiter)), percent(shape.occupancy()),
                           fmt::format("{:.2f}", shape.waves()), percent(shape.tail_fill())});
  }
  return row;
}

void print_aligned(const std::vector<Row>& rows, std::ostream& stream) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], row[column].size());
    }
  }
  for (const auto& row : rows) {
    stream << fmt::format("{:<{}}", row.front(), widths.front());
    for (std::size_t column = 1; column < row.size(); ++column) {
      stream << fmt::format("  {:>{}}", row[column], widths[column]);
    }
    stream << '\n';
  }
}

}  // namespace

void print_kernel_table(const std::filesystem::path& output_folder, std::ostream& stream) {
  RunTotals run;
  performance_files::for_each_part(output_folder, [&](const auto& part) { run.add(part); });
  if (run.kernels.empty()) {
    stream << "This run launched no kernel.\n";
    return;
  }
  std::multimap<double, std::string, std::greater<>> by_cost;
  for (const auto& [name, kernel] : run.kernels) by_cost.emplace(kernel.nanoseconds, name);

  std::vector<Row> rows{{"kernel", "launches", "time", "mean us", "GB/s", "shape", "registers",
                         "blocks/SM", "limiter", "occupancy", "waves", "tail fill"}};
  for (const auto& [cost, name] : by_cost) {
    rows.push_back(row_of(name, run.kernels.at(name), run.nanoseconds()));
  }
  stream << fmt::format("Steps {} to {} on {} rank{}: {:.4g} s in kernels, summed over ranks.\n\n",
                        run.first_step, run.last_step, run.ranks, run.ranks == 1 ? "" : "s",
                        run.nanoseconds() / 1e9);
  print_aligned(rows, stream);
}

}  // namespace saltation
