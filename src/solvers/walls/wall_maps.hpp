#pragma once

#include "device/launcher.hpp"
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

  /// The active walls, on the first rank, with the mean stresses and rates of wear since the last
  /// call. Collective.
  [[nodiscard]] WallFrame frame(const PosedWalls& walls, Step step, const Ranks& ranks);
  /// Adds the columns of the walls that wear to the series. Collective.
  void read(Readings& row, Step step, Launcher& launcher, const Ranks& ranks);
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
  [[nodiscard]] static std::vector<Entry> wear_among(std::vector<Entry> entries);
  /// The volume that each law has worn off a wall by its sum of work.
  [[nodiscard]] std::array<double, 2> worn(std::size_t wall, const dem::WideSum* work) const;
  /// The work of each law on each cluster of a wall, at the last frame.
  [[nodiscard]] std::vector<dem::WideSum> earlier_work(std::size_t wall) const;
  void paint(WallFrame& frame, std::size_t wall, const Placement& placement,
             std::span<dem::WideSum> sums, Step step) const;
  /// Spreads the sums of coarse elements over the elements that they are cut into.
  [[nodiscard]] std::vector<Entry> refined(const SavedState& saved) const;

  /// Gives entries of the formats with one law for each wall their present indices.
  [[nodiscard]] std::vector<Entry> with_both_laws(std::vector<Entry> entries) const;
  /// This rank's part of a table. Any rank may hold any part of the sums.
  [[nodiscard]] static std::vector<Entry> share_of(const SavedState& saved,
                                                   const Layout<Entry>& layout, const Ranks& ranks);

  static const Layout<Entry> entry_layout, shown_layout, one_law_layout, coarse_layout;

  const Case& setup_;
  Units units_;
  std::vector<std::optional<MappedWall>> mapped_;  ///< For the walls that are mapped.
  std::vector<Index> first_elements_;
  Buffer<dem::MapLayout> layouts_;
  Buffer<Chart> charts_;
  Buffer<dem::WideSum> sums_;
  Buffer<dem::WideSum> totals_;  ///< For each wall and law.
  std::vector<Entry> shown_;     ///< The wear at the last frame, on the first rank.
  Step since_ = 0;               ///< The first step in the sums of the stresses.
};

}  // namespace saltation
