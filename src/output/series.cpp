#include "output/series.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <fstream>
#include <stdexcept>
#include <utility>

#include "base/error.hpp"
#include "output/csv.hpp"
#include "parallel/together.hpp"

namespace saltation {
namespace {

namespace fs = std::filesystem;

fs::path file_in(const fs::path& output_folder) { return output_folder / "series.csv"; }

std::string field(const Series::Value& value) {
  if (const auto* count = std::get_if<std::int64_t>(&value)) return fmt::to_string(*count);
  // fmt gives the shortest digits that read back as the same double.
  if (const auto* number = std::get_if<double>(&value)) return fmt::to_string(*number);
  return "";
}

void check_read(const std::ifstream& input, const fs::path& path) {
  if (input.bad() || (!input.is_open() && fs::exists(path))) {
    throw Error(ExitCode::machine, "cannot read " + path.string());
  }
}

/// Writes the file anew, with `added` empty fields after each of the rows that are left in `rows`.
void widen(const fs::path& path, const std::vector<std::string>& header, std::ifstream& rows,
           std::size_t added) {
  constexpr std::size_t block_bytes = 1 << 20;
  remove_file(draft_of(path));
  GrowingFile draft(draft_of(path));
  std::string block = csv_line(header);
  for (std::string row; std::getline(rows, row);) {
    block.append(row).append(added, ',').append("\n");
    if (block.size() < block_bytes) continue;
    draft.append(block);
    block.clear();
  }
  check_read(rows, path);
  draft.append(block);
  publish(path);
}

}  // namespace

void Series::rewind(const fs::path& output_folder, std::int64_t step) {
  const fs::path path = file_in(output_folder);
  if (!fs::exists(path)) return;
  std::ifstream input(path);
  std::size_t kept = 0;
  for (std::string line; std::getline(input, line) && !input.eof(); kept += line.size() + 1) {
    std::int64_t own = 0;
    const bool is_row =
        std::from_chars(line.data(), line.data() + line.size(), own).ec == std::errc{};
    if (kept > 0 && (!is_row || own > step)) break;
  }
  check_read(input, path);
  fs::resize_file(path, kept);
}

Series::Series(const Ranks& ranks, const fs::path& output_folder,
               const std::vector<std::string>& columns)
    : ranks_(ranks) {
  on_first_rank(ranks_, [&] {
    const fs::path path = file_in(output_folder);
    std::ifstream old(path);
    std::string first_line;
    std::getline(old, first_line);
    std::vector<std::string> header = csv_fields(first_line);
    const std::size_t old_width = header.size();
    for (const std::string& column : columns) {
      places_.push_back(std::ranges::find(header, csv_field(column)) - header.begin());
      if (places_.back() == header.size()) header.push_back(csv_field(column));
    }
    width_ = header.size();
    if (width_ > old_width) widen(path, header, old, width_ - old_width);
    file_ = std::make_unique<GrowingFile>(path);
  });
}

void Series::add(const std::vector<Value>& row) {
  on_first_rank(ranks_, [&] {
    if (row.size() != places_.size())
      throw std::logic_error("a series row does not match the header");
    std::vector<std::string> fields(width_);
    for (std::size_t k = 0; k < row.size(); ++k) fields[places_[k]] = field(row[k]);
    file_->append(csv_line(fields));
  });
}

}  // namespace saltation
