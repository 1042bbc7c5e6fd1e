#pragma once

#include "case/derived/grain_fields.hpp"
#include "case/derived/pairs.hpp"
#include "solvers/particles/bonds/bond_list.hpp"
#include "solvers/particles/halo.hpp"
#include "solvers/particles/neighbour_search.hpp"
#include "solvers/particles/ownership.hpp"
#include "solvers/particles/shapes/part_list.hpp"
#include "solvers/particles/shapes/shape_store.hpp"
#include "solvers/particles/wall_set.hpp"

namespace saltation::dem {

/// One rank's grains with their ghosts, neighbours and walls: all that a rebuild renews.
class GrainSystem {
 public:
  GrainSystem(const Case& setup, Machine& machine);
  GrainSystem(const Case& setup, Machine& machine, GrainFields grain_fields);

  /// Starts the attached rows of the grains that are new at `step`.
  void start_attached(std::int64_t first_id, Step step);
  void save_history(Step step);
  /// Saves the history now, so that the grains may be moved before the next rebuild.
  void give_up_lists(Step step) {
    save_history(step);
    listed_ = false;
  }
  /// Makes lists that hold until a grain or a wall has moved half the skin. Collective.
  void rebuild(std::uint32_t skin, Step step);
  /// The same for grains whose contacts are in the history table already.
  void rebuild_from_history(std::uint32_t skin, Step step);
  /// The same for a fill, whose grains are larger than they seem by the share `swelling`. No step
  /// may follow it.
  void rebuild_for_fill(std::uint32_t skin, float swelling);

  [[nodiscard]] Grains grains() const { return store.view(); }
  [[nodiscard]] Sinks sinks() const {
    return {sinks_.data(), static_cast<Index>(sinks_.capacity())};
  }
  /// Those that have left since the last rebuild still count.
  [[nodiscard]] Index owned() const { return store.count() - halo.ghosts(); }

  const Case& setup;
  Machine& machine;
  const Scale scale;
  const GrainFields fields;
  const HistoryLayout history;
  const std::uint32_t neck;  ///< No contact holds across a wider gap.
  const std::uint32_t film;  ///< Nor does lubrication act across one; 0 without it.
  const ShapeStore shapes;
  GrainStore store;
  ContactHistory histories;
  Ownership ownership;
  Grading grading;
  Halo halo;
  NeighbourSearch search;
  PartList parts;  ///< Of shaped grains, whose history is there and not in the lists of neighbours.
  BondList bonds;
  WallSet walls;

 private:
  void list_bounds(Margin margin, Step step);
  [[nodiscard]] LevelGrids cell_grids(const Extent& box, Margin margin, Step step);

  Buffer<Volume> sinks_;
  Buffer<double> temperatures_;
  bool listed_ = false;  ///< Until then, any contacts are in the history table already.
  Vec3d spread_{};
  int rebuilds_on_spread_ = 0;
};

}  // namespace saltation::dem
