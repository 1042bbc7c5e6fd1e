#include "case/read/measures.hpp"

#include <algorithm>

#include "base/vector_of.hpp"
#include "case/derived/series_columns.hpp"
#include "case/read/number_and_unit.hpp"
#include "case/read/sections.hpp"

namespace saltation {
namespace {

using Take = Measure::Take;

Dimension quotient_of(Dimension a, Dimension b) {
  return {a.mass - b.mass,   a.length - b.length, a.time - b.time, a.temperature - b.temperature,
          a.angle - b.angle, a.data - b.data};
}

void read_terms(const Node& node, Measure& measure, Problems& problems) {
  if (node.kind == Node::Kind::scalar) measure.terms.push_back({node.text});
  for (const Node& item : node.children) measure.terms.push_back({item.text});
  if (measure.terms.empty()) problems.error(node, "is empty; name a column of series.csv");
}

void read_divisor(const Node& node, Measure& measure, Problems& problems) {
  const auto written = number_and_unit(node.text);
  const auto unit = !written                ? std::nullopt
                    : written->unit.empty() ? Unit{}
                                            : parse_unit(written->unit);
  if (!unit) {
    return problems.error(node, "{} is not a number with a known unit; write one like \"12.5 cm2\"",
                          in_quotes(node.text));
  }
  try {
    measure.per = parse_quantity(node.text, unit->dimension, true);
  } catch (const Error& error) {
    return problems.error(node, "{}", error.what());
  }
  if (measure.per < smallest_value)
    problems.error(node, "must be above 0; to turn a sign, write a minus before the column");
  measure.per_dimension = unit->dimension;
  measure.per_text = node.text;
}

void read_shown_unit(const Node& node, Measure& measure, Problems& problems) {
  const auto unit = parse_unit(node.text);
  if (!unit || !parse_number("1", *unit)) {
    return problems.error(node, "{} is not a known unit; write one like kW, t/h or \"N m\"",
                          in_quotes(node.text));
  }
  measure.unit = *unit;
  measure.unit_name = node.text;
}

bool is_torque_column(std::string_view column) {
  column.remove_suffix(1);
  return column.ends_with(".t") || column.ends_with(".angular_impulse_");
}

/// The SI unit by the name that an engineer would give it.
std::string usual_si_name(Dimension dimension, const Measure& measure) {
  if (dimension == dimension::energy && is_torque_column(measure.terms.front().column))
    return "N m";
  for (const char* name : {"N", "J", "W", "Pa", "N s", "N m s", "N/m", "J/kg", "W/kg", "W/m2"}) {
    if (parse_unit(name)->dimension == dimension) return name;
  }
  return si_unit(dimension);
}

/// Whether it is a point on a scale, such as a temperature, and no difference or rate.
bool is_absolute(const Measure& measure) {
  return measure.take != Take::slope && measure.per_dimension == dimension::none &&
         sum_over(measure.terms, &Measure::Term::sign) > 0;
}

std::optional<Objection> fit_unit(Measure& measure, Dimension of_columns) {
  const Dimension taken =
      measure.take == Take::slope ? quotient_of(of_columns, dimension::time) : of_columns;
  const Dimension result = quotient_of(taken, measure.per_dimension);
  measure.si_unit_name = usual_si_name(result, measure);
  if (!is_absolute(measure)) measure.unit.offset = 0;
  if (measure.unit_name.empty() || measure.unit.dimension == result) return std::nullopt;
  return Objection{
      "unit",
      fmt::format("{} does not fit the result, which is {}; change the unit, \"take\" or \"per\"",
                  in_quotes(measure.unit_name),
                  result == dimension::none ? "a plain number" : "in " + measure.si_unit_name)};
}

std::optional<Objection> fit_stage(const Measure& measure, const Case& setup) {
  Words names;
  for (const Stage& stage : setup.stages) names.push_back(stage.name);
  if (measure.stage.empty() || contains(names, measure.stage)) return std::nullopt;
  if (names.empty()) return Objection{"stage", "the case has no stages; write \"from\" instead"};
  return Objection{"stage", fmt::format("there is no stage {}; {}", in_quotes(measure.stage),
                                        suggestion(measure.stage, names))};
}

}  // namespace

Measure read_measure(const Node& entry, Problems& problems) {
  Measure measure{.name = entry.key, .stage = entry["stage"].text, .origin = entry.origin()};
  read_terms(entry["column"], measure, problems);
  measure.take =
      read_choice<Take>(entry["take"], {Measure::take_names.begin(), Measure::take_names.end()});
  measure.from = entry["from"].number_or(measure.from);
  measure.until = entry["until"].number_or(measure.until);
  if (measure.until < measure.from)
    problems.error(entry["until"], "is too early; write a time no earlier than \"from\"");
  if (entry["per"].given()) read_divisor(entry["per"], measure, problems);
  if (entry["unit"].given()) read_shown_unit(entry["unit"], measure, problems);
  return measure;
}

std::optional<Objection> fit_measure(Measure& measure, const Case& setup) {
  if (auto objection = fit_stage(measure, setup)) return objection;
  const std::vector<SeriesColumn> columns = series_columns(setup);
  Words known;
  for (const SeriesColumn& column : columns) known.push_back(column.name);
  std::optional<Dimension> common;
  for (auto& [name, sign] : measure.terms) {
    // A wall's own name may begin with a minus.
    if (name.starts_with('-') && !contains(known, name)) {
      name.erase(0, 1);
      sign = -1;
    }
    const auto found = std::ranges::find(columns, name, &SeriesColumn::name);
    if (found == columns.end()) {
      const bool is_sum =
          name.find('+') != std::string::npos || name.find(" - ") != std::string::npos;
      return Objection{
          "column",
          fmt::format("the series has no column {}; {}", in_quotes(name),
                      is_sum ? "for a sum or a difference write a list, as in [a, b] or [a, -b]"
                             : suggestion(name, known))};
    }
    if (common && common != found->dimension) {
      return Objection{"column",
                       fmt::format("{} and {} have different units; sum columns of one kind",
                                   in_quotes(measure.terms.front().column), in_quotes(name))};
    }
    common = found->dimension;
  }
  return common ? fit_unit(measure, *common) : std::nullopt;
}

std::optional<Objection> lack_of_rows(const Measure& measure, const Case& setup) {
  if (setup.stage + 1 < setup.stages.size()) return std::nullopt;
  if (setup.output.series.interval == 0 && setup.stages.empty())
    return Objection{"column", "needs the series, and output.series is \"none\"; set a cadence"};
  const double end = static_cast<double>(setup.steps) * setup.time_step;
  if (measure.from <= end + setup.time_step / 2 || setup.stop_when) return std::nullopt;
  return Objection{
      "from", fmt::format("starts at {:g} s, after the case's end at {:g} s; write an earlier time",
                          measure.from, end)};
}

void read_measures(Draft& draft) {
  for (const Node& entry : draft.root["measure"].children) {
    Measure measure = read_measure(entry, draft.problems);
    if (const auto objection = fit_measure(measure, draft.result))
      draft.problems.refuse(entry[objection->key], objection->text);
    // Only a warning, so that a case can be tried with an early end or without output.
    if (const auto lack = lack_of_rows(measure, draft.result))
      draft.problems.warn(entry[lack->key], lack->text);
    draft.result.measures.push_back(std::move(measure));
  }
}

}  // namespace saltation
