#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace saltation {
namespace {

constexpr std::array<std::string_view, 5> blanks{" ", "\t", "\u00a0", "\u2009", "\u202f"};

/// Insertions, deletions, changes and swaps of neighbours count one each.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> last = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    const auto before_last = last;
    last = row;
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] =
          std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] != b[j - 1] ? 1 : 0)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before_last[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::size_t blank_length(std::string_view text) {
  if (text.empty() || (text[0] > ' ' && text[0] <= '~')) return 0;
  for (const auto blank : blanks) {
    if (text.starts_with(blank)) return blank.size();
  }
  return 0;
}

std::string_view trimmed(std::string_view text) {
  while (const auto length = blank_length(text)) text.remove_prefix(length);
  for (std::size_t length = 1; length <= 3 && length <= text.size(); ++length) {
    if (blank_length(text.substr(text.size() - length)) != length) continue;
    text.remove_suffix(length);
    length = 0;
  }
  return text;
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  // In capitals, the micro sign of a unit becomes a Greek one.
  return result.find('\xce') == std::string::npos ? result : replaced(result, "\u039c", "\u03bc");
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (auto at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

Words split_words(std::string_view text) {
  Words words;
  for (text = trimmed(text); !text.empty();) {
    std::size_t end = 0;
    while (end < text.size() && blank_length(text.substr(end)) == 0) ++end;
    words.push_back(text.substr(0, end));
    text = trimmed(text.substr(end));
  }
  return words;
}

bool contains(const Words& words, std::string_view word) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

std::string excerpt(std::string_view text, std::size_t limit) {
  const auto continues_character = [](char c) { return (c & 0xc0) == 0x80; };
  while (limit > 0 && limit < text.size() && continues_character(text[limit])) --limit;
  std::string result(text.substr(0, limit));
  std::replace_if(result.begin(), result.end(), is_control, '?');
  return limit < text.size() ? result + "..." : result;
}

std::string in_quotes(std::string_view text) { return '"' + excerpt(text) + '"'; }

std::string counted(std::int64_t count, std::string_view noun) {
  return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

std::string format_bytes(double bytes) {
  for (const char* unit : {"bytes", "kB", "MB", "GB"}) {
    if (bytes < 999.5) return fmt::format("{:.3g} {}", bytes, unit);
    bytes /= 1000;
  }
  return fmt::format("{:.4g} TB", bytes);
}

std::string alternatives(const Words& words) {
  std::string result;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) result += i + 1 == words.size() ? " or " : ", ";
    result += excerpt(words[i]);
  }
  return result;
}

std::string_view nearest_word(std::string_view word, const Words& known) {
  constexpr std::size_t longest_word = 64;
  const std::string typed = lower_case(word.substr(0, longest_word));
  std::string_view nearest;
  std::size_t least = std::max<std::size_t>(typed.size() / 3, typed.size() > 1 ? 1 : 0) + 1;
  for (const auto candidate : known) {
    const std::string meant = lower_case(candidate.substr(0, longest_word));
    std::size_t distance = edit_distance(typed, meant);
    const bool shortened = typed.size() >= 3 && meant.starts_with(typed);
    const bool lengthened = meant.size() >= 3 && typed.starts_with(meant);
    if (shortened || lengthened)
      distance = std::min(distance, std::max<std::size_t>(typed.size() / 3, 1));
    if (distance >= least) continue;
    least = distance;
    nearest = candidate;
  }
  return nearest;
}

std::string suggestion(std::string_view word, const Words& known) {
  const auto nearest = nearest_word(word, known);
  if (!nearest.empty()) return "did you mean " + in_quotes(nearest) + "?";
  return known.empty() ? "none is defined" : "write " + excerpt(alternatives(known), 300);
}

}  // namespace saltation
