#pragma once

// The force of one contact. Every operation is exactly odd or even when the partners swap, so each
// side works it out for itself and gets the opposite of the other's, bit for bit.

#include "kernels/particles/grains.hpp"

namespace saltation {

/// The coefficients of two materials. Stiffnesses are multiplied by the law's `Patch::size`, and
/// dampings by the root of that times the reduced mass.
struct alignas(16) Pairing {
  float normal_stiffness, tangential_stiffness, normal_damping, tangential_damping;
  float friction, rolling_friction, own_density, other_density;
  float rolling_stiffness, rolling_damping;
  float rolling_drag;  ///< Times the reduced mass: all that a constant torque has below its limit.
  float adhesion;      ///< sqrt(2 pi w / E*), for a work of adhesion w.
};

/// What a contact law makes of an overlap.
struct Patch {
  float size;
  float secant;    ///< Elastic force over stiffness times overlap.
  float kept;      ///< The share of the springs' stretch that this step's loading leaves.
  float pull = 0;  ///< Adhesion's force over the stiffness.
  float grip = 0;  ///< What adhesion adds to the load that friction feels.
};

/// The stretch of a contact's springs.
struct History {
  Vec3f sliding, rolling;
};

/// A contact as it is stored and sent.
struct alignas(16) Contact {
  static constexpr std::uint64_t with_wall = std::uint64_t{1} << 63;

  std::uint64_t key;  ///< Tells it from the grain's other contacts.
  History history;
};

struct Touch {
  Vec3f normal;  ///< Towards the grain that asks.
  float overlap;
  float radius, mass;  ///< Reduced.
  Vec3f velocity;      ///< Of its surface against the partner's.
  Vec3f rolling;       ///< The reduced radius times the relative angular velocity.
  float arm;           ///< From its centre to the contact point, over its radius.
  float share;         ///< The reduced radius over its own.
};

struct Response {
  Vec3f force;
  Vec3f turn;                ///< Torque about the centre, over the grain's radius.
  Vec3f rolling;             ///< The rolling torque, over the reduced radius.
  float instability;         ///< Negative if the time step is short enough for this contact.
  float stiffness, damping;  ///< Along the normal.
};

/// A spring and a dashpot in the tangent plane, with a slider that gives way at `limit`.
struct Slider {
  float stiffness, damping, limit;

  SALTATION_HD Vec3f pull(Vec3f& stretch, Vec3f normal, Vec3f velocity, float kept) const {
    constexpr float tiny = 1e-30F;
    // Turning into the new plane keeps the length, to second order and without any drift at rest.
    const float rise = dot(stretch, normal);
    const float regain =
        std::fma(0.5F * rise * rise, rough_reciprocal(dot(stretch, stretch) + tiny), 1.0F);
    const Vec3f slip = scale_add(-dot(velocity, normal), normal, velocity);
    stretch = scale_add(kept * regain, scale_add(-rise, normal, stretch), slip);

    const Vec3f force = scale_add(-stiffness, stretch, -damping * slip);
    const float held = lesser(1.0F, limit * inverse_root(dot(force, force) + tiny));
    stretch = held * stretch;
    return held * force;
  }
};

/// A normal law, with or without resistance to rolling.
template <class Law, bool Rolling>
struct ContactRule {
  static constexpr bool rolling = Rolling;
  /// Whether a contact may outlast its overlap, up to the law's `neck`.
  static constexpr bool sticky = requires { &Law::neck; };

  /// Whether a contact that has lost its overlap goes on.
  SALTATION_HD static bool holds(const Pairing& pair, const Touch& touch) {
    if constexpr (sticky) return touch.overlap > -Law::neck(pair, touch.radius);
    return false;
  }

  /// The normal force is not clamped at zero: that would change the restitution.
  SALTATION_HD static Response respond(const Pairing& pair, const Touch& touch, History& history) {
    const float approach = -dot(touch.velocity, touch.normal);
    const Patch patch = Law::patch(pair, touch, approach);
    const float inertia = touch.mass * patch.size;
    const float damper = inertia * inverse_root(inertia);
    const float stiffness = pair.normal_stiffness * patch.size;
    float push =
        std::fma(patch.secant * stiffness, touch.overlap, pair.normal_damping * damper * approach);
    if constexpr (sticky) push = std::fma(-patch.pull, stiffness, push);
    const float load = greater(sticky ? push + patch.grip : push, 0.0F);

    const Vec3f shear = Slider{pair.tangential_stiffness * patch.size,
                               pair.tangential_damping * damper, pair.friction * load}
                            .pull(history.sliding, touch.normal, touch.velocity, patch.kept);
    Response response{scale_add(push, touch.normal, shear),
                      touch.arm * cross(shear, touch.normal),
                      Vec3f{},
                      std::fma(-2.0F, touch.mass, stiffness),
                      stiffness,
                      pair.normal_damping * damper};
    if constexpr (Rolling) {
      response.rolling =
          Slider{pair.rolling_stiffness * patch.size,
                 std::fma(pair.rolling_damping, damper, pair.rolling_drag * touch.mass),
                 pair.rolling_friction * load}
              .pull(history.rolling, touch.normal, touch.rolling, patch.kept);
      response.turn = scale_add(touch.share, response.rolling, response.turn);
    }
    return response;
  }
};

/// (r1 + r2)^2 - distance^2, from the exact integer: positive just when the grains overlap. It is
/// converted in two halves because AVX2 cannot convert 64 bits.
SALTATION_HD float depth_of(Place own, Place other) {
  const std::uint32_t reach = own.radius + other.radius;
  const std::uint64_t depth = std::uint64_t{reach} * reach - squared(separation(own, other));
  return std::fma(static_cast<float>(static_cast<std::int32_t>(depth >> 31)), 0x1p31F,
                  static_cast<float>(static_cast<std::int32_t>(depth) & INT32_MAX));
}

/// Two grains that overlap, in floats.
struct Encounter {
  Vec3f separation;
  float depth;
  float own_radius, other_radius;
  Vec3f velocity, own_spin, other_spin;

  SALTATION_HD static Encounter of(const Body& own, const Body& other, float depth) {
    return {saltation::separation(own.place, other.place).as<float>(),
            depth,
            radius_of(own.place),
            radius_of(other.place),
            own.motion.velocity - other.motion.velocity,
            own.spin.surface,
            other.spin.surface};
  }

  /// The contact point divides the line of centres as the radii do.
  [[nodiscard]] SALTATION_HD Touch touch(const Pairing& pair) const {
    const float distance_squared = dot(separation, separation);
    const float per_distance = inverse_root(distance_squared);
    const float distance = distance_squared * per_distance;
    const float reach = own_radius + other_radius;
    const float per_reach = reciprocal(reach);
    const float own_mass = mass_of(own_radius, pair.own_density);
    const float other_mass = mass_of(other_radius, pair.other_density);
    const Vec3f normal = per_distance * separation;
    const float arm = distance * per_reach;
    return {normal,
            depth * reciprocal(reach + distance),
            own_radius * other_radius * per_reach,
            own_mass * other_mass * reciprocal(own_mass + other_mass),
            scale_add(arm, cross(normal, own_spin + other_spin), velocity),
            per_reach * (other_radius * own_spin - own_radius * other_spin),
            arm,
            other_radius * per_reach};
  }
};

}  // namespace saltation
