#include "base/sheet.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/units.hpp"

namespace saltation {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::string_view between_cells = ",;| \t\"";
constexpr std::size_t most_ahead = 100;

std::string_view unquoted(std::string_view cell) {
  cell = trimmed(cell);
  const bool quoted = cell.size() >= 2 && cell.front() == '"' && cell.back() == '"';
  return quoted ? trimmed(cell.substr(1, cell.size() - 2)) : cell;
}

/// A unit in brackets belongs to the word before it.
Words split_at_blanks(std::string_view line) {
  Words cells;
  for (const auto word : split_words(line)) {
    if (!cells.empty() && (word.starts_with('[') || word.starts_with('('))) {
      cells.back() = {cells.back().begin(), word.end()};
    } else {
      cells.push_back(unquoted(word));
    }
  }
  return cells;
}

Words split_cells(std::string_view line, char separator) {
  if (separator == ' ') return split_at_blanks(line);
  Words cells;
  bool quoted = false;
  bool bare = false;  // In a cell that did not begin with one, a quote stands for inches.
  std::size_t start = 0;
  for (std::size_t i = 0; i <= line.size(); ++i) {
    if (i < line.size() && (quoted || line[i] != separator)) {
      if (line[i] == '"' && !bare) quoted = !quoted;
      bare = bare || (!quoted && line[i] != '"' && line[i] > ' ');
      continue;
    }
    bare = false;
    cells.push_back(unquoted(line.substr(start, i - start)));
    start = i + 1;
  }
  return cells;
}

bool is_blank(std::string_view line) {
  return trimmed(line).find_first_not_of(between_cells) == npos;
}

/// Where the comment starts. A spreadsheet's "#DIV/0!" or "#N/A" is no comment but a bad value.
std::size_t comment_start(std::string_view line) {
  const auto start = line.find('#');
  if (start == npos) return start;
  const auto word = line.substr(start, line.find_first_of(between_cells, start) - start);
  const bool failed_formula =
      word.ends_with('!') || word.ends_with('?') || word == "#N/A" || word == "#NV";
  return failed_formula ? npos : start;
}

bool is_comment(std::string_view line) {
  const auto start = comment_start(line);
  return start != npos && is_blank(line.substr(0, start));
}

/// Two numbers or more, and nothing else. One alone is a title, such as a date.
bool is_numbers(std::string_view line) {
  line = line.substr(0, comment_start(line));
  const auto first_ends = line.find_first_of(between_cells, line.find_first_not_of(between_cells));
  return line.find_first_not_of("0123456789+-.eE,;| \t\"") == npos && first_ends != npos &&
         !is_blank(line.substr(first_ends));
}

bool starts_as_number(std::string_view cell) { return cell.find_first_of("0123456789+-.,") == 0; }

/// Such as "4.000" or "12,500 um", but not "0.500".
bool may_group_thousands(std::string_view cell) {
  const auto first = cell.find_first_not_of("+-");
  const auto mark = cell.find_first_of(".,");
  const auto end = std::min(cell.find_first_not_of("0123456789", mark + 1), cell.size());
  return mark > first && mark - first <= 3 && cell[first] != '0' && end == mark + 4 &&
         cell.find_first_of("eE", end) != end;
}

bool is_unit(std::string_view word) { return word == "%" || parse_unit(word).has_value(); }

std::string without_brackets(std::string_view cell) {
  std::string text(cell);
  for (const auto* mark : {"[", "]", "(", ")", "_"}) text = replaced(text, mark, " ");
  return std::string(trimmed(text));
}

}  // namespace

Sheet::Sheet(std::istream& input, const std::string& name, const HeaderTest& is_header,
             std::string_view example, NumberSign number_sign)
    : lines_(input, name), number_sign_(number_sign) {
  bool plain = false;  // Whether the header is no comment, as NumPy's is.
  std::string last_words;
  for (Line line; ahead_.size() < most_ahead && read_line(line);) {
    if (is_comment(line.text)) {
      if (!plain) try_header({line.number, line.text.substr(line.text.find('#') + 1)}, is_header);
    } else if (try_header(line, is_header)) {
      plain = true;
    } else if (header_.empty() ? is_numbers(line.text)
                               : std::ranges::count_if(split_cells(line.text, separator_),
                                                       starts_as_number) > 1) {
      ahead_.push_back(line);
      break;
    } else if (plain || (!header_.empty() && !is_letter(trimmed(line.text).front()))) {
      ahead_.push_back(line);
    } else {
      last_words = line.text;
    }
  }
  if (!header_.empty()) {
    if (!ahead_.empty() && try_units(ahead_.front())) ahead_.pop_front();
    return;
  }
  if (!last_words.empty()) {
    lines_.fail(fmt::format(
        "no header names the columns that are needed: {} does not; write a line such as \"{}\"",
        in_quotes(last_words), example));
  }
  lines_.fail(fmt::format("no header names the columns; put a line such as \"{}\" above the rows",
                          example));
}

