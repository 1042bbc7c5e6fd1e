#pragma once

#include <istream>
#include <optional>
#include <string>
#include <vector>

#include "base/sheet.hpp"
#include "base/units.hpp"

namespace saltation {

/// A share may miss the whole by this much, as rounded figures do.
inline constexpr double share_tolerance = 0.005;

struct Sieve {
  double opening;  ///< 0 for the pan.
  double passing;  ///< A fraction.
};

/// Reads a sieve or laser-diffraction analysis from a CSV file, be it in percent, fractions or
/// masses, passing or retained. `by_mass` is how the case takes it. Throws an Error that names the
/// file.
std::vector<Sieve> read_sieves(std::istream& input, const std::string& name, bool by_mass);

/// Which columns of a size analysis are read, and what their headings say of them.
struct SieveColumns {
  /// A `cumulative` column shows by its values whether it is finer or coarser.
  enum class Share { none, in_class, cumulative, retained, cumulative_retained, passing };
  /// Where in its class a size lies.
  enum class Edge { unsaid, lower, middle, upper };

  std::size_t size, amount;
  std::optional<std::size_t> top;  ///< Of upper edges, beside lower ones.
  std::optional<Unit> unit;        ///< Of sizes.
  Edge edge;
  Share share;
  bool is_mass, is_percent;
  bool may_be_mass;        ///< It speaks of weight, but has no unit.
  bool may_be_cumulative;  ///< It has words that we do not know, or the title says so.

  [[nodiscard]] bool is_per_class() const {
    return share == Share::in_class || share == Share::retained;
  }
};

bool names_sieve_columns(const Words& cells);
bool names_pan(std::string_view cell);
/// Such as "Mean", "D50" or "Fineness modulus".
bool names_statistic(std::string_view cell);

/// Fails if the header leaves their meaning open.
SieveColumns choose_sieve_columns(const Sheet& sheet, bool by_mass);

}  // namespace saltation
