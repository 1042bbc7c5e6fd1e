#include <algorithm>
#include <sstream>
#include <vector>

#include "base/error.hpp"
#include "base/line_reader.hpp"
#include "base/text.hpp"
#include "case/yaml/yaml.hpp"

namespace saltation {
namespace {

constexpr auto npos = std::string_view::npos;

std::string_view first_line(std::string_view text) { return text.substr(0, text.find('\n')); }

std::string_view indent_of(std::string_view line) {
  return line.substr(0, trimmed(line).data() - line.data());
}

bool starts_with_gap(std::string_view text) {
  return text.empty() || text[0] == '\n' || blank_length(text) > 0;
}

class Scanner {
 public:
  Scanner(std::string_view text, Location origin) : rest_(text), origin_(origin) {}

  std::optional<Slip> scan() {
    while (!rest_.empty()) {
      if (column_ == 1 && brackets_.empty()) begin_line();
      advance(token_length());
    }
    if (!brackets_.empty()) note_open_bracket();
    return slip_;
  }

 private:
  struct Bracket {
    char closer;
    int line, column;
  };

  void advance(std::size_t length) {
    after_gap_ = starts_with_gap(rest_);
    for (const char c : rest_.substr(0, length)) {
      line_ += c == '\n' ? 1 : 0;
      column_ = c == '\n' ? 1 : column_ + 1;
      previous_ = c;
    }
    rest_.remove_prefix(length);
  }

  void note(const std::string& message) {
    if (!slip_) slip_ = {line_, column_, message};
  }

  void note_open_bracket() {
    const auto [closer, line, column] = brackets_.back();
    if (!slip_)
      slip_ = {line, column, std::string("this bracket is never closed; add \"") + closer + '"'};
  }

  /// A file may indent with tabs if none of its lines begins with a space.
  void begin_line() {
    at_value_ = true;
    const auto line = first_line(rest_);
    const auto indent = indent_of(line);
    if (indent.empty() || indent == line || line[indent.size()] == '#') return;
    (indent[0] == '\t' ? tabbed_ : spaced_) = true;
    if ((tabbed_ && spaced_) || indent.find('\t', indent.find_first_not_of('\t')) != npos)
      note("a tab indents some lines and spaces others; indent with spaces");
  }

  std::size_t token_length() {
    if (starts_with_gap(rest_)) return std::max<std::size_t>(blank_length(rest_), 1);
    const char c = rest_[0];
    if (c == '#' && after_gap_) return first_line(rest_).size();
    if (at_value_) {
      if (c == '&' || c == '!') return property_length();
      if (c != ':') value_column_ = column_;
      if (starts_with_curly_quote(rest_)) note("a curly quote; write a straight one, \"");
      const bool is_block = (c == '|' || c == '>') && brackets_.empty();
      if (is_block || c == '"' || c == '\'') {
        at_value_ = false;
        return is_block ? block_length() : quote_length();
      }
    }
    follow_structure(c, starts_with_gap(rest_.substr(1)));
    return 1;
  }

  /// Of an anchor or a tag.
  [[nodiscard]] std::size_t property_length() const {
    constexpr std::string_view ends = "[]{},";
    std::size_t length = 1;
    while (!starts_with_gap(rest_.substr(length)) && ends.find(rest_[length]) == npos) ++length;
    return length;
  }

  /// Whether the value that begins here may go on in the line after the line break at `end`.
  [[nodiscard]] bool goes_on_after(std::size_t end) const {
    if (end + 1 >= rest_.size()) return false;
    const auto line = first_line(rest_.substr(end + 1));
    const auto indent = indent_of(line);
    return indent == line || std::ssize(indent) >= parent_column_;
  }

  [[nodiscard]] std::size_t block_length() const {
    std::size_t end = first_line(rest_).size();
    while (goes_on_after(end)) end += 1 + first_line(rest_.substr(end + 1)).size();
    return end;
  }

