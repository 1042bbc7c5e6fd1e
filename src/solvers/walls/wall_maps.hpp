#pragma once

#include "parallel/ranks.hpp"
#include "solvers/state.hpp"
#include "solvers/walls/mapped_wall.hpp"
#include "solvers/walls/posed_walls.hpp"

namespace saltation {

/// The pressure, shear and wear on the walls that ask for them. Each rank sums the contacts of its
/// own grains, and no step reads the sums.
class WallMaps {
 public:
  /// `diameter` is that of a typical grain, in metres.
  WallMaps(const Case& setup, const Units& units, Device& device, const WallGeometry& geometry,
           double diameter);

  [[nodiscard]] dem::MapElements elements() const {
    return {layouts_.data(), charts_.data(), sums_.data()};
  }

  /// The active walls, on the first rank, with the mean stresses since the last call. Collective.
  [[nodiscard]] WallFrame frame(const PosedWalls& walls, Step step, const Ranks& ranks);
  void save(State& state) const;
  /// Collective.
  void restore(const SavedState& saved, const Ranks& ranks);

 private:
  /// One of the sums that are not zero.
  struct Entry {
    std::uint64_t index, low, high;
  };

  [[nodiscard]] std::vector<Entry> entries() const;
  /// Of two lists in order of index, with one entry for each.
  static std::vector<Entry> merged(const std::vector<Entry>& some,
                                   const std::vector<Entry>& others);
  [[nodiscard]] std::vector<dem::WideSum> summed(const std::vector<Entry>& entries) const;
  void paint(WallFrame& frame, std::size_t wall, const Placement& placement,
             std::span<dem::WideSum> sums, Step step) const;
  /// Spreads the sums of coarse elements over the elements that they are cut into.
  [[nodiscard]] std::vector<Entry> refined(const SavedState& saved) const;

  static const Layout<Entry> entry_layout, coarse_layout;

  const Case& setup_;
  Units units_;
  std::vector<std::optional<MappedWall>> mapped_;  ///< For the walls that are mapped.
  std::vector<Index> first_elements_;
  Buffer<dem::MapLayout> layouts_;
  Buffer<Chart> charts_;
  Buffer<dem::WideSum> sums_;
  Step since_ = 0;  ///< The first step in the sums of the stresses.
};

}  // namespace saltation
