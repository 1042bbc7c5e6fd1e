// The wall law at a matching height of 1, against the measured laws of turbulent flow.

#include "kernels/fluid/wall_law.hpp"

#include <gtest/gtest.h>

namespace saltation::lbm {
namespace {

constexpr float mixing = 0.41F * 0.41F;
constexpr float friction = 0.004F;

WallLaw law_at(double speed, double viscosity, double roughness = 0) {
  return {static_cast<float>(speed),     1,      static_cast<float>(viscosity),
          static_cast<float>(roughness), mixing, 1};
}

/// That of the stress which Prandtl's mixing length carries down the law's tangent.
double friction_velocity(double speed, double viscosity, double roughness = 0) {
  const double shear = speed - law_at(speed, viscosity, roughness).slip(1);
  return std::sqrt((viscosity + mixing * shear) * shear);
}

/// Nikuradse (1932), in wall units.
double log_law(double height) { return 2.5 * std::log(height) + 5.5; }

TEST(WallLaw, InTheViscousSublayerGivesNewtonsStress) {
  for (const double height : {0.1, 0.9, 3.0})
    EXPECT_NEAR(friction_velocity(friction * height, friction / height) / friction, 1, 0.01);
}

TEST(WallLaw, DoesNotSlipInCreepingFlow) { EXPECT_LT(law_at(1e-5, 0.1).slip(1), 1e-4 * 1e-5); }

TEST(WallLaw, OnASmoothWallFollowsTheLogLaw) {
  for (const double height : {50.0, 199.0, 201.0, 1e3, 1e4}) {
    const double found = friction_velocity(friction * log_law(height), friction / height);
    EXPECT_NEAR(found / friction, 1, 0.02) << height;
  }
}

TEST(WallLaw, OnAFullyRoughWallFollowsNikuradsesSand) {
  for (const double roughness : {0.01, 0.1, 0.5}) {
    const double speed = friction * (2.5 * std::log(1 / roughness) + 8.5);
    EXPECT_NEAR(friction_velocity(speed, friction / 1e5, roughness) / friction, 1, 0.02);
  }
}

TEST(WallLaw, GivesAPipeColebrooksFriction) {
  // A logarithmic profile has its mean over a pipe at exp(-3/2) of the radius from the wall.
  const double diameter = 2 * std::exp(1.5);
  constexpr double speed = 0.1;
  for (const double reynolds : {1e4, 1e5, 1e6, 1e7}) {
    for (const double roughness : {0.0, 1e-4, 1e-3, 1e-2}) {
      double x = 7;  // One over the root of Darcy's factor.
      for (int round = 0; round < 30; ++round)
        x = -2 * std::log10(roughness / 3.7 + 2.51 * x / reynolds);
      const double found =
          friction_velocity(speed, speed * diameter / reynolds, roughness * diameter);
      EXPECT_NEAR(8 * std::pow(found / speed, 2) * x * x, 1, 0.05) << reynolds << " " << roughness;
    }
  }
}

TEST(WallLaw, GivesALowerHeightItsShareOfALinearOrALogarithmicProfile) {
  for (const float height : {0.1F, 0.5F}) {
    EXPECT_NEAR(WallLaw::share_of_speed(height, 1e-4F, 0.01F, 0).value, height, 1e-6);
    const auto speed = static_cast<float>(friction * log_law(1000));
    EXPECT_NEAR(WallLaw::share_of_speed(height, speed, friction / 1000, 0).value,
                log_law(1000 * height) / log_law(1000), 0.01);
  }
}

TEST(WallLaw, InCreepingFlowConductsAsTheFluidDoes) {
  for (const float distance : {0.2F, 1.0F})
    EXPECT_NEAR(law_at(1e-5, 0.1).conductivity(0.05F, distance) / 0.05, 1, 1e-3);
}

TEST(WallLaw, PassesHeatAsKadersProfileDoes) {
  for (const double prandtl : {0.71, 2.0, 7.0}) {
    for (const double height : {100.0, 1000.0}) {
      // Kader (1981), in wall units.
      const double temperature =
          2.12 * std::log(height * prandtl) + std::pow(3.85 * std::cbrt(prandtl) - 1.3, 2);
      const double viscosity = friction / height;
      const double found = law_at(friction * log_law(height), viscosity)
                               .conductivity(static_cast<float>(viscosity / prandtl), 1);
      EXPECT_NEAR(found / (friction / temperature), 1, 0.1) << prandtl << " " << height;
    }
  }
}

}  // namespace
}  // namespace saltation::lbm