  std::size_t quote_length() {
    const std::string_view escape = rest_[0] == '"' ? "\\" : "''";
    for (std::size_t i = 1; i < rest_.size() && (rest_[i] != '\n' || goes_on_after(i)); ++i) {
      if (rest_.substr(i).starts_with(escape)) {
        ++i;
      } else if (rest_[i] == rest_[0]) {
        return i + 1;
      }
    }
    note("this quote is not closed; close it, or indent the lines on which it goes on");
    return first_line(rest_).size();
  }

  void follow_structure(char c, bool before_gap) {
    const bool in_brackets = !brackets_.empty();
    const bool opens = (c == '[' || c == '{') && (at_value_ || in_brackets);
    const bool closes = (c == ']' || c == '}') && in_brackets;
    const bool after_quote = previous_ == '"' || previous_ == '\'';
    if (opens) brackets_.push_back({c == '[' ? ']' : '}', line_, column_});
    if (closes && brackets_.back().closer != c) note_open_bracket();
    if (closes) brackets_.pop_back();
    if (brackets_.size() > max_nesting) refuse_at(origin_, line_, column_, too_deep);
    const bool next_item = in_brackets ? c == ',' : c == '-' && at_value_ && before_gap;
    const bool next_value = c == ':' && (before_gap || (in_brackets && after_quote));
    if (!in_brackets && (next_item || next_value)) parent_column_ = value_column_;
    at_value_ = opens || next_item || next_value;
    if (at_value_ && ++values_ > max_nodes) refuse_at(origin_, line_, column_, too_many_nodes);
  }

  std::string_view rest_;
  Location origin_;
  std::optional<Slip> slip_;
  std::vector<Bracket> brackets_;
  std::size_t values_ = 0;
  int line_ = 1, column_ = 1;
  int value_column_ = 0;   ///< Where the last key, dash or value began.
  int parent_column_ = 0;  ///< Where the last key or dash outside brackets began.
  char previous_ = '\n';
  bool after_gap_ = true;
  bool tabbed_ = false, spaced_ = false;
  bool at_value_ = true;  ///< Whether a value may begin here; inside one, quotes are mere letters.
};

}  // namespace

void refuse_at(Location origin, int line, int column, const std::string& message) {
  const Location place = origin.line == 0 ? origin : Location{origin.source, line, column};
  refuse_input(place.text() + ": " + message);
}

std::string yaml_text(std::string_view bytes, Location origin) {
  if (bytes.size() > max_case_bytes) {
    refuse_at(origin, 1, 1,
              "larger than the limit of 16 MiB; put long lists of grains in a CSV file");
  }
  std::istringstream input{std::string(bytes)};
  LineReader lines(input, std::string(origin.source));
  std::string text;
  for (std::string line; lines.next(line); text += line + '\n') {
    const auto control =
        std::ranges::find_if(line, [](char c) { return is_control(c) && c != '\t'; });
    if (control == line.end()) continue;
    refuse_at(origin, static_cast<int>(lines.number()),
              static_cast<int>(control - line.begin()) + 1, "a control character; remove it");
  }
  return text;
}

std::string with_plain_spaces(std::string_view text) {
  std::string result;
  for (bool indenting = true; !text.empty();) {
    const std::size_t blank = blank_length(text);
    if (indenting && text[0] == '\t') result += ' ';
    indenting = text[0] == '\n' || (indenting && text[0] == '\t');
    result += blank > 0 ? ' ' : text[0];
    text.remove_prefix(std::max<std::size_t>(blank, 1));
  }
  return result;
}

std::optional<Slip> scan_yaml(std::string_view text, Location origin) {
  return Scanner(text, origin).scan();
}

bool starts_with_curly_quote(std::string_view text) {
  return text.starts_with("“") || text.starts_with("‘") || text.starts_with("„");
}

}  // namespace saltation
