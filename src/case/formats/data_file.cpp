
#include <fmt/core.h>

#include <unordered_map>

#include "base/line_reader.hpp"
#include "case/formats/lammps.hpp"

namespace saltation {
namespace {

constexpr auto write_spheres =
    "write the file with atom_style sphere, or dump \"id x y z radius\" instead";

Words words_before_comment(std::string_view line) {
  return split_words(line.substr(0, line.find('#')));
}

bool counts_atoms(const Words& words) {
  return words.size() == 2 && words[1] == "atoms" && is_digit(words[0][0]);
}

class DataReader : LammpsReader {
 public:
  DataReader(std::istream& input, const std::string& name)
      : LammpsReader(input, name, "write the file again") {}

  Remarks read(const GrainVisitor& visit) {
    read_title();
    for (next_line(); at_row(); next_line()) {
      if (counts_atoms(words_)) atoms_ = number(words_[0], 0);
    }
    while (!words_.empty()) read_section();
    expect_all(grains_.size(), "Atoms");
    for (const GrainRow& grain : grains_) visit(grain);
    return several_types_ ? Remarks{several_atom_types} : Remarks{};
  }

 private:
  /// Leaves no words at the end of the file.
  void next_line() {
    words_.clear();
    while (words_.empty() && lines_.next(line_)) words_ = words_before_comment(line_);
  }

  /// The names of sections begin with a letter.
  [[nodiscard]] bool at_row() const { return !words_.empty() && !is_letter(words_[0][0]); }

  /// Since 2023 it ends in "units = si".
  void read_title() {
    lines_.next(line_);
    const Words words = split_words(line_);
    if (words.size() >= 3 && words.end()[-3] == "units" && words.end()[-2] == "=")
      set_units(words.back());
  }

  void read_section() {
    const std::string name(words_[0]);
    if (name == "Atoms") return read_atoms();
    if (name == "Velocities") return read_velocities();
    has_masses_ = has_masses_ || name == "Masses";
    for (next_line(); at_row();) next_line();
  }

  void read_atoms() {
    const auto sign = line_.find('#');
    const Words hint =
        split_words(sign == std::string::npos ? "" : std::string_view(line_).substr(sign + 1));
    const std::string style(hint.empty() ? "" : hint[0]);
    const bool sized = style == "sphere" || style == "granular";
    if (!sized && !style.empty() && style != "atomic")
      lines_.fail("the atom style {} is not read; {}", in_quotes(style), write_spheres);
    next_line();
    // Only spheres have seven columns and no masses for their types.
    has_sizes_ = sized || (style.empty() && !has_masses_);
    if (style.empty() && has_masses_) {
      lines_.fail("\"Atoms\" does not name its style, and spheres have no \"Masses\"; {}",
                  write_spheres);
    }
    for (; at_row(); next_line()) add_atom();
  }

  /// "id type diameter density x y z" or "id type x y z", and perhaps three image flags.
  void add_atom() {
    const std::size_t x = has_sizes_ ? 4 : 2;
    if (words_.size() != x + 3 && words_.size() != x + 6) {
      lines_.fail("the row has {} values, where an atom has {} or {}; {}", words_.size(), x + 3,
                  x + 6, write_spheres);
    }
    if (!rows_.emplace(number(words_[0], 0), grains_.size()).second)
      lines_.fail("the id " + in_quotes(words_[0]) + " is repeated; give each atom its own");
    if (grains_.empty()) first_type_ = words_[1];
    several_types_ = several_types_ || words_[1] != first_type_;
    GrainRow& grain = grains_.emplace_back(GrainRow{vector({x, x + 1, x + 2}, length_)});
    if (!has_sizes_) return;
    grain.diameter = number(words_[2], length_);
    if (*grain.diameter < smallest_value || number(words_[3], 0) <= 0)
      lines_.fail("this atom has no size or no density; {}", write_spheres);
  }

  void read_velocities() {
    const std::size_t columns = has_sizes_ ? 7 : 4;
    std::size_t count = 0;
    for (next_line(); at_row(); next_line(), ++count) {
      const auto row = rows_.find(number(words_[0], 0));
      if (row == rows_.end() || grains_[row->second].velocity) {
        lines_.fail(in_quotes(words_[0]) +
                    " is the id of no atom above it, or is repeated; write the file again");
      }
      if (words_.size() != columns) {
        lines_.fail("the row has {} values, where a velocity has {}; {}", words_.size(), columns,
                    write_spheres);
      }
      GrainRow& grain = grains_[row->second];
      grain.velocity = vector({1, 2, 3}, length_ - time_);
      if (has_sizes_) grain.spin = vector({4, 5, 6}, -time_);
    }
    expect_all(count, "Velocities");
  }

  void expect_all(std::size_t count, std::string_view section) const {
    if (static_cast<double>(count) == atoms_) return;
    lines_.fail_at(
        0, fmt::format("the header counts {:.0f} atoms but \"{}\" has {}; write the file again",
                       atoms_, section, counted(static_cast<std::int64_t>(count), "row")));
  }

  std::string first_type_;
  double atoms_ = 0;
  bool has_masses_ = false, has_sizes_ = false, several_types_ = false;
  std::vector<GrainRow> grains_;
  std::unordered_map<double, std::size_t> rows_;  ///< By id.
};

}  // namespace

bool is_data_file(std::istream& input, const std::string& name) {
  constexpr int longest_header = 100;
  LineReader lines(input, name);
  bool counted_atoms = false;
  bool has_box = false;
  for (std::string line; lines.number() < longest_header && lines.next(line);) {
    const Words words = words_before_comment(line);
    counted_atoms = counted_atoms || counts_atoms(words);
    has_box = has_box || contains(words, "xlo") || contains(words, "avec");
  }
  return counted_atoms && has_box;
}

Remarks for_each_data_grain(std::istream& input, const std::string& name,
                            const GrainVisitor& visit) {
  return DataReader(input, name).read(visit);
}

}  // namespace saltation
