#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "case/over_time.hpp"
#include "kernels/walls/course.hpp"

namespace saltation {

struct Rotation {
  Vec3d origin, axis;
  OverTime<double> rate;
};

/// Moves a wall along `direction`, a unit vector, until it presses on the grains with `force`.
struct Servo {
  Vec3d direction;
  OverTime<double> force;
  double max_speed;
};

/// The first answer of a lattice to a wall's speed is the momentum of one layer of cells along the
/// normal, and a third of that across it. These are its sums over the surface, for a layer of a
/// kilogram to a square metre, and about the fulcrum.
struct Wetted {
  Symmetric<double> linear, angular;

  [[nodiscard]] double area() const { return 0.6 * linear.trace(); }
};

/// A wall as a rigid body, with all the walls that follow it. Points and moments are as the wall is
/// written.
struct Freedom {
  Joint joint;
  Vec3d direction;  ///< Of its slide, or the axis of its hinge.
  double spring, damping;
  OverTime<double> load;  ///< On its slide or hinge.
  OverTime<Vec3d> loose_load;
  double low, high;      ///< Its stops; they may be infinite.
  Vec3d velocity, spin;  ///< When it is let go.
  bool coasts;  ///< Whether it takes those from the motions that end then, as the case gives none.

  Inertia own{};
  Vec3d center{};
  Vec3d fulcrum{};       ///< The origin of its hinge, or else its centre.
  double offset = 0;     ///< How far along its joint an earlier run has left it.
  double reach = 0;      ///< No point of it that matters is further from the fulcrum.
  double displaced = 0;  ///< The volume of fluid.
  Vec3d displaced_center{};
  Wetted wetted{};
};

/// A wall turns about `rotate.origin`, and that axis travels with `velocity` and oscillates. A
/// hinge and a loose body have a `rotate` without a rate.
struct WallMotion {
  OverTime<Vec3d> velocity;
  std::optional<Rotation> rotate;
  Vec3d amplitude{};
  double angular_frequency = 0;
  OverTime<Vec3d> belt;  ///< The velocity of a surface that runs in its place.
  double from, until;    ///< Times; `until` may be infinite.
  std::optional<Servo> servo;
  std::shared_ptr<Freedom> free;  ///< Walls that follow share it.
  int owner = 0;                  ///< The wall whose own motion it is.
  int drive = -1;                 ///< The number of its servo or freedom.
  /// Whether the origin of its rotation has gone along with the motions before it, which have ended
  /// or are parts of one path.
  bool rides = false;
  std::string written;  ///< All that a later stage must keep for it to be the same motion.

  [[nodiscard]] bool is_driven() const { return servo || free; }
  [[nodiscard]] bool has_hinge() const { return free && free->joint == Joint::hinge; }
  [[nodiscard]] bool overlaps(const WallMotion& other) const {
    return std::max(from, other.from) < std::min(until, other.until);
  }
  /// Of its drive.
  [[nodiscard]] std::pair<double, double> stops() const {
    constexpr double endless = std::numeric_limits<double>::infinity();
    return free ? std::pair{free->low, free->high} : std::pair{-endless, endless};
  }
  /// The most at which it shifts the wall as a whole, unless that is free.
  [[nodiscard]] double shifting_speed() const {
    return velocity.greatest() + angular_frequency * length(amplitude) +
           (servo ? servo->max_speed : 0);
  }
  [[nodiscard]] bool shifts() const { return shifting_speed() > 0 || (free && !has_hinge()); }
  [[nodiscard]] bool moves() const { return rotate || shifts(); }
};

}  // namespace saltation
