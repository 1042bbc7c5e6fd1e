#include "case/grain_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/line_reader.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "case/keys.hpp"

namespace saltation {
namespace {

enum Slot { position = 0, velocity = 3, spin = 6, diameter = 9, radius, ignored };

const Words& slot_names() {
  static const Words names{"x",  "y",  "z",  "vx",       "vy",     "vz",
                           "wx", "wy", "wz", "diameter", "radius", "id"};
  return names;
}

Dimension dimension_of(int slot) {
  if (slot < velocity || slot >= diameter) return dimension::length;
  return slot < spin ? dimension::speed : dimension::angular_speed;
}

std::string_view unquoted(std::string_view cell) {
  cell = trimmed(cell);
  const bool quoted = cell.size() >= 2 && cell.front() == '"' && cell.back() == '"';
  return quoted ? trimmed(cell.substr(1, cell.size() - 2)) : cell;
}

Words split_cells(std::string_view line, char separator) {
  if (separator == ' ') return split_words(line);
  Words cells;
  bool quoted = false;
  std::size_t start = 0;
  for (std::size_t i = 0; i <= line.size(); ++i) {
    if (i < line.size() && line[i] == '"') quoted = !quoted;
    if (i < line.size() && (quoted || line[i] != separator)) continue;
    cells.push_back(unquoted(line.substr(start, i - start)));
    start = i + 1;
  }
  return cells;
}

/// "X [mm]", "x (mm)" and "x_mm" all have the name "x" and the unit "mm".
struct Heading {
  std::string name, unit;

  explicit Heading(std::string_view cell) {
    const auto end = std::min(cell.find_first_of("[(_/ "), cell.size());
    name = lower_case(trimmed(cell.substr(0, end)));
    unit = replaced(cell.substr(end), "_per_", "/");
    for (const auto* mark : {"[", "]", "(", ")", "_"}) unit = replaced(unit, mark, " ");
    unit = std::string(trimmed(unit));
    if (unit.starts_with('/')) unit.erase(0, 1);
  }
};

/// The separator with which this line names the column x, if there is one.
std::optional<char> header_separator(std::string_view line) {
  for (const char separator : {';', '\t', ',', '|', ' '}) {
    const Words cells = split_cells(line, separator);
    const auto names = [&](std::string_view name) {
      return std::any_of(cells.begin(), cells.end(),
                         [&](auto cell) { return Heading(cell).name == name; });
    };
    if (names("x") && names("y")) return separator;
  }
  return std::nullopt;
}

bool is_blank(std::string_view line) {
  return trimmed(line).find_first_not_of(",;| \t\"") == std::string_view::npos;
}

/// Where the comment starts. A spreadsheet's "#DIV/0!" or "#N/A" is no comment but a bad value.
std::size_t comment_start(std::string_view line) {
  const auto start = line.find('#');
  if (start == std::string_view::npos) return start;
  const auto word = line.substr(start, line.find_first_of(",;| \t\"", start) - start);
  const bool failed_formula =
      word.ends_with('!') || word.ends_with('?') || word == "#N/A" || word == "#NV";
  return failed_formula ? std::string_view::npos : start;
}

bool is_comment(std::string_view line) {
  const auto start = comment_start(line);
  return start != std::string_view::npos && is_blank(line.substr(0, start));
}

bool is_numbers(std::string_view line) {
  return line.find_first_not_of("0123456789+-.eE,;| \t\"") == std::string_view::npos &&
         !is_blank(line);
}

class GrainTable {
 public:
  GrainTable(std::istream& input, const std::string& name) : lines_(input, name) {}

  void read(const GrainVisitor& visit) {
    std::string line;
    for (bool more = read_header(line); more; more = lines_.next(line)) {
      if (!is_blank(line) && !is_comment(line)) visit(row(line));
    }
  }

 private:
  struct Column {
    int slot;
    Unit unit;
  };

  /// Passes over titles. Leaves in `line` the next line to look at, and says whether there is one.
  bool read_header(std::string& line) {
    std::string commented;  // NumPy writes its header as a comment.
    while (lines_.next(line) && !is_numbers(line)) {
      if (!is_comment(line) && use_header(line)) return lines_.next(line);
      if (is_comment(line)) commented = line.substr(line.find('#') + 1);
    }
    if (use_header(commented)) return true;
    lines_.fail(
        "no header names the columns; put a line such as \"x,y,z,diameter\" above the rows");
  }

  bool use_header(std::string_view line) {
    const auto separator = header_separator(line);
    if (!separator) return false;
    separator_ = *separator;
    for (const auto cell : split_cells(line, separator_)) add_column(cell);
    for (const int first : {position, velocity, spin}) {
      const bool wanted = first == position || has_[first] || has_[first + 1] || has_[first + 2];
      for (int slot = first; wanted && slot < first + 3; ++slot) {
        if (!has_[slot])
          lines_.fail(fmt::format("the column \"{}\" is missing; add it", slot_names()[slot]));
      }
    }
    if (has_[diameter] && has_[radius])
      lines_.fail("there is both a diameter and a radius; keep one");
    return true;
  }

