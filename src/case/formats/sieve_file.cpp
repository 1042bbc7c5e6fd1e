#include "case/formats/sieves.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "base/sheet.hpp"
#include "base/units.hpp"
#include "base/vector_of.hpp"
#include "case/schema/keys.hpp"

namespace saltation {
namespace {

/// The coarsest standard sieve, in metres. A larger bare number is more likely in millimetres.
constexpr double coarsest_sieve = 0.125;

/// Sieving loses up to about this much of a sample.
constexpr double most_lost = 0.02;

using Share = SieveColumns::Share;
using Edge = SieveColumns::Edge;

class SieveTable {
 public:
  SieveTable(std::istream& input, const std::string& name, bool by_mass)
      : name_(name),
        sheet_(input, name, names_sieve_columns,
               "opening [mm],passing [%]\" or \"opening [mm],retained [g]",
               Sheet::NumberSign::label),
        columns_(choose_sieve_columns(sheet_, by_mass)),
        percent_(columns_.is_percent) {}

  std::vector<Sieve> read() {
    for (Words cells; sheet_.next(cells);) add_row(cells);
    if (rows_.empty()) refuse("holds no sieves; add rows below its header");
    std::ranges::sort(rows_, {}, &Row::opening);
    check_pan();
    fill_blanks();
    if (top_ > rows_.back().opening) rows_.push_back({top_, 0});
    if (holds_passing()) return from_passing();
    return columns_.is_per_class() ? from_classes() : from_cumulative_retained();
  }

 private:
  struct Row {
    double opening, value;
  };
  /// An opening whose row makes sense only beside the others.
  struct Pending {
    double opening;
    std::int64_t line;
  };

  [[noreturn]] void refuse(const std::string& message) const {
    refuse_input(name_ + ": " + message);
  }

  [[nodiscard]] std::string heading() const { return in_quotes(sheet_.header()[columns_.amount]); }
  [[nodiscard]] double largest() const { return std::ranges::max(rows_, {}, &Row::value).value; }
  [[nodiscard]] double sum() const { return sum_over(rows_, &Row::value); }
  /// Of shares: 100 or 1.
  [[nodiscard]] double whole() const {
    return percent_ || largest() > 1 + share_tolerance ? 100 : 1;
  }
  [[nodiscard]] bool is_whole(double share) const {
    return std::abs(share / whole() - 1) <= 2 * share_tolerance;
  }

  [[nodiscard]] bool holds_passing() const {
    const bool rises = rows_.back().value > rows_.front().value;
    return columns_.share == Share::passing || (columns_.share == Share::cumulative && rises);
  }

  /// "<1" is the pan only under a sieve of 1.
  void check_pan() const {
    const auto finest = std::ranges::find_if(rows_, [](Row row) { return row.opening > 0; });
    if (!pan_limit_ || (finest != rows_.end() && finest->opening == pan_limit_->opening)) return;
    sheet_.fail_at(
        pan_limit_->line,
        fmt::format("a row with \"<\" is the pan, but {:g} m is not the finest sieve; add "
                    "that sieve, or write the opening without \"<\"",
                    pan_limit_->opening));
  }

  /// A sieve above the whole sample may be left blank.
  void fill_blanks() {
    const Row coarsest = rows_.back();
    const bool passing = holds_passing();
    const bool may_be_above = !passing || (!columns_.is_mass && is_whole(coarsest.value));
    std::ranges::sort(blanks_, {}, &Pending::opening);
    for (const auto& [opening, line] : blanks_) {
      if (!may_be_above || opening <= coarsest.opening)
        sheet_.fail_at(line, heading() + " is empty; write a number of 0 or more");
      rows_.push_back({opening, passing ? coarsest.value : 0});
    }
  }

  /// `mass`, if it is that of the whole sample as far as the table tells.
  [[nodiscard]] double checked_mass(double mass) const {
    if (mass <= 0) refuse("all masses are 0; write what was weighed");
    const auto is_stated = [&](double total) {
      return std::abs(stated_total_.value_or(total) / total - 1) <= most_lost;
    };
    // A spreadsheet may add up even a cumulative column.
    if (is_stated(mass) || is_stated(sum())) return mass;
    const bool is_subtotal = stated_total_ < mass && !is_stated(largest());
    if (is_subtotal) return mass;
    refuse(fmt::format(
        "the rows of {} come to {:g} but its total is {:g}; {}", heading(), mass, *stated_total_,
        mass < stated_total_ ? "add the missing rows, such as the pan with all that was washed out"
                             : "correct that, or say in the header that it is \"cumulative\""));
  }

  /// From the finest sieve up.
  template <class Passing>
  [[nodiscard]] std::vector<Sieve> each(Passing passing) const {
    return vector_of(rows_, [&](Row row) { return Sieve{row.opening, passing(row.value)}; });
  }

  [[nodiscard]] std::vector<Sieve> from_passing() const {
    const double all = columns_.is_mass ? checked_mass(largest()) : whole();
    return each([&](double value) { return value / all; });
  }

  [[nodiscard]] std::vector<Sieve> from_cumulative_retained() const {
    const auto [finest, last] = rows_.front();
    const bool may_be_mass = finest == 0 || columns_.may_be_mass;
    if (!columns_.is_mass && !percent_ && may_be_mass && !is_whole(last)) {
      refuse(fmt::format(
          "{} ends at {:g}, and may hold masses or shares; add its unit, such as [g] or [%]",
          heading(), last));
    }
    const double all = columns_.is_mass ? checked_mass(largest()) : whole();
    return each([&](double value) { return 1 - value / all; });
  }

