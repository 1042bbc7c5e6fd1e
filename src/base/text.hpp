#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace saltation {

using Words = std::vector<std::string_view>;

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_control(char c) { return static_cast<unsigned char>(c) < 0x20 || c == 0x7f; }

/// The bytes of the blank that `text` starts with (a space, a tab, a non-breaking space), or 0.
std::size_t blank_length(std::string_view text);
std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
std::string replaced(std::string_view text, std::string_view from, std::string_view to);
Words split_words(std::string_view text);
bool contains(const Words& words, std::string_view word);

/// Text from a file, made fit for a message: short, and on one line.
std::string excerpt(std::string_view text, std::size_t limit = 60);
std::string in_quotes(std::string_view text);
/// "1 rank", "2 ranks".
std::string counted(std::int64_t count, std::string_view noun);
/// "1.5 GB".
std::string format_bytes(double bytes);
/// "a, b or c".
std::string alternatives(const Words& words);

/// The known word of which `word` is a likely slip, or nothing.
std::string_view nearest_word(std::string_view word, const Words& known);
/// What to write instead of `word`: the nearest known word, else all of them.
std::string suggestion(std::string_view word, const Words& known);

}  // namespace saltation
