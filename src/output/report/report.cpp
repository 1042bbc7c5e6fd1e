#include <fmt/core.h>

#include <cmath>
#include <ostream>

#include "base/text.hpp"
#include "output/report/report.hpp"
#include "output/report/sections.hpp"
#include "output/results/summary.hpp"

namespace saltation {
namespace {

using namespace analysis;

constexpr std::uint64_t coarse_tick = 500;

void print_overview(const RunTotals& run, std::ostream& out) {
  const Span& whole = run.whole;
  out << fmt::format("Steps {} to {} on {}: {:.4g} s in kernels, summed over ranks.\n", whole.first,
                     whole.end - 1, counted(std::ssize(run.ranks), "rank"),
                     whole.nanoseconds() / 1e9);
  if (const double gaps = whole.gap_nanoseconds(); !std::isnan(gaps)) {
    out << fmt::format("Gaps between the kernels of steps add {:.3g} s, or {}.\n", gaps / 1e9,
                       percent(ratio(gaps, whole.nanoseconds()), 1));
  }
  if (const double hidden = whole.exchange_hidden(); !std::isnan(hidden)) {
    out << fmt::format("Kernels hid {} of the exchange.\n", percent(hidden));
  }
  if (!run.cards.empty()) out << "The card of rank 0: " << excerpt(run.cards[0].name) << ".\n";
  if (run.clock_tick >= coarse_tick) {
    out << fmt::format("Its clock ticks every {} us, and finer figures are left out.\n",
                       figure(static_cast<double>(run.clock_tick) / 1e3));
  }
  if (run.folded_end > 0) {
    out << fmt::format("Up to step {}, execution.record_budget has left only sums and extremes.\n",
                       run.folded_end - 1);
  }
}

}  // namespace

void print_report(const std::filesystem::path& output_folder, std::ostream& out) {
  const RunTotals run = sum_up(output_folder);
  if (run.whole.kernels.empty()) {
    out << "This run launched no kernel.\n";
    return;
  }
  for (const auto print : {print_overview, print_kernel_tables, print_span_table, print_rank_table,
                           print_card_table}) {
    print(run, out);
  }
  std::vector<std::string> lines = advice(run);
  if (const std::string note = output_limit_in(output_folder); !note.empty())
    lines.insert(lines.begin(), note + ".");
  if (lines.empty()) lines.emplace_back("Nothing stands out.");
  out << "\nAdvice\n";
  for (const std::string& line : lines) print_wrapped("- ", line, out);
}

}  // namespace saltation
