#include "case/yaml/text.hpp"

#include <algorithm>
#include <sstream>

#include "base/error.hpp"
#include "base/line_reader.hpp"
#include "base/text.hpp"

namespace saltation {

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

}  // namespace saltation
