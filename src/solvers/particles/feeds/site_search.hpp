#pragma once

#include "kernels/particles/insert/insert.hpp"
#include "solvers/particles/grain_system.hpp"

namespace saltation::dem {

/// Owns the arrays behind Sites, and runs the kernels that find room for new grains.
class SiteSearch {
 public:
  explicit SiteSearch(GrainSystem& system);

  /// For each radius the site that it takes in `region`, or no_index: the same on every rank.
  /// Collective.
  [[nodiscard]] std::vector<Index> find(const Region& region, const Room& room,
                                        std::span<const std::uint32_t> radii, std::uint64_t seed,
                                        Step step);
  /// On the device, until the next search.
  [[nodiscard]] const GrainSite* sites() const { return sites_.data(); }

 private:
  [[nodiscard]] Sites lay_out(const Region& region, std::span<const std::uint32_t> radii);
  void block(const Sites& sites, Index count, Step step);

  GrainSystem& system_;
  Device& device_ = system_.machine.device;
  Buffer<std::uint32_t> radii_{device_};
  Buffer<GrainSite> sites_{device_};
  Buffer<SortIndex> sort_indices_{device_};
  Buffer<std::int64_t> blocked_{device_};
  Buffer<Index> starts_{device_}, sorted_{device_}, taken_{device_};
};

}  // namespace saltation::dem
