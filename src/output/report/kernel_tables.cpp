#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "output/report/sections.hpp"
#include "output/report/totals.hpp"

namespace saltation::analysis {
namespace {

constexpr double least_share_shown = 0.005;

Row time_row(const std::string& name, const KernelTotals& kernel, double share,
             const RunTotals& run) {
  const auto finer_than_clock = [&](double nanoseconds) {
    return nanoseconds < static_cast<double>(run.clock_tick);
  };
  if (finer_than_clock(kernel.mean_nanoseconds()))
    return {name, std::to_string(kernel.launches), percent(share, 1), "", "", "", "", "", "", ""};
  const Ceilings& ceilings = run.ceilings;
  const double gap = kernel.gap.mean();
  return {name,
          std::to_string(kernel.launches),
          percent(share, 1),
          figure(kernel.mean_nanoseconds() / 1e3),
          gap > 0 && finer_than_clock(gap) ? "" : figure(gap / 1e3),
          figure(kernel.bytes_per_second() / 1e9),
          percent(name == exchange_name ? unmeasured
                                        : kernel.bytes_per_second() / ceilings.bytes_per_second),
          figure(kernel.flops_per_second() / 1e9),
          percent(kernel.flops_per_second() / ceilings.flops_per_second),
          name_of(verdict(name, kernel, ceilings))};
}

Row shape_row(const std::string& name, const LaunchShape& shape) {
  if (!shape.has_occupancy())
    return {name, counted(shape.threads, "thread"), "", "", "", "", "", ""};
  return {name,
          fmt::format("{} x {}", shape.blocks, shape.threads),
          std::to_string(shape.registers),
          std::to_string(shape.blocks_per_sm),
          std::string(limiter_name(shape.limiter)),
          percent(shape.occupancy(), 1),
          fmt::format("{:.2f}", shape.waves()),
          percent(shape.tail_fill())};
}

/// A digit for each slice: the tenths of the room for blocks that were taken.
std::string timeline(const LaunchSums& form) {
  std::string digits;
  for (const Statistic& slice : form.resident) {
    if (slice.weight > 0)
      digits += "0123456789#"[std::clamp(std::lround(10 * slice.mean()), 0L, 10L)];
  }
  return digits;
}

Row sample_row(const std::string& name, const KernelTotals& kernel) {
  const LaunchSums& form = kernel.form();
  return {name,
          form.samples > 0 ? std::to_string(form.samples) : "",
          percent(form.achieved_occupancy.mean(), 1),
          percent(form.tail_loss.mean()),
          percent(form.sm_balance.mean()),
          percent(balance(kernel.by_rank)),
          timeline(form)};
}

}  // namespace

void print_kernel_tables(const RunTotals& run, std::ostream& out) {
  std::vector<Row> times{{"kernel", "launches", "time", "mean us", "gap us", "GB/s", "copy",
                          "GFLOP/s", "FMA", "bound by"}};
  std::vector<Row> shapes{
      {"kernel", "shape", "registers", "blocks/SM", "limiter", "occupancy", "waves", "tail fill"}};
  std::vector<Row> samples{{"kernel", "samples", "achieved", "tail loss", "SM balance",
                            "rank balance", "resident blocks"}};
  for (const std::string& name : run.whole.by_cost()) {
    const KernelTotals& kernel = run.whole.kernels.at(name);
    const double share = ratio(kernel.nanoseconds, run.whole.nanoseconds());
    times.push_back(time_row(name, kernel, share, run));
    if (share < least_share_shown) continue;
    const LaunchSums& form = kernel.form();
    if (form.shape.threads > 0) shapes.push_back(shape_row(name, form.shape));
    if (form.samples > 0 || kernel.by_rank.size() > 1) samples.push_back(sample_row(name, kernel));
  }
  for (const auto* table : {&times, &shapes, &samples}) print_table(*table, out);
}

}  // namespace saltation::analysis
