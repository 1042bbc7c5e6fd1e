#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "output/report/totals.hpp"

namespace saltation::analysis {

using Row = std::vector<std::string>;

/// Both are empty for NaN. A figure has three digits, or all before its point.
std::string percent(double share, int decimals = 0);
std::string figure(double value);

/// After a blank line. The first row is the heading, and columns with nothing under it are left
/// out; so is a table that then has only its first.
void print_table(const std::vector<Row>& rows, std::ostream& out);

/// Wraps to the report's width; lines after the first are indented as far as `lead` is long.
void print_wrapped(const std::string& lead, const std::string& text, std::ostream& out);

/// Each kernel's time and rates; then the shape and the samples of those that matter.
void print_kernel_tables(const RunTotals& run, std::ostream& out);
/// A column for each span of the run.
void print_span_table(const RunTotals& run, std::ostream& out);

/// A row for each rank, if there are several: its compute, exchange and waiting time.
void print_rank_table(const RunTotals& run, std::ostream& out);
/// A row for each rank's GPU: its ceilings, clocks and power.
void print_card_table(const RunTotals& run, std::ostream& out);

/// What to change, in sentences.
std::vector<std::string> advice(const RunTotals& run);

}  // namespace saltation::analysis
