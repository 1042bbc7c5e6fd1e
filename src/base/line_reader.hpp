#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>

#include "base/decoder.hpp"

namespace saltation {

/// Throws an Error that says why a file cannot be read.
std::ifstream open_input(const std::filesystem::path& file);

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

  std::streambuf& input_;
  std::string name_;
  std::optional<Decoder> decode_;
  std::string text_;
  std::size_t at_ = 0;
  bool at_end_ = false;
  std::int64_t number_ = 0;
};

}  // namespace saltation