  [[nodiscard]] std::vector<Sieve> from_classes() const {
    if (columns_.is_mass) {
      if (columns_.may_be_cumulative && sum() > largest() &&
          std::ranges::is_sorted(rows_, std::greater{}, &Row::value)) {
        refuse(fmt::format(
            "{} grows from sieve to sieve, so it may be cumulative; name it \"cumulative retained "
            "[g]\", or \"individual retained [g]\" if it is not",
            heading()));
      }
    } else if (!is_whole(sum())) {
      if (columns_.share == Share::retained && is_whole(rows_.front().value))
        return from_cumulative_retained();
      refuse(fmt::format(
          "what is retained adds up to {:g} and not to {:g}; add the missing rows, such as the "
          "pan, or say in the header that it is \"cumulative retained\" or \"retained [g]\"",
          sum(), whole()));
    }
    const double all = columns_.is_mass ? checked_mass(sum()) : sum();
    double finer = 0;
    return each([&](double value) {
      const double below = std::exchange(finer, finer + value);
      return (columns_.edge == Edge::upper ? finer : below) / all;
    });
  }

  void add_row(const Words& cells) {
    const auto cell = [&](std::size_t column) {
      return column < cells.size() ? cells[column] : "";
    };
    const auto is_labelled = [&](auto test) { return test(cell(0)) || test(cell(columns_.size)); };
    if (is_labelled(names_total)) return note_total(cells);
    if (names_statistic(cell(columns_.size))) return;
    // If the first sieve has such a label, then that is the sample's name.
    if (rows_.empty()) labels_are_names_ = names_statistic(cell(0)) && !cell(columns_.size).empty();
    if (names_statistic(cell(0)) && !labels_are_names_) return;
    std::string_view size = cell(columns_.size);
    const bool blank = cell(columns_.amount).empty();
    bool pan = is_labelled(names_pan);
    if (!pan && size.starts_with('<') && !pan_limit_) {
      size = trimmed(size.substr(1));
      pan = columns_.edge != Edge::upper;
      if (pan) pan_limit_ = {opening(size), sheet_.line()};
    } else if (size.starts_with('>') && columns_.is_per_class() && columns_.edge != Edge::upper) {
      size = trimmed(size.substr(1));
    }
    if (pan && columns_.share == Share::passing) return;
    if (pan && columns_.share == Share::cumulative && blank) return;

    // The last class may end in a row that has only its size.
    const bool closes = columns_.share == Share::in_class && columns_.edge == Edge::lower &&
                        !columns_.is_mass && !pan && blank;
    const std::size_t last = std::max({columns_.size, columns_.amount, columns_.top.value_or(0)});
    const std::size_t needed = sheet_.is_spaced() && last > 1 ? sheet_.header().size() : last + 1;
    sheet_.require(cells, closes || (cells.size() == 1 && !pan && parse_number(size)) ? 1 : needed);
    // The top class may have no upper edge, if nothing is in it.
    if (size.empty() && !pan && !blank && columns_.is_per_class() &&
        value(cell(columns_.amount)) == 0)
      return;
    if (blank && !closes && !pan) return blanks_.push_back({opening(size), sheet_.line()});
    rows_.push_back({pan ? 0 : opening(size), closes ? 0 : value(cell(columns_.amount))});
    if (columns_.top && !pan && !closes && !cell(*columns_.top).empty())
      top_ = std::max(top_, opening(cell(*columns_.top)));
  }

  void note_total(const Words& cells) {
    const bool aligned = sheet_.is_spaced() ? cells.size() == sheet_.header().size()
                                            : cells.size() > columns_.amount;
    const auto total =
        aligned ? parse_number(replaced(cells[columns_.amount], ",", ".")) : std::nullopt;
    // The largest is that of the sample, where there are subtotals.
    stated_total_ = std::max(stated_total_, total);
  }

  double opening(std::string_view cell) {
    const auto& unit = columns_.unit;
    const bool microns = unit && parse_number("1", *unit) < 1e-5;
    const std::string text = sheet_.with_point(cell, microns);
    auto value = parse_number(text, unit.value_or(Unit{}));
    if (value && !unit && *value > coarsest_sieve) {
      sheet_.fail(
          "the opening {} would be in metres; name its unit in the header, as in \"opening [mm]\"",
          in_quotes(cell));
    }
    try {
      if (!value) value = parse_quantity(text, dimension::length);
    } catch (const Error& error) {
      sheet_.fail(std::string("the opening ") + error.what());
    }
    if (*value >= 0 && *value <= largest_value) return *value;
    sheet_.fail("the opening " + in_quotes(cell) + " is out of range; write one of 0 or more");
  }

  double value(std::string_view cell) {
    const bool marked = cell.ends_with('%');
    percent_ = percent_ || marked;
    const auto value =
        parse_number(sheet_.with_point(trimmed(cell.substr(0, cell.size() - (marked ? 1 : 0)))));
    if (value && *value >= 0 && *value <= largest_value) return *value;
    sheet_.fail("{} is {}; write a number of 0 or more", heading(),
                cell.empty() ? "empty" : in_quotes(cell));
  }

  std::string name_;
  Sheet sheet_;
  SieveColumns columns_;
  bool percent_;
  bool labels_are_names_ = false;
  std::vector<Row> rows_;
  std::vector<Pending> blanks_;
  std::optional<Pending> pan_limit_;
  std::optional<double> stated_total_;
  double top_ = 0;  ///< Where the coarsest class ends, if a column says so.
};

}  // namespace

std::vector<Sieve> read_sieves(std::istream& input, const std::string& name, bool by_mass) {
  return SieveTable(input, name, by_mass).read();
}

}  // namespace saltation
