#pragma once

#include "case/derived/size_quotas.hpp"
#include "kernels/particles/insert/seed.hpp"

namespace saltation::dem {

/// Gives the grains of a feed their sizes, so that those made so far follow its curve: the next
/// is of the class that is furthest behind. A grain's bulk is the cube of its radius.
class SizeDealer {
 public:
  /// What a class has had.
  struct Dealt {
    std::int64_t count = 0;
    double bulk = 0;
  };

  struct Size {
    std::uint32_t radius;
    std::size_t of_class;
  };

  SizeDealer(const Diameter& sizes, const ParticleTemplate& particle_template, double metres);

  /// What each class is to have at the end; none if that is not known.
  void aim_at(const std::vector<SizeQuota>& quotas, double metres);

  /// For the grain with this place in the feed, when `left` is all that may yet be made.
  [[nodiscard]] Size next(std::int64_t place, double left) const;
  void deal(Size size);

  [[nodiscard]] const std::vector<Dealt>& dealt() const { return dealt_; }
  /// Returns whether these could be its own.
  [[nodiscard]] bool restore(std::vector<Dealt> dealt);

 private:
  struct Class {
    double smallest, largest;  ///< Radii.
    double share;              ///< By mass or by number, as the curve is.
    double phase;              ///< The part of a grain that is owed when it is made, if it is rare.
    std::optional<Dealt> quota;  ///< What it is to have in all, if the feed has an end.

    /// The nearest radius that leaves of a bulk enough, and not too much, for so many more grains.
    [[nodiscard]] double fitted(double radius, double bulk, double others) const;
  };

  [[nodiscard]] double lone_radius(std::int64_t place, double left) const;

  ParticleTemplate particle_template_;
  std::vector<Class> classes_;
  std::vector<Dealt> dealt_;
};

}  // namespace saltation::dem
