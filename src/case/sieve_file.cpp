#include "case/sieve_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/error.hpp"
#include "base/sheet.hpp"
#include "base/units.hpp"
#include "case/keys.hpp"

namespace saltation {
namespace {

/// The coarsest standard sieve, in metres. A larger bare number is more likely in millimetres.
constexpr double coarsest_sieve = 0.125;

/// "Sieve size (mm)", "% finer", "cumulative_retained".
class Heading {
 public:
  explicit Heading(std::string_view cell) : text_(replaced(lower_case(cell), "%", " % ")) {
    std::ranges::replace_if(
        text_,
        [](char c) { return std::string_view("[]()_/.,:;|\"-").find(c) != std::string::npos; },
        ' ');
  }

  [[nodiscard]] bool has(std::string_view any_of) const {
    const Words wanted = split_words(any_of);
    return std::ranges::any_of(split_words(text_),
                               [&](auto word) { return contains(wanted, word); });
  }

  /// The last word, if it is a unit of that dimension.
  [[nodiscard]] std::optional<Unit> unit(Dimension dimension) const {
    const Words words = split_words(text_);
    const auto unit = words.empty() ? std::nullopt : parse_unit(words.back());
    return unit && unit->dimension == dimension ? unit : std::nullopt;
  }

  [[nodiscard]] bool is_passing() const { return has("passing pass passed finer undersize"); }
  [[nodiscard]] bool is_cumulative() const { return has("cumulative cum oversize coarser"); }
  [[nodiscard]] bool is_mass() const { return unit(dimension::mass).has_value(); }

  /// A laboratory's sheet has several columns of each kind. The one of highest rank is read.
  [[nodiscard]] int rank_as_share() const {
    if (!is_passing() && !has("retained residue oversize coarser")) return 0;
    if (is_mass()) return is_passing() || is_cumulative() ? 0 : 1;
    return is_passing() ? 4 : is_cumulative() ? 3 : 2;
  }

  [[nodiscard]] int rank_as_opening() const {
    if (rank_as_share() > 0 || is_mass()) return 0;
    if (unit(dimension::length)) return 3;
    if (has("no number nr mesh")) return 0;
    return has("opening aperture size diameter d") ? 2 : has("sieve screen") ? 1 : 0;
  }

 private:
  std::string text_;
};

bool is_header(const Words& cells) {
  const auto any = [&](auto rank) {
    return std::ranges::any_of(cells, [&](auto cell) { return (Heading(cell).*rank)() > 0; });
  };
  return any(&Heading::rank_as_opening) && any(&Heading::rank_as_share);
}

class SieveTable {
 public:
  SieveTable(std::istream& input, const std::string& name)
      : name_(name),
        sheet_(input, name, is_header, "opening [mm],passing [%]\" or \"opening [mm],retained [g]",
               Sheet::NumberSign::label),
        opening_(column(&Heading::rank_as_opening)),
        share_(column(&Heading::rank_as_share)),
        unit_(Heading(sheet_.header()[opening_]).unit(dimension::length)),
        shares_(sheet_.header()[share_]),
        percent_(shares_.has("% percent percentage pct")) {}

  std::vector<Sieve> read() {
    for (Words cells; sheet_.next(cells, std::max(opening_, share_) + 1);) add_row(cells);
    if (rows_.empty()) refuse("holds no sieves; add rows below its header");
    std::ranges::sort(rows_, {}, &Row::opening);
    const double top = std::ranges::max(rows_, {}, &Row::value).value;
    const double whole = percent_ || top > 1 + share_tolerance ? 100 : 1;
    if (shares_.is_passing()) return each([&](double value) { return value / whole; });
    const auto complement = [&](double value) { return 1 - value / whole; };
    if (shares_.is_cumulative()) return each(complement);

    const double total = std::accumulate(rows_.begin(), rows_.end(), 0.0,
                                         [](double sum, Row row) { return sum + row.value; });
    const auto is_whole = [&](double sum) {
      return std::abs(sum / whole - 1) <= 2 * share_tolerance;
    };
    if (is_whole(total) || (shares_.is_mass() && total > 0)) {
      double finer = 0;
      return each([&](double value) { return std::exchange(finer, finer + value) / total; });
    }
    if (is_whole(rows_.front().value) && !shares_.is_mass()) return each(complement);
    refuse(fmt::format(
        "what is retained adds up to {:g} and not to {:g}; add the missing rows, such as the pan, "
        "or say in the header that it is \"cumulative retained\" or \"retained [g]\"",
        total, whole));
  }

 private:
  struct Row {
    double opening, value;
  };

  [[noreturn]] void refuse(const std::string& message) const {
    throw Error(ExitCode::bad_input, name_ + ": " + message);
  }

  [[nodiscard]] std::size_t column(int (Heading::*rank)() const) const {
    const auto& header = sheet_.header();
    const auto rank_of = [&](const std::string& cell) { return (Heading(cell).*rank)(); };
    const auto best = std::ranges::max_element(header, {}, rank_of);
    const auto rival = std::ranges::find(best + 1, header.end(), rank_of(*best), rank_of);
    if (rival != header.end()) {
      sheet_.fail(fmt::format("either of the columns {} and {} might be meant; keep one",
                              in_quotes(*best), in_quotes(*rival)));
    }
    return best - header.begin();
  }

  /// From the finest sieve up.
  template <class Passing>
  [[nodiscard]] std::vector<Sieve> each(Passing passing) const {
    std::vector<Sieve> sieves;
    sieves.reserve(rows_.size());
    for (const auto& [opening, value] : rows_) sieves.push_back({opening, passing(value)});
    return sieves;
  }

  void add_row(const Words& cells) {
    const auto is_labelled = [&](std::string_view any_of) {
      const auto says = [&](auto cell) { return Heading(cell).has(any_of); };
      return says(cells.front()) || says(cells[opening_]);
    };
    if (is_labelled("total sum")) return;
    const bool pan = is_labelled("pan");
    if (pan && shares_.is_passing()) return;
    rows_.push_back({pan ? 0 : opening(cells[opening_]), value(cells[share_])});
  }

  double opening(std::string_view cell) {
    const bool microns = unit_ && parse_number("1", *unit_) < 1e-5;
    const std::string text = sheet_.with_point(cell, microns);
    auto value = parse_number(text, unit_.value_or(Unit{}));
    if (value && !unit_ && *value > coarsest_sieve) {
      sheet_.fail(
          fmt::format("the opening {} would be in metres; name its unit in the header, as "
                      "in \"opening [mm]\"",
                      in_quotes(cell)));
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
    sheet_.fail(fmt::format("{} is {}; write a number of 0 or more",
                            in_quotes(sheet_.header()[share_]),
                            cell.empty() ? "empty" : in_quotes(cell)));
  }

  std::string name_;
  Sheet sheet_;
  std::size_t opening_, share_;  ///< Columns.
  std::optional<Unit> unit_;
  Heading shares_;
  bool percent_;
  std::vector<Row> rows_;
};

}  // namespace

std::vector<Sieve> read_sieves(std::istream& input, const std::string& name) {
  return SieveTable(input, name).read();
}

}  // namespace saltation
