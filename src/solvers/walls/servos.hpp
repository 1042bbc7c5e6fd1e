#pragma once

#include "kernels/particles/wall_contact/servo_sums.hpp"
#include "parallel/totals.hpp"
#include "solvers/state.hpp"
#include "solvers/walls/posed_walls.hpp"

namespace saltation {

/// The walls that move to hold a force. Each keeps its speed for an interval of a few steps, and
/// then sets it anew from exact sums, so that all ranks agree. All calls but the getters are
/// collective.
class Servos {
 public:
  Servos(const Case& setup, const Units& units, Device& device, PosedWalls& walls);

  [[nodiscard]] dem::ServoSums sums() const { return {felt_.exact_sums()}; }
  /// The step at which the present interval ends, and so must a batch.
  [[nodiscard]] Step next_update() const { return interval_.until; }
  /// Begins the next interval, if it is due at `step`.
  void reach(Step step, const Ranks& ranks);
  /// Before the first step: moves a wall with a servo along its direction, by metres.
  void shift(std::size_t wall, double distance);

  /// 0 without servos.
  [[nodiscard]] std::uint64_t hash(const Ranks& ranks);
  void save(State& state, const Ranks& ranks);
  void restore(const SavedState& saved, Step step, const Ranks& ranks);

 private:
  struct Interval {
    Step since = 0, until = never;
  };

  /// The state of one, in SI units.
  struct Drive {
    double distance = 0, speed = 0;  ///< At the start of the interval.
    double resistance = 0;           ///< The missing force for each unit of speed.
    double bias = 0;                 ///< Makes up for what a bed that keeps moving takes away.
    double loaded = 0;               ///< Rises to 1 as it first takes up its load.
  };

  /// Sets the speed from the means of the interval that has ended. Returns how many steps that may
  /// last.
  Step regulate(Drive& drive, const Wall& wall, Step step, double force, double resistance) const;
  /// Ends the run if a servo has taken its wall to where no grain can be.
  void check_travel(std::size_t servo, Step step) const;
  void steer_walls();

  static const Layout<Interval> interval_layout;
  static const Layout<Drive> drive_layout;

  const Case& setup_;
  Units units_;
  PosedWalls& walls_;
  std::vector<std::size_t> driven_;  ///< The index of each one's wall.
  std::vector<Box> bounds_;          ///< Of that wall's shape.
  std::vector<Drive> drives_;
  Interval interval_;
  Totals felt_;
};

}  // namespace saltation
