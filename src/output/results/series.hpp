#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "output/files.hpp"
#include "parallel/ranks.hpp"

namespace saltation {

/// `series.csv`. Calls are collective, and the first rank's values are written.
class Series {
 public:
  /// Empty where there is nothing to measure, such as the mean of no grains.
  using Value = std::variant<std::monostate, std::int64_t, double>;

  /// Where the file ended at a checkpoint, and a hash of the text before that place. While that
  /// text is there, a resume reads only the header and the later rows.
  struct Bookmark {
    std::uint64_t bytes, hash;
  };
  /// Not collective.
  static Bookmark bookmark(const std::filesystem::path& output_folder);

  /// Refuses, as bad input, a file that cannot go on from the checkpoint of `step`. Changes
  /// nothing. Not collective.
  static void check(const std::filesystem::path& output_folder, std::int64_t step, Bookmark mark);
  /// Drops the rows after `step`, and one that was cut short. A file that a spreadsheet has saved
  /// gets back the form that a run writes. Not collective.
  static void rewind(const std::filesystem::path& output_folder, std::int64_t step, Bookmark mark);

  /// Whether a column is a mean since the row before, which `add` fills in.
  static bool is_rate(std::string_view column) {
    return column.ends_with(".power") || column.ends_with(".wear_rate");
  }

  /// Goes on with the file if there is one. Its columns stay, and new ones are added after them.
  Series(const Ranks& ranks, const std::filesystem::path& output_folder,
         const std::vector<std::string>& columns);

  /// Adds one value for each column, and returns the row with each wall's power and rate of wear
  /// worked out. The row is then in the file.
  std::vector<Value> add(std::vector<Value> row);

 private:
  /// Where a row has a total and its mean rate, and that total in the row before.
  struct Rate {
    std::size_t total, rate;
    double total_before;
  };
  void find_rates(const std::filesystem::path& path, const std::vector<std::string>& columns);
  void fill_rates(std::vector<Value>& row);

  const Ranks& ranks_;
  std::size_t width_ = 0;
  std::vector<std::size_t> places_;  ///< Of each value, among the columns of the file.
  std::unique_ptr<GrowingFile> file_;
  std::vector<Rate> rates_;
  std::size_t time_place_ = 0;
  double time_before_ = 0;
};

}  // namespace saltation
