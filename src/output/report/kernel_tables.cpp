#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "output/report/sections.hpp"
#include "output/report/text.hpp"
#include "output/report/verdict.hpp"

namespace saltation::analysis {
namespace {

constexpr double least_share_shown = 0.005;

Row time_row(const std::string& name, const KernelTotals& kernel, double share,
             const Ceilings& ceilings) {
  return {name,
          std::to_string(kernel.launches),
          percent(share, 1),
          figure(kernel.mean_nanoseconds() / 1e3),
          figure(kernel.gap.value() / 1e3),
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
std::string timeline(const SampleTotals& samples) {
  std::string digits;
  for (const Mean& slice : samples.resident) {
    if (slice.weight > 0)
      digits += "0123456789#"[std::clamp(std::lround(10 * slice.value()), 0L, 10L)];
  }
  return digits;
}

Row sample_row(const std::string& name, const KernelTotals& kernel) {
  const SampleTotals& samples = kernel.form().samples;
  return {name,
          samples.count > 0 ? std::to_string(samples.count) : "",
          percent(samples.achieved_occupancy.value(), 1),
          percent(samples.tail_loss.value()),
          percent(samples.sm_balance.value()),
          percent(balance(kernel.by_rank)),
          timeline(samples)};
}

}  // namespace

void print_kernel_tables(const RunTotals& run, std::ostream& stream) {
  std::vector<Row> times{{"kernel", "launches", "time", "mean us", "gap us", "GB/s", "copy",
                          "GFLOP/s", "FMA", "bound by"}};
  std::vector<Row> shapes{
      {"kernel", "shape", "registers", "blocks/SM", "limiter", "occupancy", "waves", "tail fill"}};
  std::vector<Row> samples{{"kernel", "samples", "achieved", "tail loss", "SM balance",
                            "rank balance", "resident blocks"}};
  for (const std::string& name : run.whole.by_cost()) {
    const KernelTotals& kernel = run.whole.kernels.at(name);
    const double share = ratio(kernel.nanoseconds, run.whole.nanoseconds());
    times.push_back(time_row(name, kernel, share, run.ceilings));
    if (share < least_share_shown) continue;
    const KernelTotals::Form& form = kernel.form();
    if (form.shape.threads > 0) shapes.push_back(shape_row(name, form.shape));
    if (form.samples.count > 0 || kernel.by_rank.size() > 1)
      samples.push_back(sample_row(name, kernel));
  }
  for (const auto* table : {&times, &shapes, &samples}) print_table(*table, stream);
}

}  // namespace saltation::analysis
