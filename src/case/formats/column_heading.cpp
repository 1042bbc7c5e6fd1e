#include "case/formats/column_heading.hpp"

#include <array>

namespace saltation {
namespace {

/// ParaView's "Points:0" and "velocity_1", and "omegaz" or "Position X", by our names for them.
std::string with_own_component(const std::string& heading) {
  static const auto vectors = std::to_array<std::pair<Words, std::string_view>>(
      {{split_words("points position pos coordinates"), ""},
       {split_words("velocity vel v"), "v"},
       {{"spin", "omega", "angular_velocity", "angular velocity", "angularvelocity"}, "w"},
       {split_words("orientation quaternion"), "q"}});
  for (const auto& [names, prefix] : vectors) {
    for (const auto name : names) {
      if (!heading.starts_with(name)) continue;
      const auto at = heading.find_first_not_of(":_. ", name.size());
      const auto end = std::min(heading.find_first_of("[(_/ ", at), heading.size());
      if (at >= end || end != at + 1) continue;
      const std::string_view axes = prefix == "q" ? "wxyz0123" : "xyz012";
      const auto axis = axes.find(heading[at]);
      if (axis != std::string::npos)
        return fmt::format("{}{}{}", prefix, axes[axis % (axes.size() / 2)],
                           heading.substr(at + 1));
    }
  }
  return heading;
}

}  // namespace

ColumnHeading::ColumnHeading(std::string_view cell) {
  const std::string text = with_own_component(lower_case(cell));
  const auto end = std::min(text.find_first_of("[(_/ "), text.size());
  name = trimmed(std::string_view(text).substr(0, end));
  if (name == "r") name = "radius";
  if (name == "d" || name == "dia" || name == "diam") name = "diameter";
  unit = replaced(text.substr(end), "_per_", "/");
  for (const auto* mark : {"[", "]", "(", ")", "_"}) unit = replaced(unit, mark, " ");
  unit = std::string(trimmed(unit));
  if (unit.starts_with('/')) unit.erase(0, 1);
}

bool ColumnHeading::is_note(std::string_view name) {
  static const Words notes = split_words("name label comment comments note notes remark remarks");
  return contains(notes, name);
}

Unit ColumnHeading::unit_of(Dimension expected, const Unit& bare, const Sheet& sheet) const {
  if (unit.empty()) return bare;
  // In "vx_m_s" the underscore stands for a slash. Headings are in lower case: "MM" is no
  // megametre.
  for (const std::string& spelling : {unit, replaced(unit, " ", "/")}) {
    const auto parsed = parse_unit(spelling);
    if (parsed && parsed->dimension == expected) return *parsed;
  }
  sheet.fail("the column {} cannot have the unit {}; it holds {}", in_quotes(name), in_quotes(unit),
             describe(expected));
}

}  // namespace saltation
