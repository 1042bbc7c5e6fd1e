#pragma once

// What a case leads one to expect of its contacts: how fast grains meet, and how hard they are
// pressed.

#include <string>

#include "case/case.hpp"
#include "case/derived/pairs.hpp"

namespace saltation {

/// The smallest grains of a pair's materials, or such a grain and a wall.
struct Partners {
  const ContactPair& pair;
  std::array<double, 2> radii, masses;  ///< Infinite for a wall.
  double radius, mass;                  ///< Reduced.
  dem::PairProperties properties;
  dem::Coefficients springs;

  [[nodiscard]] bool is_linear() const { return !pair.model->hertzian; }
  /// E*, or what stands for it.
  [[nodiscard]] double modulus() const { return springs.normal / 2; }
  [[nodiscard]] double smaller_radius() const { return std::min(radii[0], radii[1]); }
  /// Both are those of an impact without loss.
  [[nodiscard]] double duration(double speed) const;
  [[nodiscard]] double overlap_at(double speed) const;
  /// Adhesion included.
  [[nodiscard]] double overlap_under(double load) const;
};

/// The overlap at which a pair's smaller grain breaks between two such partners, if it is `sigmas`
/// stronger than the median. It is 0 if that grain does not break.
double overlap_at_fracture(const Partners& partners, const Case& setup, double sigmas);

/// One for each pair of materials of which there are grains.
std::vector<Partners> partners_of(const Case& setup);

/// No point of the wall within the domain moves faster.
double surface_speed(const Wall& wall, const Case& setup);
/// With what a free wall may gain by its weight and its load.
double expected_speed(const Wall& wall, const Case& setup);

/// That of the fastest grain, once it has fallen through the domain and met the fastest wall.
double impact_speed(const Case& setup);

/// Under the weight of the deepest bed that the grains can make, and under any servo or free wall.
double greatest_pressure(const Case& setup);

// Whether materials are too soft for what a case does to them.

struct ExpectedOverlap {
  double share = 0;       ///< Of the smaller diameter.
  int material = 0;       ///< The softer of the pair.
  double stiffening = 1;  ///< The factor on its stiffness that would halve `max_overlap`.
  bool linear = false;    ///< Whether the stiffness of that pair is typed.
};

/// The deepest, from the fastest impact and the greatest load that are to be expected.
ExpectedOverlap expected_overlap(const Case& setup);

/// Advice on how stiff to make a material whose grains are crushed.
std::string stiffer_material(const Case& setup, int material);

}  // namespace saltation
