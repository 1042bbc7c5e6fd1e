#pragma once

#include <unordered_map>
#include <vector>

#include "kernels/core/region.hpp"

namespace saltation {

/// The elements round which small ones gather: the large ones, and each small one that has no seed
/// within reach and facing its way.
class ClusterSeeds {
 public:
  struct Spot {
    Vec3d centre, normal;
    Index element;
  };

  ClusterSeeds(double reach, const std::vector<Spot>& small, const std::vector<Spot>& large);

  /// The element of the nearest seed, or no_index.
  [[nodiscard]] Index nearest(const Spot& spot) const;

 private:
  /// The keys of the eight cells that hold all points within reach. The first is the point's own.
  [[nodiscard]] std::array<std::uint64_t, 8> cells_round(Vec3d point) const;

  double reach_;
  std::unordered_map<std::uint64_t, std::vector<Spot>> cells_;
};

}  // namespace saltation
