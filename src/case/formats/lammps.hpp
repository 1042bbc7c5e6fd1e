#pragma once

#include "base/line_reader.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "case/formats/grain_file.hpp"

namespace saltation {

inline constexpr auto several_atom_types =
    "holds several atom types, which all get this group's material; to keep them apart, dump each "
    "to a file of its own";

/// Whether the text begins as a dump of LAMMPS or LIGGGHTS does.
bool is_dump(std::istream& input, const std::string& name);

/// Streams the atoms of the last frame, in the order of the file. Reads it twice.
Remarks for_each_dumped_grain(std::istream& input, const std::string& name,
                              const GrainVisitor& visit);

/// Whether the text has the header of a data file of LAMMPS or LIGGGHTS.
bool is_data_file(std::istream& input, const std::string& name);

/// Gives the atoms in the order of the file. Holds them all meanwhile, as their velocities come
/// later and in any order.
Remarks for_each_data_grain(std::istream& input, const std::string& name,
                            const GrainVisitor& visit);

using Triple = std::array<std::size_t, 3>;

/// What the readers of dumps and of data files share: a line of words, and the file's units.
class LammpsReader {
 protected:
  /// `cure` is the advice for a number that is not finite.
  LammpsReader(std::istream& input, const std::string& name, const char* cure)
      : lines_(input, name), cure_(cure) {}

  /// Those of a `units` command. Reduced units have no scale, and are taken as they stand.
  void set_units(std::string_view style) {
    if (!contains({"si", "lj", "cgs", "micro", "nano"}, style))
      lines_.fail("the units {} are not known; use si, cgs, micro or nano", in_quotes(style));
    time_ = style == "micro" ? -6 : style == "nano" ? -9 : 0;
    length_ = style == "cgs" ? -2 : time_;
  }

  [[nodiscard]] double number(std::string_view word, int decade) const {
    const auto value = parse_number(word, {.decade = decade});
    if (value && std::abs(*value) <= largest_value) return *value;
    lines_.fail("{} is not a finite number; {}", in_quotes(word), cure_);
  }

  [[nodiscard]] Vec3d vector(const Triple& at, int decade) const {
    return {number(words_[at[0]], decade), number(words_[at[1]], decade),
            number(words_[at[2]], decade)};
  }

  LineReader lines_;
  const char* cure_;
  std::string line_;
  Words words_;
  int length_ = 0, time_ = 0;  ///< Powers of ten of a metre and a second.
};

}  // namespace saltation
