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

  Series(const Ranks& ranks, const std::filesystem::path& output_folder,
         const std::vector<std::string>& columns);

  /// Adds one value for each column. The row is in the file when this returns.
  void add(const std::vector<Value>& row);

 private:
  const Ranks& ranks_;
  std::size_t columns_;
  std::unique_ptr<GrowingFile> file_;
};

}  // namespace saltation
