#include "output/series_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <sstream>

#include "base/error.hpp"
#include "base/line_reader.hpp"
#include "base/text.hpp"
#include "output/csv.hpp"

namespace saltation {
namespace {

constexpr auto npos = std::string::npos;

template <class Number>
std::optional<Number> read_as(const std::string& text) {
  Number number{};
  const char* end = text.data() + text.size();
  const auto [rest, error] = std::from_chars(text.data(), end, number);
  if (rest != end || error == std::errc::invalid_argument) return std::nullopt;
  return number;
}

}  // namespace

SeriesReader::SeriesReader(std::filesystem::path path) : path_(std::move(path)) {
  if (!std::filesystem::exists(path_)) return;
  input_ = open_input(path_);
  if (!read_line()) return;
  // Only the names can have an encoding.
  std::istringstream bytes(line_);
  LineReader decoded(bytes, path_.string());
  std::string header;
  decoded.next(header);
  if (std::string more; decoded.next(more)) refuse("the lines do not end with line feeds");
  if (const std::size_t first = header.find_first_of(",;\t"); first != npos)
    separator_ = header[first];
  columns_ = csv_texts(header, separator_);
  if (columns_.front() != "step") refuse("the first column is not \"step\"");
  note_difference(csv_header(columns_));
}

void SeriesReader::skip_to(std::size_t byte, std::int64_t step) {
  input_.seekg(static_cast<std::streamoff>(byte));
  bytes_read_ = byte;
  step_ = step;
}

bool SeriesReader::next() {
  while (read_line()) {
    if (line_.find_first_not_of(",;\t\r \"") == npos) {
      verbatim_ = false;
      continue;
    }
    const std::string fault = take_row();
    if (fault.empty()) {
      note_difference(csv_line(row_));
      return true;
    }
    // A node that is lost may leave zeros where the last bytes were to go.
    const bool cut_short = input_.eof() && (is_digit(line_.front()) || line_.front() == '\0');
    if (!cut_short) refuse(fault);
  }
  return false;
}

bool SeriesReader::read_line() {
  const bool found = static_cast<bool>(std::getline(input_, line_));
  if (input_.bad()) throw Error(ExitCode::machine, "cannot read " + path_.string());
  bytes_read_ += line_.size() + 1;
  return found;
}

std::string SeriesReader::take_row() {
  row_ = csv_texts(std::string_view(line_).substr(0, line_.find_last_not_of('\r') + 1), separator_);
  if (row_.size() != columns_.size())
    return fmt::format("the row has {} values, and the header {}", row_.size(), columns_.size());
  const auto step = read_as<std::int64_t>(row_.front());
  if (!step) return in_quotes(row_.front()) + " is not the number of a step";
  if (*step < step_) return "the rows are not in the order of their steps";
  step_ = *step;
  for (std::string& cell : row_) {
    has_points_ = has_points_ || cell.find('.') != npos;
    has_commas_ = has_commas_ || cell.find(',') != npos;
    if (has_points_ && has_commas_) return "some numbers have points, and some have commas";
    std::ranges::replace(cell, ',', '.');
    if (!cell.empty() && !read_as<double>(cell)) return in_quotes(cell) + " is not a number";
  }
  return "";
}

void SeriesReader::note_difference(std::string_view as_written) {
  as_written.remove_suffix(1);
  verbatim_ = verbatim_ && !input_.eof() && line_ == as_written;
}

void SeriesReader::refuse(const std::string& reason) const {
  // Counted only now, as rows may have been passed over.
  std::ifstream input = open_input(path_);
  std::int64_t line_number = 0;
  for (std::size_t bytes = 0; bytes < bytes_read_; ++line_number) {
    std::string line;
    std::getline(input, line);
    bytes += line.size() + 1;
  }
  throw Error(ExitCode::bad_input,
              fmt::format("{}:{}: {}, so the series cannot go on; undo that change, or move the "
                          "file away to have the later rows in a new one",
                          path_.string(), line_number, reason));
}

}  // namespace saltation
