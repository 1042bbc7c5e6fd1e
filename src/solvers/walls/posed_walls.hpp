#pragma once

#include "device/buffer.hpp"
#include "solvers/frame.hpp"
#include "solvers/walls/wall_geometry.hpp"
#include "solvers/walls/wall_motion.hpp"

namespace saltation {

/// Where a servo takes its wall from the step `since` on.
struct Course {
  Stroke stroke;
  Step since = 0;
};

/// The steps [first, end).
struct StepRange {
  Step first = 0, end = 0;
};

/// The walls on the device, in one solver's units: their shapes and their poses.
class PosedWalls {
 public:
  /// A wall is never active unless its member `acts` is set.
  PosedWalls(const Case& setup, const Units& units, bool Wall::*acts, Device& device,
             double swelling = 0);
  PosedWalls(const Case& setup, const Units& units, bool Wall::*acts, Device& device,
             const WallGeometry& geometry);

  [[nodiscard]] Walls view() const;
  [[nodiscard]] Index facets() const { return static_cast<Index>(facets_.capacity()); }
  [[nodiscard]] Placement placement(std::size_t wall, Step step) const;
  [[nodiscard]] const Poser& poser(std::size_t wall) const { return posers_[wall]; }
  /// For the kernels that complete the poses of driven walls.
  [[nodiscard]] Pose* ring() const { return poses_.data(); }
  /// Tells `placement` what a servo does.
  void steer(std::size_t wall, Course course) { courses_[wall] = course; }
  /// Makes the poses of the steps [first, end) known to the kernels. Returns the steps whose poses
  /// it has written for that.
  StepRange pose(Step first, Step end);
  void forget_poses() { posed_ = {}; }
  /// The furthest that any wall moves in a step from `step` on, less than `margin` from the box
  /// between zero and `corner`.
  [[nodiscard]] double longest_stride(Step step, Vec3d corner, double margin) const;
  /// From the walls' WallSums at one step and since the start.
  [[nodiscard]] std::vector<LoadOnWall> loads(const double* now, const double* total) const;
  /// Adds the columns of the walls that have a load to the series.
  void read(Readings& row, Step step, const std::vector<LoadOnWall>& loads) const;

 private:
  [[nodiscard]] Stroke stroke(std::size_t wall, Step step) const;
  void update(Pose& pose, std::size_t index, Step step, bool is_new) const;

  const Case& setup_;
  Units units_;
  bool Wall::*acts_;
  std::vector<double> sweep_;
  std::vector<Index> precedences_;
  std::vector<Poser> posers_;
  std::vector<Course> courses_;
  Buffer<Facet> facets_;
  Buffer<TreeNode> nodes_;
  Buffer<Enclosure> enclosures_;
  Buffer<Pose> poses_;
  StepRange posed_;
};

}  // namespace saltation
