#pragma once

#include "device/launcher.hpp"
#include "kernels/particles/drive/drive_walls.hpp"
#include "parallel/ranks.hpp"
#include "solvers/state.hpp"
#include "solvers/walls/posed_walls.hpp"

namespace saltation {

/// The walls that move to hold a force. Each keeps its speed for an interval of a few steps, and
/// then sets it anew from exact sums, so that all ranks agree. Their state is on the device. All
/// calls that take the ranks are collective.
class Servos {
 public:
  Servos(const Case& setup, const Units& units, Launcher& launcher, PosedWalls& walls);

  [[nodiscard]] dem::ServoSums sums() const { return {felt_.data()}; }
  /// What a step ends with. It has no items unless there is a servo and a single rank.
  [[nodiscard]] Launch task(const Ranks& ranks) const;
  /// Where a batch that begins at `first` must end, for the ranks to sum what they have felt or for
  /// the host to see whether a wall has gone astray.
  [[nodiscard]] Step batch_end(Step first, const Ranks& ranks) const;
  /// Completes the poses that the host has just written, and says what is asked for in those steps.
  void pose(StepRange steps);
  /// After a batch: makes an update that waits for the ranks, and tells the host where the walls
  /// are.
  void reach(Step step, const Ranks& ranks);
  /// Before the first step: moves a wall with a servo along its direction, by metres.
  void shift(std::size_t wall, double distance);

  /// 0 without servos.
  [[nodiscard]] std::uint64_t hash(const Ranks& ranks);
  void save(State& state, const Ranks& ranks);
  void restore(const SavedState& saved, Step step, const Ranks& ranks);

 private:
  [[nodiscard]] Step interval_end() const { return known_.empty() ? never : known_[0].until; }
  [[nodiscard]] dem::DriveWalls functor() const;
  [[nodiscard]] Launch update() const;
  /// The digits of what all ranks have felt.
  [[nodiscard]] std::vector<std::int64_t> felt(const Ranks& ranks) const;
  /// Gives the device the host's state.
  void impose();
  void steer_walls();

  const Case& setup_;
  Units units_;
  Launcher& launcher_;
  PosedWalls& walls_;
  std::vector<dem::DrivenWall> driven_;
  std::vector<Box> bounds_;            ///< Of each one's shape.
  std::vector<dem::Regulator> known_;  ///< As the last batch has left them.
  Index moves_in_a_row_;
  Buffer<dem::DrivenWall> driven_on_device_;
  Buffer<dem::Regulator> regulators_;
  Buffer<dem::Setpoint> setpoints_;
  Buffer<Move> moves_;
  Buffer<std::int64_t> felt_;
};

}  // namespace saltation
