#include "output/series.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <stdexcept>

#include "output/csv.hpp"
#include "output/together.hpp"

namespace saltation {
namespace {

std::string field(const std::string& name) { return csv_field(name); }

std::string field(const Series::Value& value) {
  if (const auto* count = std::get_if<std::int64_t>(&value)) return fmt::to_string(*count);
  // fmt gives the shortest digits that read back as the same double.
  if (const auto* number = std::get_if<double>(&value)) return fmt::to_string(*number);
  return "";
}

template <class T>
std::string line(const std::vector<T>& values) {
  std::vector<std::string> fields;
  fields.reserve(values.size());
  for (const auto& value : values) fields.push_back(field(value));
  return fmt::format("{}\n", fmt::join(fields, ","));
}

}  // namespace

Series::Series(const Ranks& ranks, const std::filesystem::path& output_folder,
               const std::vector<std::string>& columns)
    : ranks_(ranks), columns_(columns.size()) {
  on_first_rank(ranks_, [&] {
    const auto path = output_folder / "series.csv";
    write_whole(path, line(columns));
    file_ = std::make_unique<GrowingFile>(path);
  });
}

void Series::add(const std::vector<Value>& row) {
  on_first_rank(ranks_, [&] {
    if (row.size() != columns_) throw std::logic_error("a series row does not match the header");
    file_->append(line(row));
  });
}

}  // namespace saltation
