#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/line_reader.hpp"

namespace saltation {

/// Reads a `series.csv` row by row, as a run wrote it or as a spreadsheet saved it again. What it
/// cannot be sure of is refused as bad input.
class SeriesReader {
 public:
  /// A file that is missing or empty has no columns. `sequel` follows the cause in a refusal.
  explicit SeriesReader(std::filesystem::path path,
                        const char* sequel =
                            "so the series cannot go on; undo that change, or move the file away "
                            "to have the later rows in a new one");

  [[nodiscard]] const std::vector<std::string>& columns() const { return columns_; }
  /// Past the last column if there is no such one.
  [[nodiscard]] std::size_t place_of(const std::string& column) const;

  /// Passes over the rows up to `step`, which end at this byte.
  void skip_to(std::size_t byte, std::int64_t step);
  /// False at the end, and at a last row that was cut short.
  bool next();
  /// For each column a number with a decimal point, or nothing.
  [[nodiscard]] const std::vector<std::string>& row() const { return row_; }
  /// NaN if the row has nothing there.
  [[nodiscard]] double number(std::size_t place) const;
  [[nodiscard]] std::int64_t step() const { return step_; }

  /// Whether the lines so far are, byte for byte, what a run would write.
  [[nodiscard]] bool is_verbatim() const { return verbatim_; }
  [[nodiscard]] std::size_t bytes_read() const { return bytes_read_; }

 private:
  bool read_line();
  /// Returns what is wrong with the line, if anything.
  std::string take_row();
  std::string take_step();
  [[noreturn]] void refuse(const std::string& reason) const;

  std::filesystem::path path_;
  const char* sequel_;
  /// On the heap, since `decoded_` refers to it and the reader may move.
  std::unique_ptr<std::ifstream> input_ = std::make_unique<std::ifstream>();
  std::optional<LineReader> decoded_;  ///< Unless the header is as a run writes it.
  std::string line_;
  std::vector<std::string> columns_, row_;
  std::int64_t step_ = 0;
  double time_ = 0;
  std::size_t bytes_read_ = 0;
  char separator_ = ',';
  bool verbatim_ = true, has_points_ = false, has_commas_ = false, has_exponents_ = false;
};

}  // namespace saltation
