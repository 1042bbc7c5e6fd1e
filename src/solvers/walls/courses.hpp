#pragma once

#include "device/buffer.hpp"
#include "kernels/walls/pose_driven_walls.hpp"
#include "solvers/state.hpp"
#include "solvers/walls/wall_motion.hpp"

namespace saltation {

/// What a case's walls do that its clock alone does not say: the courses of its drives, and what a
/// caller steers. Grains and a grid pose their walls by the same ones.
class Courses {
 public:
  /// Whose steps a course counts: those of the case, or the longer ones of a coupled fluid.
  enum class Clock : std::uint8_t { own, fluid };

  /// A drive, with the wall whose own it is.
  struct Source {
    std::size_t wall;
    const WallMotion* motion;
  };

  Courses(const Case& setup, Device& device);

  [[nodiscard]] Index count() const { return static_cast<Index>(sources_.size()); }
  [[nodiscard]] const std::vector<Source>& sources() const { return sources_; }
  [[nodiscard]] const Drive& drive(Index index) const { return drives_[index]; }
  [[nodiscard]] const Drive* drives_on_device() const { return drives_on_device_.data(); }
  [[nodiscard]] Course* on_device(Clock clock) const {
    return on_device_.data() + (clock == Clock::own ? 0 : count());
  }

  /// As the last batch has left it.
  [[nodiscard]] const Course& of(Index drive, Clock clock, Step step) const {
    return known_[drive + (clock == Clock::own ? 0 : count() * (1 + (step & 1)))];
  }
  /// No wall is faster on account of a drive or of steering, in metres a second.
  [[nodiscard]] double pace(Clock clock) const;
  /// Null unless the wall, or one that it follows, is steered.
  [[nodiscard]] const Steering* steering_of(const Wall& wall) const;
  [[nodiscard]] std::size_t steered() const { return steerings_.size(); }

  /// The drives' own, and then those that the fluid sees at even and at odd steps.
  [[nodiscard]] std::vector<Course>& known() { return known_; }
  void fetch() { known_ = on_device_.read(known_.size()); }
  /// Gives the device the host's, and the drives as the case now has them.
  void impose();
  /// From `time` on. Throws a bad-input Error for a wall that cannot be steered.
  void steer(std::size_t wall, double time, const WallState& now, Vec3d velocity, Vec3d spin);

  void save_steerings(State& state) const;
  void restore_steerings(const SavedState& saved);

 private:
  const Case& setup_;
  std::vector<Source> sources_;
  std::vector<Drive> drives_;
  std::vector<Course> known_;
  std::vector<Steering> steerings_;
  Buffer<Drive> drives_on_device_;
  Buffer<Course> on_device_;
};

}  // namespace saltation
