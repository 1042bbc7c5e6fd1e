#pragma once

#include <deque>
#include <functional>
#include <istream>
#include <string>

#include "base/line_reader.hpp"
#include "base/text.hpp"

namespace saltation {

/// A table of text as spreadsheets and scripts save it: titles, a header, and rows among blank
/// lines and comments. Its separator is the one with which the header makes sense.
class Sheet {
 public:
  using HeaderTest = std::function<bool(const Words&)>;
  /// What "#200" is.
  enum class NumberSign { comment, label };

  /// Reads up to the rows. `example` is a header to suggest if there is none.
  Sheet(std::istream& input, const std::string& name, const HeaderTest& is_header,
        std::string_view example, NumberSign number_sign = NumberSign::comment);

  [[nodiscard]] const std::vector<std::string>& header() const { return header_; }
  /// The cells of the next row, which last until the next call. There are no more than the header
  /// has, and at least `needed`.
  bool next(Words& cells, std::size_t needed);
  /// A cell that holds a number, with a decimal point. `large` says that thousands are to be
  /// expected in its column.
  std::string with_point(std::string_view cell, bool large = false);
  /// Throws an Error that names the line of the last row, or of the header.
  [[noreturn]] void fail(const std::string& message) const { lines_.fail(message, line_.number); }

 private:
  struct Line {
    std::int64_t number = 0;
    std::string text;
  };

  bool read_line(Line& line);
  bool try_header(const Line& line, const HeaderTest& is_header);
  /// Joins a row of units to the header above it.
  bool try_units(const Line& line);

  LineReader lines_;
  NumberSign number_sign_;
  Line line_;
  std::deque<Line> ahead_;  ///< Read to see that the header was not a title.
  std::vector<std::string> header_;
  char separator_ = ',';
  bool commas_ = false, points_ = false;
  Line doubtful_;                ///< The first cell whose mark may group thousands.
  bool marks_decimals_ = false;  ///< Whether some cell's mark cannot.
};

}  // namespace saltation
