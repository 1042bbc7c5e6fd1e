#include "output/results/series.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <utility>

#include "output/results/csv.hpp"
#include "output/results/series_reader.hpp"

namespace saltation {
namespace {

namespace fs = std::filesystem;

fs::path file_in(const fs::path& output_folder) { return output_folder / "series.csv"; }

std::string field(const Series::Value& value) {
  if (const auto* count = std::get_if<std::int64_t>(&value)) return fmt::to_string(*count);
  const auto* number = std::get_if<double>(&value);
  if (number == nullptr) return "";
  // fmt gives the shortest digits that read back as the same double. "-nan" would be a formula.
  return std::isnan(*number) ? "nan" : fmt::to_string(*number);
}

/// Of the last few kilobytes before `end`, which move if anything before them changes its length.
std::uint64_t hash_before(const fs::path& path, std::uint64_t end) {
  const std::int64_t first = std::max<std::int64_t>(static_cast<std::int64_t>(end) - 4096, 0);
  std::ifstream input(path, std::ios::binary);
  return hash_of_text(read_up_to(input.seekg(first), end - first), end);
}

/// At the bookmark if that still holds, and else at the first row.
SeriesReader reopen(const fs::path& path, std::int64_t step, Series::Bookmark mark) {
  SeriesReader reader(path);
  if (mark.bytes > reader.bytes_read() && reader.is_verbatim() &&
      hash_before(path, mark.bytes) == mark.hash) {
    reader.skip_to(mark.bytes, step);
  }
  return reader;
}

/// Writes the file anew, with its rows up to `last_step`. `columns` begin with those that it has.
void rewrite(const fs::path& path, const std::vector<std::string>& columns,
             std::int64_t last_step) {
  constexpr std::size_t block_bytes = 1 << 20;
  SeriesReader old(path);
  remove_file(draft_of(path));
  GrowingFile draft(draft_of(path));
  std::string block = csv_header(columns);
  while (old.next() && old.step() <= last_step) {
    std::vector<std::string> fields = old.row();
    fields.resize(columns.size());
    block += csv_line(fields);
    if (block.size() < block_bytes) continue;
    draft.append(block);
    block.clear();
  }
  draft.append(block);
  publish(path);
}

/// At the last row of a file that is as a run wrote it, which is found from the file's end.
SeriesReader at_last_row(const fs::path& path) {
  SeriesReader reader(path);
  const std::size_t size = fs::file_size(path);
  // No number is as long as this.
  const std::size_t longest = 64 * reader.columns().size();
  if (reader.is_verbatim() && size > reader.bytes_read() + longest) {
    std::ifstream input(path, std::ios::binary);
    input.seekg(static_cast<std::streamoff>(size - longest));
    const std::size_t before = read_up_to(input, longest - 1).rfind('\n');
    if (before != std::string::npos) reader.skip_to(size - longest + before + 1, 0);
  }
  while (reader.next()) {
  }
  return reader;
}

}  // namespace

Series::Bookmark Series::bookmark(const fs::path& output_folder) {
  const fs::path path = file_in(output_folder);
  std::error_code missing;
  const std::uint64_t bytes = fs::file_size(path, missing);
  return missing ? Bookmark{} : Bookmark{bytes, hash_before(path, bytes)};
}

void Series::check(const fs::path& output_folder, std::int64_t step, Bookmark mark) {
  for (SeriesReader old = reopen(file_in(output_folder), step, mark); old.next();) {
  }
}

void Series::rewind(const fs::path& output_folder, std::int64_t step, Bookmark mark) {
  const fs::path path = file_in(output_folder);
  SeriesReader old = reopen(path, step, mark);
  if (old.columns().empty()) return;
  std::size_t kept = old.bytes_read();
  while (old.next() && old.step() <= step) kept = old.bytes_read();
  old.is_verbatim() ? fs::resize_file(path, kept) : rewrite(path, old.columns(), step);
}

Series::Series(const Ranks& ranks, const fs::path& output_folder,
               const std::vector<std::string>& columns)
    : ranks_(ranks) {
  on_first_rank(ranks_, [&] {
    const fs::path path = file_in(output_folder);
    std::vector<std::string> all = SeriesReader(path).columns();
    const std::size_t old_width = all.size();
    for (const std::string& column : columns) {
      places_.push_back(std::ranges::find(all, column) - all.begin());
      if (places_.back() == all.size()) all.push_back(column);
    }
    width_ = all.size();
    if (width_ > old_width) rewrite(path, all, std::numeric_limits<std::int64_t>::max());
    file_ = std::make_unique<GrowingFile>(path);
    find_rates(path, columns);
  });
}

void Series::find_rates(const fs::path& path, const std::vector<std::string>& columns) {
  const auto place_of = [&](const std::string& name) -> std::size_t {
    return std::ranges::find(columns, name) - columns.begin();
  };
  const SeriesReader last = at_last_row(path);
  // Totals count from the start of the run, and so does the first row.
  const auto before = [&](const std::string& name) {
    return last.row().empty() ? 0 : last.number(last.place_of(name));
  };
  time_place_ = place_of("time");
  time_before_ = before("time");
  for (const std::string& column : columns) {
    for (const auto& [rate, total] :
         {std::pair{".power", ".work"}, {".wear_rate", ".worn_volume"}}) {
      if (!column.ends_with(rate)) continue;
      const std::string name = column.substr(0, column.rfind('.')) + total;
      if (place_of(name) < columns.size())
        rates_.push_back({place_of(name), place_of(column), before(name)});
    }
  }
}

void Series::fill_rates(std::vector<Value>& row) {
  if (rates_.empty()) return;
  const double time = std::get<double>(row.at(time_place_));
  const double interval = time - std::exchange(time_before_, time);
  for (Rate& own : rates_) {
    const double total = std::get<double>(row[own.total]);
    const double gain = total - std::exchange(own.total_before, total);
    row[own.rate] = interval > 0 ? gain / interval : 0;
  }
}

std::vector<Series::Value> Series::add(std::vector<Value> row) {
  on_first_rank(ranks_, [&] {
    if (row.size() != places_.size())
      throw std::logic_error("a series row does not match the header");
    fill_rates(row);
    std::vector<std::string> fields(width_);
    for (std::size_t k = 0; k < row.size(); ++k) fields[places_[k]] = field(row[k]);
    file_->append(csv_line(fields));
  });
  return row;
}

}  // namespace saltation
