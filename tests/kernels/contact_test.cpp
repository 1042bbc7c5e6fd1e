#include <gtest/gtest.h>

#include "kernels/core/random.hpp"
#include "kernels/particles/integrate.hpp"
#include "kernels/particles/laws/all.hpp"

namespace saltation {
namespace {

Body body_at(Vec3l position, double radius, Random& random) {
  return {{position.as<std::uint32_t>(), static_cast<std::uint32_t>(radius)},
          {(1e4 * random.in_cube()).as<float>()},
          {(1e4 * random.in_cube()).as<float>()}};
}

template <class Law>
void expect_opposite_forces(float stiffness) {
  const float damping = std::sqrt(stiffness) / 4;
  const Pairing forward{stiffness, stiffness, damping,  damping,       0.4F,
                        0.1F,      0x1p-84F,  0x1p-85F, stiffness / 9, damping / 9};
  Pairing backward = forward;
  std::swap(backward.own_density, backward.other_density);
  Random random(4, Purpose::sample, 0);
  for (int trial = 0; trial < 20000; ++trial) {
    const double small = 0x1p28 * (0.01 + random.uniform()) / 1.01;
    const double distance = (0x1p28 + small) * (1 - 1e-3 * random.uniform()) - 8;
    const Vec3l origin = nearest(1e15 * random.in_cube());
    const Body a = body_at(origin, 0x1p28, random);
    const Body b =
        body_at(origin + nearest(distance * normalized(random.in_cube())), small, random);
    History of_a{(1e5 * random.in_cube()).as<float>(), (1e5 * random.in_cube()).as<float>()};
    History of_b{-of_a.sliding, -of_a.rolling};
    const auto respond = [](const Body& own, const Body& other, const Pairing& pair,
                            History& history) {
      const Encounter met = Encounter::of(own, other, depth_of(own.place, other.place));
      return ContactRule<Law, true>::respond(pair, met.touch(pair), history);
    };
    const Response on_a = respond(a, b, forward, of_a);
    const Response on_b = respond(b, a, backward, of_b);
    ASSERT_GT(length(on_a.force), 0);
    ASSERT_TRUE(on_a.force == -on_b.force && on_a.rolling == -on_b.rolling);
    ASSERT_TRUE(of_a.sliding == -of_b.sliding && of_a.rolling == -of_b.rolling);
  }
}

TEST(Contact, PartnersGetOppositeForcesBitForBit) {
  expect_opposite_forces<HertzMindlin>(1e-9F);
  expect_opposite_forces<Linear>(1e-2F);
}

TEST(Contact, AMillionthOfASmallGrainIsResolvedAtASizeRatioOf100) {
  const auto small = static_cast<std::uint32_t>(largest_diameter / 200);
  const std::uint32_t reach = small + largest_diameter / 2;
  const auto overlap = static_cast<std::uint32_t>(2e-6 * small);
  // Either side of where the low words wrap.
  const Body a{{{UINT32_MAX - 5, 0, 0}, small}};
  const Body b{{{reach - overlap - 6, 0, 0}, largest_diameter / 2}};
  const Pairing pair{.own_density = 0x1p-84F, .other_density = 0x1p-84F};
  EXPECT_EQ(overlap, 5);
  EXPECT_NEAR(Encounter::of(a, b, depth_of(a.place, b.place)).touch(pair).overlap, 5, 1e-5);
}

TEST(Contact, ASpringKeepsItsLengthAsItsPlaneTurns) {
  Vec3f stretch{1000, 0, 0};
  for (int step = 1; step <= 1000; ++step) {
    const double angle = std::numbers::pi / 2 * step / 1000;
    const Vec3f normal = Vec3d{std::sin(angle), 0, std::cos(angle)}.as<float>();
    Slider{1, 0, 1e9F}.pull(stretch, normal, {}, 1);
  }
  EXPECT_NEAR(stretch.z, -1000, 0.05);
}

TEST(Integration, ChangesFarBelowAnUlpAddUp) {
  Body body{{}, {{1e6F, -1e6F, 0}}, {{1e6F, 0, 0}}};
  Remainder remainder;
  for (int step = 0; step < 1000000; ++step) {
    kick(body, remainder, {1e-3F, 1e-3F, 1e-3F}, {1e-2F, 0, 0});
  }
  EXPECT_NEAR(body.motion.velocity.x, 1e6 + 1000, 0.125);
  EXPECT_NEAR(body.motion.velocity.y, -1e6 + 1000, 0.125);
  EXPECT_NEAR(body.spin.surface.x, 1e6 + 10000, 100);
}

TEST(Integration, NoStrideIsTooShortToCountTowardsARebuild) {
  Motion motion{{}, 0x1p27F};
  for (int step = 0; step < 1000; ++step) motion.travel(1.5F);
  EXPECT_GE(motion.travelled, 0x1p27 + 1500);
}

TEST(Integration, PositionsCarryBothWaysAndKeepFractions) {
  Body body{{}, {{0x1p28F, -0x1p28F, 0.125F}}};
  Remainder remainder;
  Label label{};
  for (int step = 0; step < 80; ++step) drift(body, remainder, label);
  EXPECT_TRUE(position_of(body.place, label) == (Vec3l{80LL << 28, -(80LL << 28), 10}));
}

}  // namespace
}  // namespace saltation
