#pragma once

#include <algorithm>

#include "base/text.hpp"
#include "base/units.hpp"

namespace saltation {

/// A quantity as it was written, where its dimension is not known beforehand.
struct NumberAndUnit {
  double number;
  std::string unit;
};

inline std::optional<NumberAndUnit> number_and_unit(std::string_view text) {
  constexpr std::size_t longest_number = 64;
  for (std::size_t length = std::min(text.size(), longest_number); length > 0; --length) {
    if (const auto number = parse_number(text.substr(0, length))) {
      return NumberAndUnit{*number, std::string(trimmed(text.substr(length)))};
    }
  }
  return std::nullopt;
}

}  // namespace saltation
