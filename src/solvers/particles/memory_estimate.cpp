#include "solvers/particles/memory_estimate.hpp"

#include "kernels/particles/cells.hpp"
#include "kernels/particles/neighbours.hpp"
#include "kernels/walls/walls.hpp"
#include "solvers/particles/pairings.hpp"
#include "solvers/particles/skin.hpp"

namespace saltation {

MemoryEstimate estimate_memory(const Case& setup, int ranks) {
  const bool rolling = has_rolling_friction(setup.contacts);
  const auto grains = static_cast<double>(setup.particles());
  const double slot = 4.0 * words_per_slot(rolling);
  const double stashed = slot + 4;
  const double snapshot = setup.output.snapshots.interval > 0 ? 68 : 0;
  const double state = 2 * sizeof(Grain) + sizeof(Seat) + sizeof(Index) + snapshot;

  // All lists are as wide as that of the largest grain when the smallest are packed around it.
  const Scale scale(setup);
  const double ratio = largest_diameter / scale.smallest_diameter;
  const double shell =
      ratio + 1 + 2 * Skin(scale, setup.execution.skin).width() / scale.smallest_diameter;
  const double width = std::min(grains, 0.64 * (shell * shell * shell - ratio * ratio * ratio) + 8);

  double walls = 0;
  for (const Wall& wall : setup.walls) {
    const auto* mesh = std::get_if<Mesh>(&wall.shape);
    const double facets = mesh != nullptr ? static_cast<double>(mesh->triangles->size()) : 12;
    walls += facets * (sizeof(Facet) + 2 * sizeof(TreeNode)) + ring_steps * sizeof(Pose);
  }
  const double share = grains / ranks;
  return {walls + share * (state + 6 * (slot + stashed)),
          walls + 1.1 * share * (state + width * slot + 6 * stashed)};
}

}  // namespace saltation
