// The curve of each contact model, in SI units and with a step of one second, against closed forms.

#include <gtest/gtest.h>

#include "docs/examples/hysteretic.hpp"

namespace saltation::dem {
namespace {

using std::numbers::pi;
constexpr double young = 5e3, shear = 2e3, radius = 1000, friction = 0.5;

/// One contact without damping, along z.
template <class Model>
struct Rig {
  explicit Rig(const KeyValues& values = {}, double rolling_friction = 0)
      : pair(Model::parameters({values, 1 / young, 1 / shear, 0, friction, rolling_friction})) {}

  static Kinematics at(double overlap, Vec3f slip = {}, Vec3f spin = {}) {
    return {{0, 0, 1}, static_cast<float>(overlap), radius, 1e12F, slip, spin, spin.z};
  }
  ContactLoad step(const Kinematics& contact) {
    return Model::load(pair, contact, springs, history.data());
  }
  ContactLoad steps(int count, const Kinematics& contact) {
    while (--count > 0) step(contact);
    return step(contact);
  }

  typename Model::Parameters pair;
  Springs springs{};
  std::array<float, 1> history{};
};

double hertz(double overlap) { return 4.0 / 3 * young * std::sqrt(radius * overlap) * overlap; }

const KeyValues springs{{"stiffness", 300}, {"tangential_stiffness", 80}, {"unloading", 4}};

TEST(HertzMindlin, PushesAsHertz) {
  Rig<HertzMindlin> rig;
  for (const double overlap : {1e-3, 0.1, 10.0})
    EXPECT_NEAR(rig.step(rig.at(overlap)).push / hertz(overlap), 1, 1e-6);
}

TEST(HertzMindlin, ShearsWithMindlinsStiffnessAndThenSlides) {
  Rig<HertzMindlin> rig;
  const double stiffness = 8 * shear * std::sqrt(radius * 10);
  EXPECT_NEAR(rig.step(rig.at(10, {1e-3F, 0, 0})).shear.x / (-stiffness * 1e-3), 1, 1e-5);
  EXPECT_NEAR(rig.steps(1000, rig.at(10, {0.1F, 0, 0})).shear.x / (-friction * hertz(10)), 1, 1e-3);
}

TEST(HertzMindlin, TwistsAtLubkinsTorque) {
  Rig<HertzMindlin> rig;
  const double limit = 3 * pi / 16 * friction * hertz(10) * std::sqrt(radius * 10);
  EXPECT_NEAR(radius * rig.steps(1000, rig.at(10, {}, {0, 0, 1})).twisting / -limit, 1, 1e-5);
}

TEST(HertzMindlin, RollsAtItsCoefficient) {
  Rig<HertzMindlin> rig({}, 0.1);
  EXPECT_NEAR(rig.steps(2000, rig.at(10, {}, {0.1F, 0, 0})).rolling.x / (-0.1 * hertz(10)), 1,
              1e-3);
}

TEST(Linear, PushesAndShearsInProportion) {
  Rig<Linear> rig(springs);
  EXPECT_FLOAT_EQ(rig.step(rig.at(7)).push, 2100);
  EXPECT_FLOAT_EQ(rig.steps(4, rig.at(7, {0, 1, 0})).shear.y, -320);
  EXPECT_NEAR(rig.steps(20, rig.at(7, {0, 1, 0})).shear.y, -1050, 1e-2);
}

TEST(Jkr, FollowsItsCurveAndBreaksAtItsLeastOverlap) {
  constexpr double work = 400;
  Rig<JkrMindlin> rig({{"surface_energy", work / 2}});
  const auto overlap_at = [&](double a) {
    return a * a / radius - std::sqrt(2 * pi * work * a / young);
  };
  const double last = std::cbrt(pi * work * radius * radius / (8 * young));
  const double pull_off = 1.5 * pi * work * radius;
  for (const double a : {1.1 * last, std::cbrt(9.0) * last, 5 * last}) {
    const double force =
        4 * young * a * a * a / (3 * radius) - std::sqrt(8 * pi * work * young * a * a * a);
    EXPECT_NEAR(rig.step(rig.at(overlap_at(a))).push, force, 1e-3 * pull_off);
  }
  EXPECT_NEAR(rig.step(rig.at(overlap_at(std::cbrt(9.0) * last))).push / -pull_off, 1, 1e-3);
  EXPECT_TRUE(JkrMindlin::holds(rig.pair, rig.at(0.999 * overlap_at(last))));
  EXPECT_FALSE(JkrMindlin::holds(rig.pair, rig.at(1.001 * overlap_at(last))));
}

TEST(Hysteretic, UnloadsOnItsStifferSpringAndKeepsADent) {
  Rig<example::Hysteretic> rig(springs);
  EXPECT_FLOAT_EQ(rig.step(rig.at(8)).push, 2400);
  EXPECT_FLOAT_EQ(rig.step(rig.at(7)).push, 1200);
  EXPECT_EQ(rig.step(rig.at(5)).push, 0);
  EXPECT_FLOAT_EQ(rig.step(rig.at(9)).push, 2700);
}

struct ConstantPull : NoCohesion {
  static constexpr bool sticky = true;

  static bool holds(const Parameters& /*own*/, const Kinematics& contact) {
    return contact.overlap > -2;
  }
  static float pull(const Parameters& /*own*/, const Kinematics& /*contact*/,
                    const float* /*history*/) {
    return 100;
  }
};

TEST(Compose, ACohesivePartPullsInContactAndAloneAcrossAGap) {
  using Model = Compose<Hertz, Mindlin, NoRolling, TwistingFriction, ConstantPull>;
  Rig<Model> rig;
  EXPECT_NEAR(rig.step(rig.at(0.01)).push, hertz(0.01) - 100, 1e-3);
  const ContactLoad apart = rig.step(rig.at(-1, {1, 0, 0}));
  EXPECT_EQ(apart.push, -100);
  EXPECT_TRUE(apart.shear == Vec3f{});
  EXPECT_TRUE(Model::holds(rig.pair, rig.at(-1)));
  EXPECT_FALSE(Model::holds(rig.pair, rig.at(-3)));
}

}  // namespace
}  // namespace saltation::dem
