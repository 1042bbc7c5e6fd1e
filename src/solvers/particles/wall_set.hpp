#pragma once

#include "device/launcher.hpp"
#include "kernels/particles/search/list_facets.hpp"
#include "parallel/machine.hpp"
#include "solvers/particles/scale.hpp"
#include "solvers/walls/drives.hpp"
#include "solvers/walls/wall_maps.hpp"

namespace saltation::dem {

/// The walls on the device: their shapes, their poses, and the grains that are near them.
class WallSet {
 public:
  WallSet(const Case& setup, const Scale& scale, Machine& machine, Index history_words);

  [[nodiscard]] const PosedWalls& posed() const { return walls_; }
  [[nodiscard]] const Courses& courses() const { return courses_; }
  [[nodiscard]] Drives& drives() { return drives_; }
  [[nodiscard]] const Drives& drives() const { return drives_; }
  [[nodiscard]] WallMaps& maps() { return maps_; }
  [[nodiscard]] Walls view() const { return walls_.view(); }
  [[nodiscard]] NearWalls near() const;
  [[nodiscard]] Index rows() const { return row_count_; }
  /// The threads of TouchWalls.
  [[nodiscard]] Index items() const { return row_count_ << team_bits(); }
  [[nodiscard]] double bytes_per_item() const;

  /// Makes the poses of the steps [first, end) known to the kernels.
  void pose(Step first, Step end) {
    walls_.pose(first, end);
    drives_.prepare(first, end);
  }
  void list(const Grains& grains, const HistoryTable& histories, std::uint32_t skin, Step step);
  /// For how many steps after the last listing no wall moves further than `range`.
  [[nodiscard]] Step steps_within(double range) const;

  // These are collective.
  [[nodiscard]] WallFrame frame(Step step, const Ranks& ranks) {
    return maps_.frame(walls_, step, ranks);
  }
  void save(State& state);
  void restore(const SavedState& saved, Step step, const Ranks& ranks);

 private:
  WallSet(const Case& setup, const Scale& scale, Machine& machine, Index history_words,
          const WallGeometry& geometry);
  [[nodiscard]] Index team_bits() const;
  void reserve_slots(std::size_t slots);

  const Case& setup_;
  const Scale& scale_;
  Launcher& launcher_;
  Device& device_ = launcher_.device();
  Courses courses_;
  PosedWalls walls_;
  Drives drives_;
  WallMaps maps_;
  bool meshes_;
  Buffer<Index> row_of_{device_};
  Buffer<Candidate> candidates_{device_};
  Buffer<WallRow> rows_{device_};
  Buffer<FacetTouch> touches_{device_};
  Buffer<Anchor> anchors_{device_};
  Buffer<SeparatingPlane> planes_{device_};
  Buffer<Index> shortlist_{device_};
  Buffer<WallContactRecord> contact_records_{device_};
  Buffer<FacetNote> notes_{device_};
  Buffer<WallLoad> loads_{device_};
  Index history_words_;
  Buffer<std::uint32_t> memories_{device_};
  Buffer<std::uint64_t> used_{device_};
  Index row_count_ = 0, candidate_count_ = 0;
  std::size_t slot_count_ = 0;
  Step listed_at_ = 0;
  double stride_ = 0;
};

}  // namespace saltation::dem
