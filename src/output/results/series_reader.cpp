#include "output/results/series_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "base/error.hpp"
#include "base/text.hpp"
#include "output/results/csv.hpp"

namespace saltation {
namespace {

std::optional<double> read_number(const std::string& text) {
  double number = 0;
  const char* end = text.data() + text.size();
  const auto [rest, error] = std::from_chars(text.data(), end, number);
  if (rest != end || error == std::errc::invalid_argument) return std::nullopt;
  return number;
}

}  // namespace

SeriesReader::SeriesReader(std::filesystem::path path, const char* sequel)
    : path_(std::move(path)), sequel_(sequel) {
  if (!std::filesystem::exists(path_)) return;
  *input_ = open_input(path_);
  if (!read_line()) return;
  const std::string stored = input_->eof() ? line_ : line_ + '\n';
  if (!decoded_.emplace(input_->seekg(0), path_.string()).next(line_)) return;
  if (const std::size_t first = line_.find_first_of(",;\t"); first != std::string::npos)
    separator_ = line_[first];
  columns_ = csv_texts(line_, separator_);
  if (columns_.front() != "step") refuse("the first column is not \"step\"");
  verbatim_ = stored == csv_header(columns_);
  if (!verbatim_) return;
  // A run's own rows are read as bytes, by which a resume finds its place and cuts the file.
  decoded_.reset();
  skip_to(stored.size(), 0);
}

std::size_t SeriesReader::place_of(const std::string& column) const {
  return std::ranges::find(columns_, column) - columns_.begin();
}

double SeriesReader::number(std::size_t place) const {
  constexpr double none = std::numeric_limits<double>::quiet_NaN();
  return place < row_.size() ? read_number(row_[place]).value_or(none) : none;
}

void SeriesReader::skip_to(std::size_t byte, std::int64_t step) {
  input_->seekg(static_cast<std::streamoff>(byte));
  bytes_read_ = byte;
  step_ = step;
}

bool SeriesReader::next() {
  while (read_line()) {
    if (line_.find_first_not_of(",;\t\r \"") == std::string::npos) {
      verbatim_ = false;
      continue;
    }
    const std::string fault = take_row();
    if (fault.empty()) {
      verbatim_ = verbatim_ && !input_->eof() && line_ + '\n' == csv_line(row_);
      return true;
    }
    // A node that is lost may leave zeros where the last bytes were to go.
    const bool cut_short = input_->eof() && (is_digit(line_.front()) || line_.front() == '\0');
    if (!cut_short) refuse(fault);
  }
  return false;
}

bool SeriesReader::read_line() {
  if (decoded_) return decoded_->next(line_);
  const bool found = static_cast<bool>(std::getline(*input_, line_));
  if (input_->bad()) throw Error(ExitCode::machine, "cannot read " + path_.string());
  bytes_read_ += line_.size() + 1;
  return found;
}

std::string SeriesReader::take_row() {
  row_ = csv_texts(std::string_view(line_).substr(0, line_.find_last_not_of('\r') + 1), separator_);
  if (row_.size() != columns_.size())
    return fmt::format("the row has {} values, and the header {}", row_.size(), columns_.size());
  for (std::string& cell : row_) {
    has_points_ = has_points_ || cell.find('.') != std::string::npos;
    has_commas_ = has_commas_ || cell.find(',') != std::string::npos;
    if (has_points_ && has_commas_) return "some numbers have points, and some have commas";
    std::ranges::replace(cell, ',', '.');
    if (&cell != row_.data() && !cell.empty() && !read_number(cell))
      return in_quotes(cell) + " is not a number";
  }
  return take_step();
}

std::string SeriesReader::take_step() {
  constexpr double most_steps = 0x1p53;
  std::string& cell = row_.front();
  const double step = read_number(cell).value_or(-1);
  if (step < 0 || step > most_steps || step != std::floor(step))
    return in_quotes(cell) + " is not the number of a step";
  const auto before = static_cast<double>(step_);
  if (step < before) return "the rows are not in the order of their steps";
  // "1.23E+05" may have lost digits, and then the steps are out of proportion with the times.
  has_exponents_ = has_exponents_ || cell.find_first_of("eE") != std::string::npos;
  const double time = row_.size() > 1 ? read_number(row_[1]).value_or(0) : 0;
  if (has_exponents_ && time_ > 0 &&
      (step == before || std::abs(before * time / time_ - step) > 0.5))
    return "the steps have exponents and do not fit the times, as if they were rounded";
  step_ = static_cast<std::int64_t>(step);
  time_ = time;
  cell = std::to_string(step_);
  return "";
}

void SeriesReader::refuse(const std::string& reason) const {
  // Counted only now, as rows may have been passed over.
  std::ifstream input = open_input(path_);
  std::int64_t line_number = decoded_ ? decoded_->number() : 0;
  for (std::size_t bytes = 0; !decoded_ && bytes < bytes_read_; ++line_number) {
    std::string line;
    std::getline(input, line);
    bytes += line.size() + 1;
  }
  refuse_input("{}:{}: {}, {}", path_.string(), line_number, reason, sequel_);
}

}  // namespace saltation
