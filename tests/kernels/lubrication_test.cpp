// The squeeze film between two spheres, and a sphere and a plane, against Reynolds' theory.

#include <gtest/gtest.h>

#include "kernels/coupling/lubricate.hpp"
#include "tests/kernels/planes.hpp"

namespace saltation::coupling {
namespace {

using std::numbers::pi;
constexpr std::uint32_t radius = 1'000'000, film = 100'000;
constexpr float roughness = 0.01F;
constexpr double thin_fluid = 1e-11;

/// The first sphere is at the origin and has a mass of 1. What it meets lies along x.
class Film {
 public:
  explicit Film(double viscosity = thin_fluid)
      : viscosity_(static_cast<float>(6 * pi * viscosity)) {
    grains_.attached = {.words = reinterpret_cast<std::uint32_t*>(rows_),
                        .width = sizeof(Row) / 4,
                        .load = {0},
                        .flow = {sizeof(dem::OutsideLoad) / 4}};
  }

  /// The forces on both.
  std::pair<Vec3f, Vec3f> with_sphere(std::uint32_t other_radius, int gap, Vec3f velocity) {
    const dem::Tag tag = dem::Tag{}.listed(0, 1);
    grains_.set_body(0, {{{}, radius}, {velocity}, {{}, tag}});
    grains_.set_body(1, {{{radius + other_radius + gap, 0, 0}, other_radius}, {}, {{}, tag}});
    const auto other_mass = static_cast<float>(std::pow(1.0 * other_radius / radius, 3));
    return {acceleration(0), other_mass * acceleration(1)};
  }

  Vec3f with_plane(int gap, Vec3f velocity, Vec3f plane_velocity = {}) {
    planes_ = {};
    planes_.add({1.0 * radius + gap, 0, 0}, {-1, 0, 0}, plane_velocity);
    grains_.set_body(0, {{{}, radius}, {velocity}, {{}, {dem::Tag::near_wall}}});
    return acceleration(0);
  }

 private:
  struct Row {
    dem::OutsideLoad load;
    dem::FlowMemory memory;
  };

  Vec3f acceleration(Index grain) {
    const auto density = static_cast<float>(std::pow(radius, -3));
    dem::BundleSlots slots{};
    const dem::Neighbours lists{
        .entries = partners_, .slots = &slots, .width = 1, .fine = 2, .rows = 2};
    Lubricate{grains_, lists, planes_.view(), {}, &density, &viscosity_, roughness, film}(grain, 0);
    return rows_[grain].load.linear;
  }

  float viscosity_;
  dem::Body bodies_[dem::bundle_size]{};
  dem::Identity identities_[2]{};
  std::uint32_t partners_[dem::bundle_size]{1, 0};
  Row rows_[2]{};
  dem::Grains grains_{{bodies_}, nullptr, identities_, 2, dem::bundle_size};
  saltation::Planes planes_;
};

/// Less its value at the film's width, as Nguyen and Ladd (2002) have it.
double reynolds_force(double reduced_radius, double gap, double speed) {
  return -6 * pi * thin_fluid * reduced_radius * reduced_radius * speed * (1 / gap - 1.0 / film);
}

TEST(Lubrication, ResistsApproachAndRetreatOfUnequalSpheresWithOppositeForces) {
  for (const int gap : {10'000, 50'000}) {
    for (const float speed : {100.0F, -100.0F}) {
      const auto [own, other] = Film().with_sphere(3 * radius, gap, {speed, 0, 0});
      EXPECT_NEAR(own.x / reynolds_force(0.75 * radius, gap, speed), 1, 1e-4);
      EXPECT_NEAR(other.x / own.x, -1, 1e-4);
    }
  }
}

TEST(Lubrication, AtAPlaneHasTheSpheresOwnRadiusAndTheRelativeSpeed) {
  const double expected = reynolds_force(radius, 20'000, 100);
  EXPECT_NEAR(Film().with_plane(20'000, {100, 0, 0}).x / expected, 1, 1e-4);
  EXPECT_NEAR(Film().with_plane(20'000, {}, {-100, 0, 0}).x / expected, 1, 1e-4);
}

TEST(Lubrication, SparesSlidingContactsAndWideGaps) {
  EXPECT_EQ(length(Film().with_sphere(radius, 10'000, {0, 100, 0}).first), 0);
  EXPECT_EQ(length(Film().with_sphere(radius, -1000, {100, 0, 0}).first), 0);
  EXPECT_EQ(length(Film().with_sphere(radius, film + 1, {100, 0, 0}).first), 0);
}

TEST(Lubrication, StopsGrowingAtTheRoughness) {
  const double expected = reynolds_force(radius, roughness * radius, 100);
  for (const int gap : {200, 9000})
    EXPECT_NEAR(Film().with_plane(gap, {100, 0, 0}).x / expected, 1, 1e-4);
}

TEST(Lubrication, GivesAFastSphereTheImpulseOfAllTheGapsThatItPasses) {
  // From 80,000 to 20,000 the impulse is logarithmic in the gap, whatever the stride.
  const double expected =
      -6 * pi * thin_fluid * radius * radius * (std::log(4.0) - 60'000.0 / film);
  for (const int stride : {60'000, 20'000}) {
    double impulse = 0;
    for (int gap = 80'000 - stride / 2; gap > 20'000; gap -= stride)
      impulse += Film().with_plane(gap, {static_cast<float>(stride), 0, 0}).x;
    EXPECT_NEAR(impulse / expected, 1, 1e-4) << stride;
  }
}

TEST(Lubrication, TakesAtMostAnEighthOfTheSpeedInAStep) {
  EXPECT_NEAR(Film(1e6 * thin_fluid).with_plane(20'000, {100, 0, 0}).x, -100.0 / 8, 1e-4);
}

}  // namespace
}  // namespace saltation::coupling
