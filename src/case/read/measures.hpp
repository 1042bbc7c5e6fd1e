#pragma once

// A measure is read in two steps, as a sweep reads its own once and fits them to each member.

#include <optional>

#include "case/measure.hpp"
#include "case/yaml/problems.hpp"

namespace saltation {

struct Case;

/// From an entry that fits the key table.
Measure read_measure(const Node& entry, Problems& problems);

/// What is wrong with one key of a measure.
struct Objection {
  std::string_view key;
  std::string text;
};

/// Finds the measure's columns and its stage in a case, and with them its unit.
std::optional<Objection> fit_measure(Measure& measure, const Case& setup);

/// Why the case will write no row for the measure, if that is known beforehand.
std::optional<Objection> lack_of_rows(const Measure& measure, const Case& setup);

}  // namespace saltation
