#include "output/results/csv.hpp"

#include "base/units.hpp"
#include "base/vector_of.hpp"

namespace saltation {
namespace {

constexpr auto npos = std::string_view::npos;

/// Apostrophes are passed over, so that the one which is added can be told from a name's own.
bool is_like_a_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of("' \t\r");
  return first != npos && text.find_first_of("=+-@", first) == first;
}

}  // namespace

std::string csv_field(std::string_view text) {
  std::string field = is_like_a_formula(text) && !parse_number(text) ? "'" : "";
  for (const char character : text) field.append(character == '"' ? 2 : 1, character);
  return text.find_first_of(",\"\r\n") == npos ? field : '"' + field + '"';
}

std::string csv_line(const std::vector<std::string>& fields) {
  std::string line;
  for (const std::string& field : fields) line.append(&field == fields.data() ? "" : ",") += field;
  return line + '\n';
}

std::string csv_header(const std::vector<std::string>& names) {
  return csv_line(vector_of(names, csv_field));
}

std::vector<std::string> csv_texts(std::string_view line, char separator) {
  std::vector<std::string> texts(1);
  bool quoted = false;
  char before = separator;
  for (const char character : line) {
    if (character == '"') {
      quoted = !quoted;
      if (quoted && before == '"') texts.back() += '"';
    } else if (character == separator && !quoted) {
      texts.emplace_back();
    } else {
      texts.back() += character;
    }
    before = character;
  }
  for (std::string& text : texts) {
    if (text.starts_with('\'') && is_like_a_formula(text)) text.erase(0, 1);
  }
  return texts;
}

}  // namespace saltation
