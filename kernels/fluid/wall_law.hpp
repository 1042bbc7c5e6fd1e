#pragma once

#include "kernels/fluid/turbulence.hpp"

namespace saltation::lbm {

/// The turbulent layer between a wall and the matching height, which is one cell: Reichardt's
/// (1951) profile, lowered for roughness as Colebrook's law has it. Below that height the cells
/// follow its tangent, which a lattice can hold, and so they slip on the wall (Tamaki et al. 2017).
class WallLaw {
 public:
  /// For a positive speed at the matching height, which is the profile's at `true_height`. The
  /// tangent is that at which the cells' eddies, with the square of this mixing length, carry the
  /// `share` of the wall's stress that reaches them.
  SALTATION_HD WallLaw(float speed, float true_height, float viscosity, float roughness,
                       float mixing, float share)
      : speed_(speed),
        viscosity_(viscosity),
        roughness_(roughness),
        share_(share),
        friction_(greater(speed * (1.0F / 16), std::sqrt(speed * viscosity / true_height))) {
    const float per_viscosity = reciprocal(viscosity);
    for (int round = 0; round < 3; ++round) {
      height_ = friction_ * per_viscosity;
      slope_ = 2 * share * height_ / (1 + std::sqrt(1 + 4 * share * mixing * height_ * height_));
      const float velocity = profile(true_height * height_, roughness * height_);
      // Newton's step, for a profile that is locally a power of the height.
      const float power = lesser(slope_ / velocity, 1.0F);
      friction_ = (speed / velocity + power * friction_) / (1 + power);
    }
  }

  [[nodiscard]] SALTATION_HD float slip(float stiffening) const {
    return greater(speed_ - friction_ * slope_ / stiffening, 0.0F);
  }

  struct Share {
    float value, slope;
  };

  /// Of the speed at a height of 1, how much is left at a lower one.
  [[nodiscard]] SALTATION_HD static Share share_of_speed(float height, float speed, float viscosity,
                                                         float roughness) {
    const float units =
        WallLaw(speed, 1, viscosity, roughness, karman * karman, 1).friction_ / viscosity;
    const auto speed_at = [&](float at) { return profile(at * units, roughness * units); };
    const float per_whole = 1 / speed_at(1);
    const float here = speed_at(height);
    const float step = greater(height, 1e-4F) * (1.0F / 16);
    return {here * per_whole, (speed_at(height + step) - here) * (per_whole / step)};
  }

  /// That which would conduct the layer's heat to a cell at `distance` (Jayatilleke 1969). The
  /// temperature slips too, so very near the wall that is less than the fluid's own.
  [[nodiscard]] SALTATION_HD float conductivity(float diffusivity, float distance) const {
    const float prandtl = viscosity_ / diffusivity;
    const float ratio = prandtl / turbulent_prandtl;
    const float sublayer = 9.24F * (raised(ratio, 0.75F) - 1) * (1 + 0.28F * decay(0.007F * ratio));
    const float laminar = prandtl * height_;
    const float turbulent =
        greater(turbulent_prandtl * (profile(height_, roughness_ * height_) + sublayer),
                lesser(laminar, 5.0F));
    const float square = (laminar / turbulent) * (laminar / turbulent);
    const float temperature = laminar / std::sqrt(std::sqrt(std::fma(square, square, 1.0F)));
    const float slope =
        share_ * height_ / (1 / prandtl + (share_ * height_ / slope_ - 1) / turbulent_prandtl);
    const float at_cell =
        greater(temperature - (1 - distance) * slope, lesser(distance, 1.0F) * temperature);
    return distance * friction_ / at_cell;
  }

 private:
  static constexpr float karman = 0.41F;

  /// In wall units.
  SALTATION_HD static float profile(float height, float roughness) {
    const bool buffer = height < 200;
    const float near =
        buffer ? decay(height * (1.0F / 11)) + height * (1.0F / 11) * decay(height * (1.0F / 3))
               : 0;
    const float logarithmic =
        natural_log((1 + karman * height) / (1 + 0.3F * roughness)) * (1 / karman);
    return height < 1 ? height : greater(logarithmic + 7.8F * (1 - near), lesser(height, 3.0F));
  }

  float speed_, viscosity_, roughness_, share_;
  float friction_;  ///< The friction velocity.
  /// At the matching height, in wall units. The slope is the velocity's rise over that height.
  float height_ = 0, slope_ = 0;
};

}  // namespace saltation::lbm
