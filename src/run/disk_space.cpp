#include "run/disk_space.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/log.hpp"
#include "base/text.hpp"

namespace saltation {
namespace {

namespace fs = std::filesystem;

/// Nothing where the file system does not say.
std::optional<double> free_bytes_for(const fs::path& folder) {
  std::error_code error;
  fs::path place = fs::absolute(folder);
  while (place.has_relative_path() && !fs::exists(place, error)) place = place.parent_path();
  const fs::space_info space = fs::space(place, error);
  if (error || space.capacity == 0) return std::nullopt;
  return static_cast<double>(space.available);
}

double bytes_of_results(const fs::path& folder) {
  double bytes = 0;
  for (const fs::path& file : results_in(folder)) {
    if (fs::is_regular_file(file)) bytes += static_cast<double>(fs::file_size(file));
  }
  return bytes;
}

}  // namespace

DiskEstimate disk_still_needed(const RunPlan& plan) {
  const int ranks = plan.ranks().size();
  if (!plan.metadata().condition_met.empty()) return {};
  if (plan.resumes()) return estimate_disk(plan.setup(), ranks, plan.start().step);
  const auto [least, likely] = estimate_disk(plan.setup(), ranks);
  const double freed = bytes_of_results(plan.folder());
  return {least - freed, likely - freed};
}

std::string disk_shortage(double bytes, const fs::path& case_file, const fs::path& folder) {
  const std::optional<double> room = free_bytes_for(folder);
  if (!room || bytes <= *room) return "";
  return fmt::format(
      "{}: output: the results need about {} of disk, and this host has {} free for {}; write "
      "fewer snapshots, fields or rows, or choose an --output on a larger disk",
      case_file.string(), format_bytes(bytes), format_bytes(*room), folder.string());
}

void require_disk(DiskEstimate needed, const fs::path& case_file, const fs::path& folder) {
  const std::string shortage = disk_shortage(needed.likely, case_file, folder);
  if (shortage.empty()) return;
  if (needed.least > free_bytes_for(folder)) refuse_input(shortage);
  warn(shortage);
}

}  // namespace saltation
