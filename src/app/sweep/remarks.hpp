#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <sstream>
#include <string>
#include <vector>

namespace saltation {

/// Lines that many members may have in common, each kept once.
class Remarks {
 public:
  void add(std::size_t member, const std::string& lines) {
    std::istringstream input(lines);
    for (std::string line; std::getline(input, line);) {
      const auto known = std::ranges::find(remarks_, line, &Remark::line);
      if (known != remarks_.end()) {
        ++known->members;
      } else if (remarks_.size() < most) {
        remarks_.push_back({line, member, 1});
      }
    }
  }

  /// They say whom they are about, unless that is all of the `members`.
  [[nodiscard]] std::vector<std::string> lines(std::size_t members) const {
    std::vector<std::string> lines;
    for (const auto& [line, first, count] : remarks_) {
      const std::string others = count > 1 ? fmt::format(" and {} more", count - 1) : "";
      lines.push_back(count >= members ? line
                                       : fmt::format("{} (member {}{})", line, first, others));
    }
    if (remarks_.size() == most) lines.push_back(fmt::format("only the first {} are shown", most));
    return lines;
  }

 private:
  static constexpr std::size_t most = 50;

  struct Remark {
    std::string line;
    std::size_t first, members;
  };
  std::vector<Remark> remarks_;
};

}  // namespace saltation
