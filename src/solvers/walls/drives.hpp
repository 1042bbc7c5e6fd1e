#pragma once

#include "kernels/particles/drive/drive_walls.hpp"
#include "solvers/walls/felt_sums.hpp"
#include "solvers/walls/posed_walls.hpp"

namespace saltation {

/// Servos and free walls. All are updated together, after intervals of a few steps and from exact
/// sums, so that all ranks agree. Their state is on the device. Calls that say so are collective.
class Drives {
 public:
  /// `walls` are those of the grains, or of a grid without any.
  Drives(const Case& setup, Launcher& launcher, const Ranks& ranks, Courses& courses,
         PosedWalls& walls);

  /// The walls of a coupled grid, which may be made anew.
  void attach_grid(PosedWalls& on_grid) { on_grid_ = &on_grid; }

  [[nodiscard]] const PosedWalls& walls() const { return walls_; }

  /// For the kernels that load the walls, which have so many threads.
  void expect_grains(Index threads) { of_grains_.expect(threads); }
  void expect_nodes(Index threads) { of_fluid_.expect(threads); }
  [[nodiscard]] DriveSums grains_sums() const;
  [[nodiscard]] DriveSums fluid_sums() const;

  /// What a step ends with, and what a step of a coupled fluid begins with. They have no items
  /// unless there is a drive and a single rank.
  [[nodiscard]] Launch task(StopFlag stop_flag) const { return in_a_batch(stop_flag, false); }
  [[nodiscard]] Launch meeting(StopFlag stop_flag) const { return in_a_batch(stop_flag, true); }
  /// Where a batch that begins at `first` must end, for the ranks to sum what they have felt or for
  /// the host to see whether a wall has gone astray.
  [[nodiscard]] Step batch_end(Step first) const;
  /// Says what is asked of the drives in the steps [first, end).
  void prepare(Step first, Step end);
  /// After a batch: makes an update that waits for the ranks or the fluid, and tells the host where
  /// the walls are. Collective.
  void reach(Step step);
  /// Before the first step: moves a wall with a servo along its direction, by metres.
  void shift(std::size_t wall, double distance);
  /// From `step` on the wall has this velocity and spin.
  void steer(std::size_t wall, Step step, Vec3d velocity, Vec3d spin);
  /// After a change to the case's walls.
  void renew();

  // These are collective, and in saved_drives.cpp.
  /// 0 without drives.
  [[nodiscard]] std::uint64_t hash();
  void save(State& state);
  void restore(const SavedState& saved, Step step);

 private:
  [[nodiscard]] Step interval_end() const;
  [[nodiscard]] bool is_servo(Index drive) const {
    return courses_.drive(drive).body.joint == Joint::servo;
  }
  [[nodiscard]] dem::DriveWalls functor() const;
  [[nodiscard]] Launch in_a_batch(StopFlag stop_flag, bool meets) const;
  /// Lets go the bodies whose time has come. `before` has the courses of those that end with it.
  void release(Step step, const std::vector<Course>& before);
  /// Returns whether a stage has begun or ended a drive within the interval.
  [[nodiscard]] bool is_cut(const Course& interval) const;
  void check_for_strays();
  void forget_poses();

  const Case& setup_;
  Launcher& launcher_;
  const Ranks& ranks_;
  Courses& courses_;
  PosedWalls& walls_;
  PosedWalls* on_grid_ = nullptr;
  Step substeps_;            ///< As DriveWalls has them.
  std::vector<Box> bounds_;  ///< Of the shape of each one's wall.
  std::vector<bool> warned_;
  Buffer<dem::Regulator> regulators_;
  Buffer<Momenta> momenta_;
  Buffer<Step> wishes_;
  Buffer<dem::Setpoint> setpoints_;
  RingCover asked_;
  FeltSums of_grains_, of_fluid_;
};

}  // namespace saltation
