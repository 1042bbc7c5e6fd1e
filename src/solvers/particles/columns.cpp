#include "solvers/particles/columns.hpp"

#include <algorithm>
#include <utility>

namespace saltation {

Attached columns_of(const Case& setup) {
  Attached columns;
  const auto add = [&]<class T>(Column<T>& column, bool wanted) {
    if (wanted) column.offset = std::exchange(columns.width, columns.width + column.words);
  };
  add(columns.load, setup.grid.has_value());
  add(columns.memory, setup.grid && setup.grid->coupling && setup.grid->coupling->resolved);
  add(columns.warmth, setup.grains_carry_heat());
  columns.hashed = columns.width;
  add(columns.birth, std::ranges::any_of(setup.groups, &Group::stream));
  columns.width = (columns.width + 3) / 4 * 4;
  return columns;
}

std::vector<double> temperatures_of_groups(const Case& setup) {
  std::vector<double> temperatures;
  temperatures.reserve(setup.groups.size());
  for (const Group& group : setup.groups) temperatures.push_back(group.temperature.value_or(0));
  return temperatures;
}

}  // namespace saltation