  void add_column(std::string_view cell) {
    const Heading heading(cell);
    const Words& names = slot_names();
    const auto slot =
        static_cast<int>(std::find(names.begin(), names.end(), heading.name) - names.begin());
    if (cell.empty() || slot == ignored) return columns_.push_back({ignored, {}});
    if (slot > ignored) {
      lines_.fail(fmt::format("unknown column {}; remove it, or {}", in_quotes(cell),
                              suggestion(heading.name, names)));
    }
    if (has_[slot])
      lines_.fail(fmt::format("the column {} is repeated; keep one", in_quotes(heading.name)));
    has_[slot] = true;
    columns_.push_back({slot, unit_of(heading, dimension_of(slot))});
  }

  [[nodiscard]] Unit unit_of(const Heading& heading, Dimension expected) const {
    if (heading.unit.empty()) return {};
    // In "vx_m_s" the underscore stands for a slash. Only lower case is tried: "MM" is no
    // megametre.
    const std::string text = lower_case(heading.unit);
    for (const std::string& spelling : {text, replaced(text, " ", "/")}) {
      const auto unit = parse_unit(spelling);
      if (unit && unit->dimension == expected) return *unit;
    }
    lines_.fail(fmt::format("the column {} cannot have the unit {}; it holds {}",
                            in_quotes(heading.name), in_quotes(heading.unit), describe(expected)));
  }

  /// A file keeps to one decimal mark: with both, "1,234" might be a thousand and more.
  void check_decimal_mark(std::string_view cell) {
    const auto comma = cell.find(',');
    commas_ = commas_ || comma != std::string_view::npos;
    points_ = points_ || cell.find('.') != std::string_view::npos;
    const bool like_thousands =
        separator_ == ',' && comma != std::string_view::npos && cell.size() == comma + 4;
    if (!(commas_ && points_) && !like_thousands) return;
    lines_.fail(in_quotes(cell) +
                " leaves it open whether commas mark decimals or thousands; write all numbers with "
                "a decimal point and no other mark");
  }

  double number(std::string_view cell, const Column& column) {
    const auto value = parse_number(replaced(cell, ",", "."), column.unit);
    const bool is_size = column.slot >= diameter;
    if (!value || std::abs(*value) > largest_value || (is_size && *value < smallest_value)) {
      lines_.fail(fmt::format("{} is {}; write a {} number, with any unit in the header",
                              slot_names()[column.slot], cell.empty() ? "empty" : in_quotes(cell),
                              is_size ? "positive" : "finite"));
    }
    check_decimal_mark(cell);
    return *value;
  }

  GrainRow row(std::string_view line) {
    Words cells = split_cells(line.substr(0, comment_start(line)), separator_);
    while (cells.size() > columns_.size() && cells.back().empty()) cells.pop_back();
    while (cells.size() < columns_.size() && columns_[cells.size()].slot == ignored)
      cells.emplace_back();
    if (cells.size() != columns_.size()) {
      lines_.fail(
          fmt::format("the row has {} values but the header names {}; give one for each column, "
                      "with decimal points if commas separate them",
                      cells.size(), columns_.size()));
    }
    std::array<double, ignored> values{};
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (columns_[i].slot != ignored) values[columns_[i].slot] = number(cells[i], columns_[i]);
    }
    const auto vector = [&](int first) {
      return Vec3d{values[first], values[first + 1], values[first + 2]};
    };
    GrainRow grain{vector(position)};
    if (has_[velocity]) grain.velocity = vector(velocity);
    if (has_[spin]) grain.spin = vector(spin);
    if (has_[diameter]) grain.diameter = values[diameter];
    if (has_[radius]) grain.diameter = 2 * values[radius];
    return grain;
  }

  LineReader lines_;
  std::vector<Column> columns_;
  std::array<bool, ignored> has_{};
  char separator_ = ',';
  bool commas_ = false, points_ = false;
};

void refuse_other_formats(const std::filesystem::path& file) {
  std::string head(5, '\0');
  open_input(file).read(head.data(), std::ssize(head));
  if (head.starts_with("\x89HDF")) {
    throw Error(ExitCode::bad_input,
                file.string() +
                    ": grains from an HDF5 file are not available in this version; to go on from a "
                    "finished run, write \"start_from: FOLDER\"");
  }
  if (head == "ITEM:") {
    throw Error(ExitCode::bad_input,
                file.string() +
                    ": grains from a LAMMPS or LIGGGHTS dump are not available in this version; "
                    "convert it to CSV, with a header such as \"x,y,z,radius\"");
  }
}

}  // namespace

void for_each_grain(std::istream& input, const std::string& name, const GrainVisitor& visit) {
  GrainTable(input, name).read(visit);
}

void for_each_grain(const std::filesystem::path& file, const GrainVisitor& visit) {
  refuse_other_formats(file);
  std::ifstream input = open_input(file);
  for_each_grain(input, file.string(), visit);
}

}  // namespace saltation
