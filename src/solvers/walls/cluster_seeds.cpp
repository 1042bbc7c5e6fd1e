#include "solvers/walls/cluster_seeds.hpp"

#include <array>

#include "kernels/core/random.hpp"

namespace saltation {

ClusterSeeds::ClusterSeeds(double reach, const std::vector<Spot>& small,
                           const std::vector<Spot>& large)
    : reach_(reach) {
  for (const Spot& spot : small) {
    for (const std::uint64_t key : cells_round(spot.centre)) cells_.try_emplace(key);
  }
  for (const Spot& spot : large) {
    if (const auto cell = cells_.find(cells_round(spot.centre)[0]); cell != cells_.end())
      cell->second.push_back(spot);
  }
  for (const Spot& spot : small) {
    if (nearest(spot) == no_index) cells_[cells_round(spot.centre)[0]].push_back(spot);
  }
}

Index ClusterSeeds::nearest(const Spot& spot) const {
  constexpr double same_way = 0.9;
  Index element = no_index;
  double least = reach_;
  for (const std::uint64_t key : cells_round(spot.centre)) {
    for (const Spot& seed : cells_.at(key)) {
      const double distance = length(seed.centre - spot.centre);
      if (distance >= least || dot(seed.normal, spot.normal) < same_way) continue;
      least = distance;
      element = seed.element;
    }
  }
  return element;
}

std::array<std::uint64_t, 8> ClusterSeeds::cells_round(Vec3d point) const {
  const Vec3d place = point / (2 * reach_);
  const Vec3l own = saltation::nearest(place);
  std::array<std::uint64_t, 8> keys{};
  for (int k = 0; k < 8; ++k) {
    for (int axis = 0; axis < 3; ++axis) {
      const int towards = place[axis] < static_cast<double>(own[axis]) ? -1 : 1;
      keys.at(k) = combine(keys.at(k), own[axis] + ((k >> axis & 1) != 0 ? towards : 0));
    }
  }
  return keys;
}

}  // namespace saltation
