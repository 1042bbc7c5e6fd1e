#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct UConverter;

namespace saltation {

/// Turns bytes into UTF-8, a block at a time. ICU tells the form of Unicode, with or without a
/// byte-order mark, and converts it. Bytes that are not Unicode are Windows-1252.
class Decoder {
 public:
  /// `head` is the first block.
  explicit Decoder(std::string_view head);

  /// A character that the end of a block cuts in two comes with the next.
  std::string operator()(std::string_view block, bool is_last);

 private:
  std::unique_ptr<UConverter, void (*)(UConverter*)> converter_;
};

/// Throws an Error that says why a file cannot be read.
std::ifstream open_input(const std::filesystem::path& file);

/// The next bytes, or as many as are left.
std::string read_up_to(std::istream& input, std::size_t bytes);

/// Gives the lines of a text as UTF-8, whatever its encoding and its line ends.
class LineReader {
 public:
  LineReader(std::istream& input, std::string name);

  bool next(std::string& line);
  /// Of the last line read, from 1.
  [[nodiscard]] std::int64_t number() const { return number_; }
  /// Throws an Error that begins with the name and the line, unless that is 0.
  [[noreturn]] void fail_at(std::int64_t line, const std::string& message) const;
  [[noreturn]] void fail(const std::string& message) const { fail_at(number_, message); }
  template <class... Args>
  [[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) const {
    fail(fmt::format(format, std::forward<Args>(args)...));
  }

 private:
  std::string read_block();
  /// Whether any text is left. Decodes more if need be.
  bool fill();

  std::istream& input_;
  std::string name_;
  std::optional<Decoder> decode_;
  std::string text_;
  std::size_t at_ = 0;
  bool at_end_ = false;
  std::int64_t number_ = 0;
};

}  // namespace saltation
