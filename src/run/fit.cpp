#include "run/fit.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/error.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "parallel/machine.hpp"
#include "solvers/memory_estimate.hpp"

namespace saltation {
namespace {

struct Wording {
  std::string subject;  ///< The key, and what needs the memory.
  const char* condition;
};

Wording wording_for(const Case& setup) {
  if (setup.is_coupled())
    return {fmt::format("grid.cell: {} cells and {} grains", setup.cells(), setup.particles()), ""};
  if (setup.grid) return {fmt::format("grid.cell: {} cells", setup.cells()), ""};
  return {fmt::format("particles: {} grains", setup.particles()), "as a packed bed "};
}

/// With a hundredth to spare for ghosts and uneven cuts.
double ranks_to_number_cells(const Case& setup) {
  return std::ceil(1.01 * static_cast<double>(setup.cells()) / most_cells_of_a_rank);
}

}  // namespace

void require_fit(const Case& setup, const std::filesystem::path& file, const Ranks& ranks,
                 const Device& device) {
  const auto own = static_cast<std::int64_t>(device.info().memory);
  const auto whole = static_cast<double>(ranks.min(own));
  const auto share = static_cast<double>(ranks.min(own / ranks_sharing(ranks, device)));
  const auto least = [&](int count) {
    return device.info().gpu ? estimate_memory(setup, count).least
                             : least_memory_on_cpu(setup, count);
  };
  const double needed = least(ranks.size());
  const bool numbered = setup.cells() <= most_cells_of_a_rank * ranks.size();
  if (needed <= share && numbered) return;

  const auto [subject, condition] = wording_for(setup);
  const double in_all = std::max(estimate_memory(setup, 1).likely, least(1));
  const std::string enough = counted(
      std::llround(std::max(std::ceil(in_all / whole), ranks_to_number_cells(setup))), "rank");
  const std::string cause =
      numbered ? fmt::format("need at least {} of memory for each rank, and {} has {} for it",
                             format_bytes(needed), device.info().name, format_bytes(share))
               : fmt::format("are too many for {}, as a rank holds fewer than 2^32",
                             counted(ranks.size(), "rank"));
  refuse_input(
      "{}: {} {}; {}they are likely to need {} in all, so {}, each with a {} "
      "of {} to itself, would fit them",
      file.string(), subject, cause, condition, format_bytes(in_all), enough,
      device.info().gpu ? "GPU" : "node", format_bytes(whole));
}

void warn_if_taking_turns(const Ranks& ranks, const Device& device) {
  if (!device.info().gpu) return;
  const int sharing = ranks_sharing(ranks, device);
  const std::int64_t in_turns = ranks.max(std::int64_t{device.info().mps ? 1 : sharing});
  if (in_turns == 1) return;
  warn(
      "{} ranks share a GPU without MPS, so they only take turns on it; give each GPU "
      "one rank, or start the command with scripts/with-mps",
      in_turns);
}

}  // namespace saltation
