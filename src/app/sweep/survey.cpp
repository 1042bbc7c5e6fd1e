
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

#include "app/sweep/member.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "run/fit.hpp"

namespace saltation {
namespace {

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

}  // namespace

Survey survey(const Sweep& sweep, const RunOptions& options, const Device& device) {
  const Ranks alone(MPI_COMM_SELF);
  Survey found;
  DiskEstimate disk;
  Remarks errors;
  Remarks warnings;
  for (std::size_t index = 0; index < sweep.size(); ++index) {
    const Aside aside(fmt::format("member {}", index));
    try {
      const Member member(sweep, index, options);
      const Case& setup = member.plan().outline();
      require_fit(setup, sweep.case_file, alone, device);
      for (const std::string& warning : setup.warnings) warnings.add(index, warning);
      if (!found.rows.emplace_back(member.row()).is_left()) continue;
      found.demand.add(setup);
      disk += disk_still_needed(member.plan());
    } catch (const Error& error) {
      if (error.code() != ExitCode::bad_input) throw;
      errors.add(index, error.what());
    }
  }
  if (const auto lines = errors.lines(sweep.size()); !lines.empty())
    refuse_input("{}", fmt::join(lines, "\n"));
  require_disk(disk, sweep.case_file, options.output);
  for (const std::string& line : warnings.lines(sweep.size())) warn(line);
  return found;
}

}  // namespace saltation