bool Sheet::read_line(Line& line) {
  while (lines_.next(line.text)) {
    line.number = lines_.number();
    const auto sign = comment_start(line.text);
    if (number_sign_ == NumberSign::label && sign != npos && is_digit(line.text[sign + 1]))
      line.text.replace(sign, 1, "No. ");
    if (!is_blank(line.text)) return true;
  }
  return false;
}

bool Sheet::try_header(const Line& line, const HeaderTest& is_header) {
  for (const char separator : {';', '\t', ',', '|', ' '}) {
    const Words cells = split_cells(line.text, separator);
    if (!is_header(cells)) continue;
    header_.assign(cells.begin(), cells.end());
    separator_ = separator;
    line_.number = line.number;
    ahead_.clear();
    return true;
  }
  return false;
}

bool Sheet::try_units(const Line& line) {
  const Words cells =
      separator_ == ' ' ? split_words(line.text) : split_cells(line.text, separator_);
  if (cells.size() != header_.size()) return false;
  std::vector<std::string> joined = header_;
  for (std::size_t column = 0; column < cells.size(); ++column) {
    const std::string unit = without_brackets(cells[column]);
    if (unit.empty() || unit == "-") continue;
    if (starts_as_number(unit) || !is_unit(unit)) return false;
    const std::string heading = without_brackets(header_[column]);
    const Words words = split_words(heading);
    if (words.size() < 2 || !is_unit(words.back())) {
      joined[column] += " [" + unit + "]";
    } else if (words.back() != unit) {
      lines_.fail(fmt::format("the column {} is given the unit {} here; keep one of the two",
                              in_quotes(header_[column]), in_quotes(unit)),
                  line.number);
    }
  }
  header_ = std::move(joined);
  return true;
}

bool Sheet::next(Words& cells, std::size_t needed) {
  if (!ahead_.empty()) {
    line_ = std::move(ahead_.front());
    ahead_.pop_front();
  } else {
    bool more = read_line(line_);
    while (more && is_comment(line_.text)) more = read_line(line_);
    if (!more && doubtful_.number != 0 && !marks_decimals_) {
      lines_.fail(in_quotes(doubtful_.text) +
                      " leaves it open whether its mark is for decimals or for thousands; "
                      "save the numbers without thousands marks, or with other than three decimals",
                  doubtful_.number);
    }
    if (!more) return false;
  }
  const std::string_view text = line_.text;
  cells = split_cells(text.substr(0, comment_start(text)), separator_);
  while (cells.size() > header_.size() && cells.back().empty()) cells.pop_back();
  if (cells.size() >= needed && cells.size() <= header_.size()) return true;
  fail(
      fmt::format("the row has {} values but the header names {}; give one for each column, with "
                  "decimal points if commas separate them",
                  cells.size(), header_.size()));
}

/// A file keeps to one decimal mark: with both, "1,234" might be a thousand and more.
std::string Sheet::with_point(std::string_view cell, bool large) {
  const auto comma = cell.find(',');
  commas_ = commas_ || comma != npos;
  points_ = points_ || cell.find('.') != npos;
  if (cell.find_first_of(".,") != npos) {
    // Semicolons go with decimal commas, and other separators mostly with points.
    const bool usual =
        separator_ == ';' ? comma != npos : comma == npos && (!large || separator_ == ',');
    if (!may_group_thousands(cell)) {
      marks_decimals_ = true;
    } else if (!usual && doubtful_.number == 0) {
      doubtful_ = {line_.number, std::string(cell)};
    }
  }
  const bool like_thousands = separator_ == ',' && comma != npos && cell.size() == comma + 4;
  if (!(commas_ && points_) && !like_thousands) return replaced(cell, ",", ".");
  fail(in_quotes(cell) +
       " leaves it open whether commas mark decimals or thousands; write all numbers with a "
       "decimal point and no other mark");
}

}  // namespace saltation
