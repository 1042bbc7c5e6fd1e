#pragma once

#include "device/launcher.hpp"
#include "solvers/walls/courses.hpp"
#include "solvers/walls/ring_cover.hpp"
#include "solvers/walls/wall_geometry.hpp"

namespace saltation {

/// The walls on the device, in one solver's units: their shapes and their poses.
class PosedWalls {
 public:
  /// A wall is never active unless its member `acts` is set.
  PosedWalls(const Case& setup, const Units& units, bool Wall::*acts, Launcher& launcher,
             const WallGeometry& geometry, const Courses& courses, Courses::Clock clock);

  [[nodiscard]] const Units& units() const { return units_; }
  [[nodiscard]] Walls view() const;
  [[nodiscard]] Index facets() const { return static_cast<Index>(facets_.capacity()); }
  /// Completes the poses of driven walls.
  [[nodiscard]] PoseDrivenWalls completion() const;
  [[nodiscard]] Placement placement(std::size_t wall, Step step) const;
  [[nodiscard]] WallState state(std::size_t wall, Step step) const;
  /// The walls that are active at a step, in their pose, as triangles to look at.
  [[nodiscard]] WallFrame drawing(Step step) const;

  /// Makes the poses of the steps [first, end) known to the kernels.
  void pose(Step first, Step end);
  /// After a change to the case's walls, or to their courses.
  void forget_poses();
  /// For lists that are made at `step`: the furthest that any wall may move in a step, less than
  /// `margin` from the box between zero and `corner`. Any drive may go `least` in a step.
  [[nodiscard]] double allow_stride(Step step, Vec3d corner, double margin, double least);
  /// Whether a wall has since become faster than that.
  [[nodiscard]] bool outpaces_lists() const;

  /// From the walls' WallSums at one step and since the start.
  [[nodiscard]] std::vector<LoadOnWall> loads(const double* now, const double* total) const;
  /// Adds the columns of the walls that have a load to the series.
  void read(Readings& row, Step step, const std::vector<LoadOnWall>& loads) const;

 private:
  [[nodiscard]] CourseOf courses_at(Step step) const;
  [[nodiscard]] double time_of(Step step) const {
    return static_cast<double>(step) * units_.seconds;
  }
  [[nodiscard]] double prescribed_stride(std::size_t wall, Step step, Vec3d corner,
                                         double margin) const;
  [[nodiscard]] double hinge_angle(const Wall& wall, Step step) const;
  void update(Pose& pose, std::size_t index, Step step, bool is_new) const;
  void set_posers();
  void complete(StepRange steps);

  const Case& setup_;
  Units units_;
  bool Wall::*acts_;
  Launcher& launcher_;
  const Courses& courses_;
  Courses::Clock clock_;
  std::vector<double> sweep_;
  std::vector<Index> precedences_;
  std::vector<Poser> posers_;
  std::vector<DrivenWall> driven_;
  std::size_t steered_ = 0;  ///< How many walls were, when those were made.
  Index moves_in_a_row_ = 0;
  Buffer<Facet> facets_;
  Buffer<TreeNode> nodes_;
  Buffer<Enclosure> enclosures_;
  Buffer<Pose> poses_;
  Buffer<DrivenWall> driven_on_device_{launcher_.device()};
  Buffer<Move> moves_{launcher_.device()};
  Buffer<Mobility> mobilities_;
  RingCover posed_;
  double allowed_pace_ = 0;
};

}  // namespace saltation
