#pragma once

#include <array>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "base/units.hpp"

namespace saltation {

/// A named result: one figure from the rows of the series that lie in a span. All is in SI.
struct Measure {
  enum class Take { last, mean, slope, max, min };
  static constexpr std::array<std::string_view, 5> take_names{"last", "mean", "slope", "max",
                                                              "min"};
  struct Term {
    std::string column;
    double sign = 1;
  };

  std::string name;
  std::vector<Term> terms;  ///< A row's value is their sum, over `per`.
  Take take = Take::last;
  double from = 0, until = std::numeric_limits<double>::infinity();
  std::string stage;  ///< Empty for the whole run.
  double per = 1;
  Dimension per_dimension;
  std::string per_text;
  std::string unit_name;  ///< In which it is shown; empty for SI.
  Unit unit;
  std::string si_unit_name;
  std::string origin;  ///< "file:line:column: measure.NAME", to begin a message with.

  [[nodiscard]] std::string_view take_name() const {
    return take_names.at(static_cast<std::size_t>(take));
  }
};

}  // namespace saltation
