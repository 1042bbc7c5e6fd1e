#pragma once

#include <array>

#include "kernels/particles/search/levels.hpp"
#include "parallel/machine.hpp"
#include "solvers/particles/scale.hpp"

namespace saltation::dem {

using SizeBins = std::array<SizeBin, SizeBin::bins>;

/// Whether a case's sizes range so widely that levels pay.
inline bool is_graded(const Scale& scale) { return largest_diameter > 3 * scale.smallest_diameter; }

/// Levels of about an octave each. Sizes that no grain has get none.
SizeLevels levels_of(const SizeBins& bins);
std::size_t count_in_level(const SizeBins& bins, const SizeLevels& levels, Index level);

/// The room that the bodies of one rank's grains take up.
struct Territory {
  int rank;
  Extent box;  ///< Holds all but the large grains. Empty for a rank that has no room.
  std::vector<LargeGrain> large_grains;  ///< Those that stick out of it.

  [[nodiscard]] Extent hull() const;
};

/// The sizes that the grains had at the last rebuild. Without a wide range there is one level, and
/// nothing is measured.
class Grading {
 public:
  Grading(Machine& machine, const Scale& scale);

  /// Collective.
  void survey(const Grains& grains, Step step);
  /// This rank's, and then those that may come within a margin of its centres, given the boxes that
  /// hold each rank's centres. Collective.
  [[nodiscard]] std::vector<Territory> territories(const Grains& grains,
                                                   const std::vector<Extent>& boxes, Margin margin,
                                                   Step step);

  /// The same on all ranks.
  [[nodiscard]] const SizeLevels& levels() const { return levels_; }
  /// The diameter that a skin should suit; the same on all ranks. None without a wide range.
  [[nodiscard]] std::optional<double> typical_diameter() const { return typical_; }
  /// This rank's grains that are not in `level`.
  [[nodiscard]] std::size_t others_than(Index level) const;

 private:
  /// The largest radius, leaving aside the coarsest levels while they hold few grains.
  [[nodiscard]] std::uint32_t common_radius() const;
  [[nodiscard]] Territory own_territory(const Grains& grains, const Extent& box, Step step);

  Machine& machine_;
  const Scale& scale_;
  SizeLevels levels_;
  std::optional<double> typical_;
  SizeBins own_{};
  Buffer<SizeBin> bins_{machine_.device};
  Buffer<LargeGrain> large_grains_{machine_.device};
  Buffer<Index> found_{machine_.device};
};

}  // namespace saltation::dem
