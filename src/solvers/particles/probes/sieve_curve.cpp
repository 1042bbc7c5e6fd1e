#include "solvers/particles/probes/sieve_curve.hpp"

#include <algorithm>
#include <numbers>

#include "base/vector_of.hpp"

namespace saltation {

double size_passing(std::span<const SieveFraction> fractions, double share) {
  struct Band {
    double from, until, mass;
  };
  // What has passed a plane backwards is negative, and a class that went the other way is left out.
  const double net = sum_over(fractions, &SieveFraction::mass);
  std::vector<Band> bands;
  for (const auto& [grains, count, mass, mean, deviation] : fractions) {
    if (mass * net <= 0) continue;
    const double half = std::numbers::sqrt3 * deviation;
    bands.push_back({std::clamp(mean - half, grains.from, grains.until),
                     std::clamp(mean + half, grains.from, grains.until), std::abs(mass)});
  }
  if (bands.empty()) return std::numeric_limits<double>::quiet_NaN();
  const auto finer_than = [&](double size) {
    return sum_over(bands, [size](const Band& band) {
      if (size >= band.until) return band.mass;
      return size > band.from ? band.mass * (size - band.from) / (band.until - band.from) : 0;
    });
  };
  const double wanted = share * sum_over(bands, &Band::mass);
  double low = 0;
  double high = std::ranges::max(bands, {}, &Band::until).until;
  for (int halving = 0; halving < 64; ++halving) {
    const double middle = (low + high) / 2;
    (finer_than(middle) < wanted ? low : high) = middle;
  }
  return high;
}

}  // namespace saltation
