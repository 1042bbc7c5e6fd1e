#include "base/line_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "base/error.hpp"
#include "base/file_format.hpp"

namespace saltation {
namespace {

constexpr std::size_t longest_line = std::size_t{16} << 20;
constexpr std::size_t block_bytes = std::size_t{16} << 10;

}  // namespace

std::ifstream open_input(const std::filesystem::path& file) {
  std::error_code ignored;
  if (std::filesystem::is_directory(file, ignored)) {
    refuse_input(file.string() + ": is a folder; name a file");
  }
  std::ifstream input(file, std::ios::binary);
  if (input) return input;
  const std::string reason = std::generic_category().message(errno);
  refuse_input(file.string() + ": cannot be read (" + reason + "); check the path");
}

std::string read_up_to(std::istream& input, std::size_t bytes) {
  std::string block(bytes, '\0');
  block.resize(input.rdbuf()->sgetn(block.data(), std::ssize(block)));
  return block;
}

LineReader::LineReader(std::istream& input, std::string name)
    : input_(input), name_(std::move(name)) {
  const std::string head = read_block();
  if (const auto format = format_by_signature(head); format && is_binary(head)) {
    fail("this is {}; {}", format->name,
         format->unpacker.empty() ? "save it as CSV or plain text"
                                  : fmt::format("unpack it with {}", format->unpacker));
  }
  text_ = decode_.emplace(head)(head, at_end_);
  if (constexpr std::string_view mark = "\ufeff"; text_.starts_with(mark)) at_ = mark.size();
}

std::string LineReader::read_block() {
  std::string block = read_up_to(input_, block_bytes);
  at_end_ = block.size() < block_bytes;
  return block;
}

bool LineReader::fill() {
  while (at_ == text_.size() && !at_end_) {
    const std::string block = read_block();
    text_ = (*decode_)(block, at_end_);
    at_ = 0;
  }
  return at_ < text_.size();
}

bool LineReader::next(std::string& line) {
  line.clear();
  if (!fill()) return false;
  ++number_;
  while (fill()) {
    const auto rest = std::string_view(text_).substr(at_);
    const auto* end =
        std::ranges::find_if(rest, [](char c) { return c == '\n' || c == '\r' || c == '\0'; });
    line.append(rest.begin(), end);
    at_ += end - rest.begin();
    if (line.size() > longest_line) fail("a line is longer than 16 MiB; break it up");
    if (end == rest.end()) continue;
    if (*end == '\0') fail("this is not a text file; save it as UTF-8 text");
    const char line_end = text_[at_++];
    if (line_end == '\r' && fill() && text_[at_] == '\n') ++at_;
    break;
  }
  return true;
}

void LineReader::fail_at(std::int64_t line, const std::string& message) const {
  const std::string place = line > 0 ? fmt::format(":{}", line) : "";
  refuse_input(name_ + place + ": " + message);
}

}  // namespace saltation
