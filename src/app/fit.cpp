#include "app/fit.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"
#include "parallel/machine.hpp"
#include "solvers/particles/memory_estimate.hpp"

namespace saltation {

std::string format_bytes(double bytes) {
  for (const char* unit : {"bytes", "kB", "MB", "GB"}) {
    if (bytes < 999.5) return fmt::format("{:.3g} {}", bytes, unit);
    bytes /= 1000;
  }
  return fmt::format("{:.4g} TB", bytes);
}

void require_fit(const Case& setup, const std::filesystem::path& file, const Ranks& ranks,
                 const Device& device) {
  const auto own = static_cast<std::int64_t>(device.info().memory);
  const auto whole = static_cast<double>(ranks.min(own));
  const auto share = static_cast<double>(ranks.min(own / ranks_sharing(ranks, device)));
  const double needed = estimate_memory(setup, ranks.size()).least;
  if (needed <= share) return;
  const double packed = estimate_memory(setup, 1).likely;
  throw Error(ExitCode::bad_input,
              fmt::format("{}: particles: {} grains need at least {} of memory for each rank, and "
                          "{} has {} for it; as a packed bed they are likely to need {} in all, so "
                          "{}, each with a {} of {} to itself, would fit them",
                          file.string(), setup.particles(), format_bytes(needed),
                          device.info().name, format_bytes(share), format_bytes(packed),
                          counted(std::llround(std::ceil(packed / whole)), "rank"),
                          device.info().gpu ? "GPU" : "node", format_bytes(whole)));
}

}  // namespace saltation
