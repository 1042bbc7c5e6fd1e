#include "case/yaml_text.hpp"

#include <sstream>
#include <vector>

#include "base/error.hpp"
#include "base/line_reader.hpp"
#include "base/text.hpp"

namespace saltation {
namespace {

/// The length of the anchor or tag that `text` starts with.
std::size_t property_length(std::string_view text) {
  constexpr std::string_view ends = "[]{},";
  std::size_t length = 1;
  while (length < text.size() && blank_length(text.substr(length)) == 0 &&
         ends.find(text[length]) == std::string_view::npos)
    ++length;
  return length;
}

class Cleaner {
 public:
  explicit Cleaner(Location origin) : origin_(origin) {}

  void add_line(std::string_view line) {
    ++line_number_;
    line_start_ = text_.size();
    line.remove_prefix(add_tabs(line));
    if (brackets_.empty()) at_value_ = true;
    while (!line.empty() && !(line[0] == '#' && after_blank())) line.remove_prefix(add_token(line));
    text_ += '\n';
  }

  std::string finish() {
    if (!brackets_.empty()) refuse_open_bracket();
    return std::move(text_);
  }

 private:
  struct Bracket {
    char closer;
    int line, column;
  };

  [[nodiscard]] int column() const { return static_cast<int>(text_.size() - line_start_) + 1; }
  [[nodiscard]] bool after_blank() const { return column() == 1 || text_.back() == ' '; }
  [[noreturn]] void refuse(const std::string& message) const {
    refuse_at(origin_, line_number_, column(), message);
  }
  [[noreturn]] void refuse_open_bracket() const {
    const auto [closer, line, column] = brackets_.back();
    refuse_at(origin_, line, column,
              std::string("this bracket is never closed; add \"") + closer + '"');
  }

  /// A file may indent with tabs, each for two spaces, if none of its lines begins with a space.
  /// Returns how many there were.
  std::size_t add_tabs(std::string_view line) {
    const auto content = trimmed(line);
    if (!brackets_.empty() || content.empty() || content[0] == '#') return 0;
    const std::string_view indent = line.substr(0, content.data() - line.data());
    const std::size_t tabs = std::min(indent.find_first_not_of('\t'), indent.size());
    if (!indent.empty()) (tabs > 0 ? tabbed_ : spaced_) = true;
    if ((tabbed_ && spaced_) || indent.find('\t', tabs) != std::string_view::npos) {
      refuse("a tab indents some lines and spaces others; indent with spaces");
    }
    text_.append(2 * tabs, ' ');
    return tabs;
  }

  /// Returns how many bytes it used.
  std::size_t add_token(std::string_view rest) {
    if (const auto length = blank_length(rest)) {
      text_ += ' ';
      return length;
    }
    const char c = rest[0];
    std::size_t length = 1;
    if (is_control(c)) refuse("a control character; remove it");
    if (at_value_ && (rest.starts_with("“") || rest.starts_with("‘") || rest.starts_with("„"))) {
      refuse("a curly quote; write a straight one, \"");
    }
    if (at_value_ && (c == '"' || c == '\'')) {
      length = quote_length(rest);
      at_value_ = false;
    } else if (at_value_ && (c == '&' || c == '!')) {
      length = property_length(rest);
    } else {
      follow_structure(c, rest.size() == 1 || blank_length(rest.substr(1)) > 0);
    }
    text_ += rest.substr(0, length);
    return length;
  }

  [[nodiscard]] std::size_t quote_length(std::string_view rest) const {
    const std::string_view escape = rest[0] == '"' ? "\\" : "''";
    for (std::size_t i = 1; i < rest.size(); ++i) {
      if (rest.substr(i).starts_with(escape)) {
        ++i;
      } else if (rest[i] == rest[0]) {
        return i + 1;
      }
    }
    refuse("this quote is not closed on its line; close it");
  }

  void follow_structure(char c, bool before_blank) {
    const bool in_brackets = !brackets_.empty();
    const bool opens = (c == '[' || c == '{') && (at_value_ || in_brackets);
    const bool closes = (c == ']' || c == '}') && in_brackets;
    const bool after_quote = text_.ends_with('"') || text_.ends_with('\'');
    if (opens) brackets_.push_back({c == '[' ? ']' : '}', line_number_, column()});
    if (closes && brackets_.back().closer != c) refuse_open_bracket();
    if (closes) brackets_.pop_back();
    if (brackets_.size() > max_nesting) refuse(too_deep);
    const bool next_item = in_brackets ? c == ',' : c == '-' && at_value_ && before_blank;
    const bool next_value = c == ':' && (before_blank || (in_brackets && after_quote));
    at_value_ = opens || next_item || next_value;
    if (at_value_ && ++values_ > max_nodes) refuse(too_many_nodes);
  }

  Location origin_;
  std::string text_;
  std::vector<Bracket> brackets_;
  std::size_t line_start_ = 0, values_ = 0;
  int line_number_ = 0;
  bool tabbed_ = false, spaced_ = false;
  bool at_value_ = true;  ///< Whether a value may begin here; inside one, quotes are mere letters.
};

}  // namespace

void refuse_at(Location origin, int line, int column, const std::string& message) {
  const Location place = origin.line == 0 ? origin : Location{origin.source, line, column};
  throw Error(ExitCode::bad_input, place.text() + ": " + message);
}

std::string clean_yaml(std::string_view bytes, Location origin) {
  if (bytes.size() > max_case_bytes) {
    refuse_at(origin, 1, 1,
              "larger than the limit of 16 MiB; put long lists of grains in a CSV file");
  }
  std::istringstream input{std::string(bytes)};
  LineReader lines(input, std::string(origin.source));
  Cleaner cleaner(origin);
  for (std::string line; lines.next(line);) cleaner.add_line(line);
  return cleaner.finish();
}

}  // namespace saltation
