
#include <fmt/ranges.h>

#include "app/sweep/member.hpp"
#include "app/sweep/remarks.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "output/results/summary.hpp"
#include "run/fit.hpp"

namespace saltation {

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
      if (member.plan().already_finished() && !has_measures(member.plan().folder(), setup.measures))
        found.new_measures.emplace(member.plan().folder(), setup.measures);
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
