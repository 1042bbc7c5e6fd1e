#include "kernels/walls/facet.hpp"

#include <gtest/gtest.h>

#include "kernels/core/random.hpp"

namespace saltation {
namespace {

/// The least distance to a fine net of the points `surface(u, v)`, with u and v from 0 to 1.
template <class Surface>
void expect_nearest(const Facet& facet, Vec3d point, Surface surface) {
  constexpr int net = 150;
  double sampled = 1e9;
  for (int u = 0; u <= net; ++u) {
    for (int v = 0; v <= net; ++v) {
      sampled = std::min(sampled, length(point - surface(1.0 * u / net, 1.0 * v / net)));
    }
  }
  Clearance found{};
  ASSERT_TRUE(facet.near(point, 1e9, found));
  EXPECT_LE(found.distance, sampled + 1e-6);
  EXPECT_GE(found.distance, sampled - 25);
  Clearance at_foot{};
  EXPECT_TRUE(facet.near(point - found.distance * found.direction, 1e-3, at_foot));
}

TEST(Facet, FindsTheNearestPointOfAnyTriangle) {
  Random random(5, Purpose::sample, 0);
  for (int trial = 0; trial < 200; ++trial) {
    const Vec3d a = 1e3 * random.in_cube();
    const Vec3d b = 1e3 * random.in_cube();
    const Vec3d c =
        trial % 4 == 0 ? 0.5 * (a + b) + 1e-3 * random.in_cube() : 1e3 * random.in_cube();
    expect_nearest({a, b, c, Facet::Kind::triangle}, 1e3 * random.in_cube(),
                   [&](double u, double v) { return a + u * (b - a) + u * v * (c - b); });
  }
}

TEST(Facet, FindsTheNearestPointOfAnyConeOrRing) {
  Random random(6, Purpose::sample, 0);
  for (int trial = 0; trial < 100; ++trial) {
    const Vec3d axis = normalized(random.in_cube());
    const Vec3d side = perpendicular(axis);
    const Vec3d shape{1e3 * random.uniform(), 1e3 * random.uniform(), 500.0 * (trial % 3)};
    const Vec3d point = trial % 10 == 0 ? 300 * axis : 1e3 * random.in_cube();
    expect_nearest({{}, axis, shape, Facet::Kind::revolved}, point, [&](double u, double v) {
      const auto [sine, cosine] = sine_cosine(2 * std::numbers::pi * v);
      return u * shape.z * axis +
             std::lerp(shape.x, shape.y, u) * (cosine * side + sine * cross(axis, side));
    });
  }
}

}  // namespace
}  // namespace saltation
