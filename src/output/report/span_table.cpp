#include <algorithm>
#include <functional>

#include "output/report/sections.hpp"

namespace saltation::analysis {
namespace {

constexpr double least_share_followed = 0.05;
constexpr std::size_t most_kernels_shown = 3;

double slowest_clock(const std::vector<CardRecord>& cards, const Span& span) {
  double slowest = unmeasured;
  for (const CardRecord& card : cards) {
    Statistic clock;
    for (const CardReading& reading : card.readings) {
      if (reading.step >= span.first && reading.step < span.end)
        clock.add(reading.sm_megahertz, reading.count);
    }
    if (clock.weight > 0 && !(slowest < clock.mean())) slowest = clock.mean();
  }
  return slowest;
}

class SpanTable {
 public:
  explicit SpanTable(const std::vector<Span>& spans) : spans_(spans) {}

  /// Leaves out a row that has nothing to show.
  void add(const std::string& label, const std::function<std::string(const Span&)>& cell) {
    Row row{label};
    for (const Span& span : spans_) row.push_back(cell(span));
    if (!std::all_of(row.begin() + 1, row.end(), std::mem_fn(&std::string::empty)))
      rows.push_back(row);
  }

  void add_kernel(const std::string& name) {
    const auto add_figure = [&](const std::string& label, auto cell) {
      add(label, [&](const Span& span) {
        const auto found = span.kernels.find(name);
        return found == span.kernels.end() ? "" : cell(found->second);
      });
    };
    add(name, [&](const Span& span) {
      const auto found = span.kernels.find(name);
      return percent(
          found == span.kernels.end() ? 0 : ratio(found->second.nanoseconds, span.nanoseconds()));
    });
    add_figure("  GB/s",
               [](const KernelTotals& kernel) { return figure(kernel.bytes_per_second() / 1e9); });
    add_figure("  waves", [](const KernelTotals& kernel) {
      const LaunchShape& shape = kernel.form().shape;
      return figure(ratio(shape.blocks, shape.blocks_per_wave()));
    });
    add_figure("  achieved occupancy", [](const KernelTotals& kernel) {
      return percent(kernel.form().achieved_occupancy.mean());
    });
    add_figure("  tail loss",
               [](const KernelTotals& kernel) { return percent(kernel.form().tail_loss.mean()); });
  }

  std::vector<Row> rows;

 private:
  const std::vector<Span>& spans_;
};

}  // namespace

void print_span_table(const RunTotals& run, std::ostream& out) {
  if (run.spans.empty()) return;
  const auto each_step = [](const Span& span, double nanoseconds) {
    std::size_t ranks = 1;
    for (const auto& [name, kernel] : span.kernels) ranks = std::max(ranks, kernel.by_rank.size());
    return figure(nanoseconds / 1e3 / ranks / (span.end - span.first));
  };
  SpanTable table(run.spans);
  table.add("from step", [](const Span& span) { return std::to_string(span.first); });
  table.add("us a step in kernels",
            [&](const Span& span) { return each_step(span, span.nanoseconds()); });
  table.add("us a step in gaps",
            [&](const Span& span) { return each_step(span, span.gap_nanoseconds()); });
  std::vector<std::string> names = run.stepping.by_cost();
  names.resize(std::min(names.size(), most_kernels_shown));
  for (const std::string& name : names) {
    if (run.stepping.kernels.at(name).nanoseconds <
        least_share_followed * run.stepping.nanoseconds())
      break;
    table.add_kernel(name);
  }
  table.add("exchange hidden", [](const Span& span) { return percent(span.exchange_hidden()); });
  table.add("rank balance", [](const Span& span) { return percent(span.rank_balance()); });
  table.add("slowest card, MHz",
            [&](const Span& span) { return figure(slowest_clock(run.cards, span)); });
  print_table(table.rows, out);
}

}  // namespace saltation::analysis
