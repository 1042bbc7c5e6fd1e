#include "output/report/sections.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ostream>

#include "base/text.hpp"

namespace saltation::analysis {
namespace {

constexpr std::size_t page_width = 100;

}  // namespace

std::string percent(double share, int decimals) {
  return std::isnan(share) ? "" : fmt::format("{:.{}f}%", 100 * share, decimals);
}

std::string figure(double value) {
  if (std::isnan(value)) return "";
  return fmt::format("{:.{}f}", value, value >= 99.95 ? 0 : value >= 9.995 ? 1 : 2);
}

void print_table(const std::vector<Row>& rows, std::ostream& out) {
  std::vector<std::size_t> widths(rows.front().size());
  std::size_t shown = 0;
  std::size_t all = 0;
  for (std::size_t column = 0; column < widths.size(); ++column) {
    std::size_t& width = widths[column];
    for (std::size_t row = 1; row < rows.size(); ++row)
      width = std::max(width, rows[row][column].size());
    if (width == 0) continue;
    width = std::max(width, rows.front()[column].size());
    all += width;
    ++shown;
  }
  if (shown < 2) return;
  const std::size_t space = all + 2 * (shown - 1) <= page_width ? 2 : 1;
  out << '\n';
  for (const Row& row : rows) {
    std::string line = fmt::format("{:<{}}", row.front(), widths.front());
    for (std::size_t column = 1; column < row.size(); ++column) {
      if (widths[column] > 0) line += fmt::format("{:>{}}", row[column], space + widths[column]);
    }
    out << line.erase(line.find_last_not_of(' ') + 1) << '\n';
  }
}

void print_wrapped(const std::string& lead, const std::string& text, std::ostream& out) {
  std::string line = lead;
  for (const std::string_view word : split_words(text)) {
    if (line.size() + 1 + word.size() > page_width) {
      out << line << '\n';
      line.assign(lead.size(), ' ');
    }
    line.append(line.size() > lead.size() ? " " : "").append(word);
  }
  out << line << '\n';
}

}  // namespace saltation::analysis
