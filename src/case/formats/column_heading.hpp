#pragma once

#include "base/sheet.hpp"
#include "base/units.hpp"

namespace saltation {

/// "X [mm]", "x (mm)" and "x_mm" all have the name "x" and the unit "mm".
struct ColumnHeading {
  std::string name, unit;

  explicit ColumnHeading(std::string_view cell);

  /// Whether a column of this name holds the user's own remarks.
  static bool is_note(std::string_view name);
  /// `bare` if it names none. Fails in the sheet if it names one of another dimension.
  [[nodiscard]] Unit unit_of(Dimension expected, const Unit& bare, const Sheet& sheet) const;
};

}  // namespace saltation
