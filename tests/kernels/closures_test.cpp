// The closures of the unresolved coupling. Each meets its paper's formula, written in the paper's
// own variables, and the limits and measurements that others have published.

#include <gtest/gtest.h>

#include "kernels/coupling/unresolved/forces.hpp"

namespace saltation::coupling {
namespace {

using std::numbers::pi;
constexpr double rounding = 1e-5;
constexpr std::array reynolds_numbers{0.01F, 1.0F, 30.0F, 900.0F, 2e4F};

/// On the superficial speed.
double drag_coefficient(DragLaw law, float solid, float reynolds) {
  return 24 * drag_factor(law, solid, reynolds) / reynolds;
}

/// Over a bed of unit diameter, in a fluid of unit density and viscosity. Its drag is that on the
/// grains, which the pressure drives the fluid's part of the section against.
double pressure_gradient(DragLaw law, float solid, float speed) {
  return 18 * solid * speed * drag_factor(law, solid, speed) / (1 - solid);
}

double ergun_gradient(double solid, double speed) {
  return (150 * solid + 1.75 * speed) * solid * speed / std::pow(1 - solid, 3);
}

double di_felice_exponent(double reynolds) {
  return 3.7 - 0.65 * std::exp(-std::pow(1.5 - std::log10(reynolds), 2) / 2);
}

TEST(Drag, OfALoneSphereInCreepingFlowIsStokes) {
  for (const DragLaw law : {DragLaw::standard, DragLaw::beetstra, DragLaw::gidaspow})
    EXPECT_NEAR(drag_factor(law, 0, 0), 1, rounding);
  // Dallavalle's curve, on which Di Felice built, has 4.8 squared in place of 24.
  EXPECT_NEAR(drag_factor(DragLaw::di_felice, 0, 0), 4.8 * 4.8 / 24, rounding);
}

TEST(StandardDrag, OfALoneSphereFollowsTheStandardCurve) {
  // Clift, Grace and Weber (1978), another fit to the measurements.
  const std::pair<float, double> curve[]{{0.1F, 244.3}, {1, 27.16},     {10, 4.258},
                                         {100, 1.087},  {1000, 0.4711}, {10000, 0.4052}};
  for (const auto& [reynolds, expected] : curve)
    EXPECT_NEAR(drag_coefficient(DragLaw::standard, 0, reynolds) / expected, 1, 0.05) << reynolds;
}

TEST(StandardDrag, OfASuspensionIsBrownAndLawlersWithDiFelicesHindrance) {
  for (const float solid : {0.0F, 0.2F, 0.45F}) {
    for (const float re : reynolds_numbers) {
      const double alone = 24 / re * (1 + 0.15 * std::pow(re, 0.681)) + 0.407 / (1 + 8710 / re);
      const double expected = alone * std::pow(1 - solid, -di_felice_exponent(re));
      EXPECT_NEAR(drag_coefficient(DragLaw::standard, solid, re) / expected, 1, rounding) << re;
    }
  }
}

/// The power of the voidage by which a suspension settles slower than a lone sphere.
double settling_exponent(float terminal_reynolds) {
  constexpr float solid = 0.3F;
  float low = 0;
  float high = terminal_reynolds;
  // The suspension's pressure gradient bears the rest of a grain's weight.
  const double weight = (1 - solid) * high * drag_factor(DragLaw::standard, 0, high);
  for (int round = 0; round < 24; ++round) {
    const float speed = (low + high) / 2;
    (speed * drag_factor(DragLaw::standard, solid, speed) < weight ? low : high) = speed;
  }
  return std::log(low / terminal_reynolds) / std::log(1 - solid);
}

TEST(StandardDrag, HindersSettlingAsRichardsonAndZakiMeasured) {
  EXPECT_NEAR(settling_exponent(0.01F) / 4.65, 1, 0.05);
  // Theirs is constant from 500 on, where the law's still falls: it passes through their value.
  EXPECT_GT(settling_exponent(500), 2.39);
  EXPECT_LT(settling_exponent(7000), 2.39);
}

TEST(StandardDrag, RisesWithoutAJumpFromASuspensionToABed) {
  for (const float reynolds : reynolds_numbers) {
    for (int k = 4000; k < 5600; ++k) {
      const float rise = drag_factor(DragLaw::standard, 1e-4F * (k + 1), reynolds) /
                         drag_factor(DragLaw::standard, 1e-4F * k, reynolds);
      ASSERT_GT(rise, 1) << k << " at " << reynolds;
      ASSERT_LT(rise, 1.01) << k << " at " << reynolds;
    }
  }
}

TEST(Drag, OfABedGivesErgunsPressureDrop) {
  const std::pair<DragLaw, float> beds[]{{DragLaw::standard, 0.52F},
                                         {DragLaw::standard, 0.64F},
                                         {DragLaw::gidaspow, 0.21F},
                                         {DragLaw::gidaspow, 0.64F}};
  for (const auto& [law, solid] : beds) {
    for (const float speed : reynolds_numbers)
      EXPECT_NEAR(pressure_gradient(law, solid, speed) / ergun_gradient(solid, speed), 1, rounding);
  }
}

TEST(GidaspowDrag, OfASuspensionIsWenAndYus) {
  for (const float solid : {0.01F, 0.2F}) {
    for (const float re : reynolds_numbers) {
      const double voids = 1 - solid;
      const double alone = re < 1000 ? 24 / re * (1 + 0.15 * std::pow(re, 0.687)) : 0.44;
      const double slip = re / voids;
      const double beta = 0.75 * alone * voids * solid * slip * std::pow(voids, -2.65);
      EXPECT_NEAR(pressure_gradient(DragLaw::gidaspow, solid, re) / (beta * slip / voids), 1,
                  rounding);
    }
  }
}

TEST(DiFeliceDrag, IsDallavallesCurveTimesAPowerOfTheVoidage) {
  for (const float solid : {0.0F, 0.3F, 0.6F}) {
    for (const float re : reynolds_numbers) {
      const double expected =
          std::pow(0.63 + 4.8 / std::sqrt(re), 2) * std::pow(1 - solid, -di_felice_exponent(re));
      EXPECT_NEAR(drag_coefficient(DragLaw::di_felice, solid, re) / expected, 1, rounding) << re;
    }
  }
}

TEST(BeetstraDrag, IsThePublishedFit) {
  for (const float solid : {0.1F, 0.3F, 0.6F}) {
    for (const float re : reynolds_numbers) {
      const double voids = 1 - solid;
      const double viscous =
          10 * solid / (voids * voids) + voids * voids * (1 + 1.5 * std::sqrt(solid));
      const double inertial = 0.413 * re / (24 * voids * voids) *
                              (1 / voids + 3 * solid * voids + 8.4 * std::pow(re, -0.343)) /
                              (1 + std::pow(10, 3 * solid) * std::pow(re, -(1 + 4 * solid) / 2));
      EXPECT_NEAR(drag_factor(DragLaw::beetstra, solid, re) / (viscous + inertial), 1, rounding);
    }
  }
}

TEST(BeetstraDrag, OfABedInCreepingFlowIsCarmanAndKozenys) {
  const double expected = 180 * 0.6 * 0.6 * 1e-6 / std::pow(0.4, 3);
  EXPECT_NEAR(pressure_gradient(DragLaw::beetstra, 0.6F, 1e-6F) / expected, 1, 0.02);
}

/// Of unit viscosity and diffusivity. The cells feel no grain, so there is no wake to take off.
constexpr FluidForces fluid{.law = DragLaw::standard,
                            .has_added_mass = true,
                            .has_torque = true,
                            .viscosity = 1,
                            .diffusivity = 1,
                            .cube_root_of_prandtl = 1,
                            .interval = 1};

GrainInFlow grain_of(float diameter, float density = 2.5F) {
  return {.material = {.density = density, .real_size = 1}, .width = diameter};
}

/// On a unit of the grain's volume.
double drag_among(float diameter, float solid, float sauter_diameter, float slip) {
  Ambient ambient;
  ambient.drive.scalar = solid;
  ambient.extras.scalar = solid / sauter_diameter;
  return slip * fluid.drag(grain_of(diameter), ambient, {solid, 0}, slip, 0).rate;
}

TEST(MixedSizes, GiveABedErgunsPressureDropAtTheSauterDiameter) {
  // Equal volumes of these have a Sauter diameter of 1.
  constexpr float small = 2.0F / 3, large = 2, solid = 0.6F;
  for (const float speed : reynolds_numbers) {
    const float slip = speed / (1 - solid);
    const double drag =
        solid / 2 * (drag_among(small, solid, 1, slip) + drag_among(large, solid, 1, slip));
    EXPECT_NEAR(drag / (1 - solid) / ergun_gradient(solid, speed), 1, rounding) << speed;
  }
}

TEST(MixedSizes, ShareTheWholeForceAsVanDerHoefGives) {
  constexpr float small = 2.0F / 3, large = 2, solid = 0.6F, slip = 1e-3F;
  const auto drag = [](float diameter) { return drag_among(diameter, solid, 1, slip); };
  const double gradient = solid / 2 * (drag(small) + drag(large)) / (1 - solid);
  for (const float y : {small, large}) {
    const double share = (drag(y) + gradient) * y * y / (drag(1) + gradient);
    EXPECT_NEAR(share / ((1 - solid) * y + solid * y * y), 1, rounding);
  }
}

TEST(MixedSizes, LeaveDiluteGrainsTheirOwnStokesDrag) {
  for (const float diameter : {0.3F, 3.0F})
    EXPECT_NEAR(drag_among(diameter, 1e-6F, 1, 1e-8F) / (18e-8 / (diameter * diameter)), 1, 1e-4);
}

TEST(AddedMass, IsHalfTheDisplacedFluid) {
  FluidForces falling = fluid;
  falling.gravity = {0, 0, -1};
  for (const float density : {0.02F, 2.5F, 8.0F}) {
    dem::FlowMemory memory{};
    const double force = falling.inertia(grain_of(1, density), 0, {}, {}, memory).z;
    EXPECT_NEAR((force - (density - 1)) / density, -(density - 1) / (density + 0.5), rounding);
  }
}

/// On a sphere of diameter 2 that the fluid passes along x, at unit density and viscosity.
Vec3d lift_on_sphere(float slip, Vec3f vorticity, Vec3f spin) {
  return 4 * pi / 3 * lift({slip, 0, 0}, vorticity, spin, 2, 1).as<double>();
}

/// Saffman (1965), for a radius of 1.
double saffman(double slip, double shear) { return 6.46 * slip * std::sqrt(shear); }

TEST(Lift, InCreepingShearIsSaffmansTowardsTheFasterFluid) {
  // The fluid's speed rises along y.
  const Vec3d force = lift_on_sphere(1e-4F, {0, 0, -0.01F}, {});
  EXPECT_NEAR(force.y / saffman(1e-4, 0.01), 1, 2e-4);
  EXPECT_EQ(force.x, 0);
  EXPECT_EQ(force.z, 0);
}

TEST(Lift, InShearFallsWithTheReynoldsNumberAsMeiFitted) {
  for (const float re : {1.0F, 10.0F, 39.0F, 41.0F, 100.0F}) {
    for (const float alpha : {0.005F, 0.1F, 0.4F}) {
      const float slip = re / 2;
      const double root = std::sqrt(alpha);
      const double share = re <= 40 ? (1 - 0.3314 * root) * std::exp(-re / 10) + 0.3314 * root
                                    : 0.0524 * root * std::sqrt(re);
      const double force = lift_on_sphere(slip, {0, 0, -alpha * slip}, {}).y;
      EXPECT_NEAR(force / (share * saffman(slip, alpha * slip)), 1, 2e-4) << re << " " << alpha;
    }
  }
}

TEST(Lift, OfSlowSpinIsRubinowAndKellers) {
  // pi a^3 spin x velocity, for a sphere that moves along -x.
  EXPECT_NEAR(lift_on_sphere(1e-5F, {}, {0, 0, 1e-5F}).y / (-pi * 1e-10), 1, 1e-4);
}

TEST(Lift, OfSpinIsAsOesterleAndBuiDinhMeasured) {
  for (const float re : {10.0F, 60.0F, 140.0F}) {
    for (const float gamma : {1.0F, 3.0F, 6.0F}) {
      const float slip = re / 2;
      const double coefficient =
          0.45 + (2 * gamma - 0.45) * std::exp(-0.075 * std::pow(gamma, 0.4) * std::pow(re, 0.7));
      const double force = -lift_on_sphere(slip, {}, {0, 0, gamma * slip}).y;
      EXPECT_NEAR(force / (coefficient * pi * slip * slip / 2), 1, 1e-4) << re << " " << gamma;
    }
  }
}

TEST(Lift, VanishesWithoutSlip) { EXPECT_EQ(length(lift_on_sphere(0, {0, 0, 1}, {0, 1, 0})), 0); }

TEST(Torque, IsStokesForSlowSpinAndDennissForFast) {
  for (const float reynolds : {0.0F, 1.0F, 30.0F}) EXPECT_EQ(torque_factor(reynolds), 1);
  // Dennis et al. (1980) take the radius, with which Stokes's coefficient is 16 pi / Re.
  for (const float re : {20.0F, 100.0F, 1000.0F}) {
    const double coefficient = 6.45 / std::sqrt(re) + 32.1 / re;
    EXPECT_NEAR(torque_factor(4 * re) / (coefficient / (16 * pi / re)), 1, rounding);
  }
}

TEST(Torque, TurnsASphereTowardsHalfTheVorticityAtStokesRate) {
  constexpr float diameter = 2, density = 1e6F, shear = 0.1F;
  Ambient ambient;
  ambient.slopes[1].vector.x = shear;
  const double torque = -pi * std::pow(diameter, 3) * shear / 2;
  const double inertia = density * pi * std::pow(diameter, 5) / 60;
  const double surface_gain = fluid.spin_change(grain_of(diameter, density), ambient).z;
  EXPECT_NEAR(surface_gain / (diameter / 2 * torque / inertia), 1, 1e-4);
}

TEST(SuspensionViscosity, IsEinsteinsWhenDiluteAndThenKriegerAndDoughertys) {
  for (const float solid : {5e-5F, 1e-3F})
    EXPECT_NEAR((relative_viscosity(solid) - 1) / solid, 2.5, 0.01);
  for (const float solid : {0.1F, 0.3F, 0.55F})
    EXPECT_NEAR(relative_viscosity(solid) / std::pow(1 - solid / 0.64, -2.5 * 0.64), 1, rounding);
  EXPECT_EQ(relative_viscosity(0.7F), relative_viscosity(0.55F));
}

TEST(Nusselt, OfALoneSphereIsTwoAtRestAndNearRanzAndMarshallsInAStream) {
  EXPECT_NEAR(nusselt(0, 0, 1), 2, rounding);
  const float air = std::cbrt(0.7F);
  for (const float reynolds : {100.0F, 200.0F})
    EXPECT_NEAR(nusselt(0, reynolds, air) / (2 + 0.6 * std::sqrt(reynolds) * air), 1, 0.15);
}

TEST(Nusselt, IsGunns) {
  for (const float voids : {0.35F, 0.7F, 1.0F}) {
    for (const float re : reynolds_numbers) {
      const double root = std::cbrt(7.0);
      const double expected =
          (7 - 10 * voids + 5 * voids * voids) * (1 + 0.7 * std::pow(re, 0.2) * root) +
          (1.33 - 2.4 * voids + 1.2 * voids * voids) * std::pow(re, 0.7) * root;
      EXPECT_NEAR(nusselt(1 - voids, re, std::cbrt(7.0F)) / expected, 1, rounding) << re;
    }
  }
}

TEST(GrainHeating, PassesTheFilmAndTheGrainInSeries) {
  // A sphere that warms evenly has a mean temperature that lags by a fifth of its radius.
  constexpr double radius = 1, conductivity = 0.25;
  GrainInFlow grain = grain_of(2 * radius);
  grain.material.resistivity = 1 / conductivity;
  const double per_area = 1 / (radius + radius / (5 * conductivity));
  EXPECT_NEAR(fluid.conduction(grain, {}, {0, 0}, 0).rate, 3 / radius * per_area, rounding);
}

/// Zehner and Schlünder's cell by quadrature: parallel paths through the fluid and a grain whose
/// surface is r^2 + z^2 / (B - (B - 1) z)^2 = 1.
double unit_cell_conductivity(double solid, double ratio) {
  constexpr int rings = 2000;
  const double shape = 1.25 * std::pow(solid / (1 - solid), 10.0 / 9);
  double core = 0;
  for (int ring = 0; ring < rings; ++ring) {
    // The root of 1 - r^2, in rings that narrow towards the contact.
    const double t = (ring + 0.5) / rings;
    const double s = 1 - t * t * t;
    const double z = shape * s / (1 + (shape - 1) * s);
    core += 2 * s * (3 * t * t / rings) / (z / ratio + 1 - z);
  }
  return 1 - std::sqrt(solid) + std::sqrt(solid) * core;
}

TEST(BedConductivity, IsThatOfZehnerAndSchluendersCell) {
  // At a solid fraction of 0.6 the closed form is 0 / 0 for a ratio of 1.96.
  for (const float solid : {0.05F, 0.4F, 0.6F}) {
    for (const float ratio : {0.1F, 1.0F, 1.5F, 1.52F, 1.96F, 2.79F, 2.81F, 40.0F, 1000.0F}) {
      EXPECT_NEAR(bed_conductivity(solid, ratio) / unit_cell_conductivity(solid, ratio), 1, 1e-4)
          << solid << " " << ratio;
    }
  }
  EXPECT_EQ(bed_conductivity(0, 40), 1);
}

TEST(WallNusselt, IsMartinAndNillessForAWideVessel) {
  for (const float reynolds : {0.0F, 35.0F, 500.0F}) {
    const double expected = 1.3 * 8 + 0.19 * std::pow(reynolds, 0.75) * std::cbrt(0.7);
    EXPECT_NEAR(wall_nusselt(8, reynolds, std::cbrt(0.7F)) / expected, 1, rounding);
  }
}

}  // namespace
}  // namespace saltation::coupling
