#include "case/formats/sieves.hpp"

#include <algorithm>
#include <ranges>

namespace saltation {
namespace {

using Share = SieveColumns::Share;
using Edge = SieveColumns::Edge;

/// "Sieve size (mm)", "% finer", "cumulative_retained", "Cum. < Volume %".
class Heading {
 public:
  explicit Heading(std::string_view cell) : text_(cell) {
    for (const std::string sign : {"%", "<", ">", "+"})
      text_ = replaced(text_, sign, ' ' + sign + ' ');
    std::ranges::replace_if(
        text_,
        [](char c) { return std::string_view("[]()_/.,:;|\"-").find(c) != std::string::npos; },
        ' ');
    // In ISO 9276 a capital Q is cumulative, and a small one is a density.
    is_iso_curve_ = has("Q0 Q1 Q2 Q3");
    text_ = lower_case(text_);
  }

  [[nodiscard]] bool has(std::string_view any_of) const {
    const Words wanted = split_words(any_of);
    return std::ranges::any_of(split_words(text_),
                               [&](auto word) { return contains(wanted, word); });
  }

  /// The last word that is a unit of that dimension. "in" is one only at the end, after a size.
  [[nodiscard]] std::optional<Unit> unit(Dimension dimension) const {
    const Words words = split_words(text_);
    for (const auto& word : words | std::views::reverse) {
      if (word == "in" && (&word != &words.back() || has("volume number %"))) continue;
      const auto unit = parse_unit(word);
      if (unit && unit->dimension == dimension) return unit;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool is_percent() const { return has("% percent percentage pct"); }
  [[nodiscard]] bool is_mass() const {
    return !is_percent() && (unit(dimension::mass) || has("gram grams gr gm gms lbs oz"));
  }
  [[nodiscard]] bool is_by_number() const { return has("number count q0 p0"); }
  [[nodiscard]] bool is_by_area() const { return has("area surface intensity q1 q2"); }
  [[nodiscard]] bool is_cumulative() const {
    return has(
        "cumulative cumulated cumul cum cumm cummulative accumulated accumulative accum acc "
        "running");
  }

  /// Whether it can only mean what lies on one sieve.
  [[nodiscard]] bool is_plain() const {
    static const Words plain = split_words(
        "retained residue mass weight wt amount net dry of on in the sieve screen soil sample "
        "material g kg mg lb gram grams gr gm gms lbs oz");
    return std::ranges::all_of(split_words(text_), [](auto word) { return contains(plain, word); });
  }

  [[nodiscard]] Share share() const {
    if (has("+ gross tare") && is_mass()) return Share::none;
    if (has("passing pass passed finer undersize")) return Share::passing;
    if (has("oversize coarser")) return Share::cumulative_retained;
    if (has("retained residue"))
      return is_cumulative() ? Share::cumulative_retained : Share::retained;
    if (unit(dimension::length) || has("size diameter opening aperture sieve")) return Share::none;
    if (is_iso_curve_ || is_cumulative() || has("under below smaller < over above larger >"))
      return Share::cumulative;
    const bool of_whole = is_percent() && has("volume vol mass weight wt number q");
    return of_whole || has("diff differential incremental frequency chan fraction p0 p3 dq3")
               ? Share::in_class
               : Share::none;
  }

  [[nodiscard]] Edge edge() const {
    if (has("mean mid middle midpoint centre center average xm")) return Edge::middle;
    if (has("lower low from min minimum")) return Edge::lower;
    return has("upper high to max maximum") ? Edge::upper : Edge::unsaid;
  }

  /// A laboratory's sheet has several columns of each kind. The one of highest rank is read.
  [[nodiscard]] int rank_as_share() const {
    switch (share()) {
      case Share::passing:
        return is_mass() ? 4 : 9;
      case Share::cumulative_retained:
        return is_mass() ? 5 : 8;
      case Share::retained:
        return is_mass() ? 6 : 7;
      case Share::cumulative:
        return has("over above larger > 1 100") ? 2 : 3;
      case Share::in_class:
        return 1;
      case Share::none:
        break;
    }
    return 0;
  }

  [[nodiscard]] int rank_as_size() const {
    if (share() != Share::none || is_mass() || is_percent() || has("radius wire q0 q3")) return 0;
    const int rank = unit(dimension::length)                   ? 4
                     : has("no number nr mesh")                ? 0
                     : has("opening aperture size diameter d") ? 3
                     : has("sieve screen")                     ? 2
                                                               : 0;
    return edge() == Edge::middle ? std::min(rank, 1) : rank;
  }

 private:
  std::string text_;
  bool is_iso_curve_;
};

template <class Rank>
std::size_t best_column(const Sheet& sheet, const Rank& rank, std::string_view cure) {
  const auto& header = sheet.header();
  const auto rank_of = [&](const std::string& cell) { return rank(Heading(cell)); };
  const auto best = std::ranges::max_element(header, {}, rank_of);
  if (rank_of(*best) == 0)
    sheet.fail("the lines of the header do not name a size and a share; write them on one line");
  const auto rival = std::ranges::find(best + 1, header.end(), rank_of(*best), rank_of);
  if (rival == header.end()) return best - header.begin();
  if (*rival == *best) {
    sheet.fail("the column {} is repeated; keep one sample, with all its rows under one another",
               in_quotes(*best));
  }
  sheet.fail("either of the columns {} and {} might be meant; {}", in_quotes(*best),
             in_quotes(*rival), cure);
}

std::optional<std::size_t> column_of(Edge edge, const Sheet& sheet) {
  const auto& header = sheet.header();
  const auto found = std::ranges::find_if(header, [&](const std::string& cell) {
    const Heading heading(cell);
    return heading.rank_as_size() > 0 && heading.edge() == edge;
  });
  return found == header.end() ? std::nullopt : std::optional(found - header.begin());
}

/// The right basis counts most. Beside the edges of classes, a class's own share is surer than a
/// running sum, which may be taken at either edge.
std::size_t amount_column(const Sheet& sheet, bool by_mass) {
  const bool has_edges = column_of(Edge::lower, sheet) || column_of(Edge::upper, sheet);
  const auto rank = [&](const Heading& heading) {
    const int own = heading.rank_as_share();
    const bool fits = !heading.is_by_area() && heading.is_by_number() != by_mass;
    const bool per_class = heading.share() == Share::in_class || heading.share() == Share::retained;
    return own == 0 ? 0 : own + (has_edges && per_class ? 10 : 0) + (fits ? 20 : 0);
  };
  const std::size_t column = best_column(sheet, rank, "keep one");
  const std::string& name = sheet.header()[column];
  if (Heading(name).is_by_area())
    sheet.fail(in_quotes(name) + " is neither by volume nor by number; export one of those");
  if (Heading(name).is_by_number() && by_mass) {
    sheet.fail(in_quotes(name) +
               " counts grains; write \"by: number\" beside \"sieve\", or export shares by volume");
  }
  return column;
}

}  // namespace

bool names_sieve_columns(const Words& cells) {
  const auto any = [&](auto rank) {
    return std::ranges::any_of(cells, [&](auto cell) { return (Heading(cell).*rank)() > 0; });
  };
  return any(&Heading::rank_as_size) && any(&Heading::rank_as_share);
}

bool names_pan(std::string_view cell) { return Heading(cell).has("pan receiver"); }

bool names_statistic(std::string_view cell) {
  return names_summary(cell) ||
         Heading(cell).has("d10 d30 d50 d60 d90 x10 x50 x90 dv dx mode span uniformity modulus");
}

SieveColumns choose_sieve_columns(const Sheet& sheet, bool by_mass) {
  SieveColumns columns{.amount = amount_column(sheet, by_mass)};
  const Heading amount(sheet.header()[columns.amount]);
  columns.share = amount.share();
  columns.is_mass = amount.is_mass();
  columns.is_percent = amount.is_percent();
  columns.may_be_mass = amount.has("mass weight wt") && !amount.has("fraction");
  columns.may_be_cumulative = !amount.has("individual each") &&
                              (!amount.is_plain() || Heading(sheet.title()).is_cumulative());

  const auto rank = [&](const Heading& heading) {
    const int own = 2 * heading.rank_as_size();
    return own > 0 && columns.is_per_class() && heading.edge() == Edge::lower ? own + 1 : own;
  };
  columns.size = best_column(sheet, rank, "keep the one to which the shares belong");
  const std::string& size = sheet.header()[columns.size];
  columns.unit = Heading(size).unit(dimension::length);
  columns.edge = Heading(size).edge();
  if (columns.edge == Edge::lower && columns.is_per_class())
    columns.top = column_of(Edge::upper, sheet);
  if (columns.edge == Edge::middle) {
    sheet.fail(in_quotes(size) +
               " is the middle of a class; give its edges, or write the sizes as a \"mix\"");
  }
  if (columns.share == Share::in_class && columns.edge == Edge::unsaid) {
    sheet.fail(
        "{} is the share of a class, but {} does not say where the class lies; export the "
        "cumulative curve, as \"passing [%]\", or add \"lower\" or \"upper\" to that heading",
        in_quotes(sheet.header()[columns.amount]), in_quotes(size));
  }
  return columns;
}

}  // namespace saltation
