#include "solvers/particles/feeds/size_dealer.hpp"

#include <algorithm>

#include "case/derived/shapes.hpp"

namespace saltation::dem {
namespace {

double cube(double x) { return x * x * x; }
double radius_with(double bulk) { return bulk > 0 ? power(bulk, 1.0 / 3) : 0; }

/// Steps by the golden ratio, so that any run of them is spread evenly over [0, 1).
double evenly(std::uint64_t key, std::uint64_t nth) {
  return static_cast<double>((key + nth * 0x9e3779b97f4a7c15ULL) >> 11) * 0x1p-53;
}

}  // namespace

SizeDealer::SizeDealer(const Diameter& sizes, const ParticleTemplate& particle_template,
                       double metres)
    : particle_template_(particle_template) {
  for (const SizeClass& range : classes_of(sizes)) {
    const std::size_t k = classes_.size();
    // So that rounding puts no grain on the wrong side of a sieve.
    const double inset = 1e-4 * (range.max - range.min);
    classes_.push_back({(range.min + inset) / (2 * metres), (range.max - inset) / (2 * metres),
                        share_as_written(range, sizes), evenly(particle_template.curve.key, k)});
  }
  dealt_.resize(classes_.size());
}

void SizeDealer::aim_at(const std::vector<SizeQuota>& quotas, double metres) {
  for (std::size_t k = 0; k < classes_.size(); ++k) {
    classes_[k].quota.reset();
    if (!quotas.empty())
      classes_[k].quota = {quotas[k].count, quotas[k].volume / sphere_volume(2 * metres)};
  }
}

double SizeDealer::Class::fitted(double radius, double bulk, double others) const {
  const double least = bulk - others * cube(largest);
  const double most = bulk - others * cube(smallest);
  if (cube(radius) < least) radius = radius_with(least);
  if (cube(radius) > most) radius = radius_with(most);
  return std::clamp(radius, smallest, largest);
}

/// A plain range draws each size by itself, but for the last one or two of a total mass.
double SizeDealer::lone_radius(std::int64_t place, double left) const {
  const Class& only = classes_.front();
  const double radius =
      particle_template_.radius(std::uint64_t{particle_template_.group + 1} << 48 | place);
  if (left >= cube(radius) + cube(only.smallest)) return radius;
  return only.fitted(radius, left, left > cube(only.largest) ? 1 : 0);
}

/// A grain is due once half of it is owed, and while a feed is young it is kept so small that
/// this half is 2% of the whole. Those of a rare class are due at its own phase, lest the
/// many classes of a tail all wait together.
SizeDealer::Size SizeDealer::next(std::int64_t place, double left) const {
  const bool by_mass = particle_template_.by_mass;
  const auto amount = [&](const Dealt& dealt) {
    return by_mass ? dealt.bulk : static_cast<double>(dealt.count);
  };
  const auto size = [](std::size_t k, double radius) {
    return Size{static_cast<std::uint32_t>(nearest(radius)), k};
  };
  if (classes_.size() == 1) return size(0, lone_radius(place, left));

  double so_far = 0;
  for (const Dealt& dealt : dealt_) so_far += amount(dealt);
  const double bearable = radius_with(0.04 * so_far);
  double first_due = std::numeric_limits<double>::infinity();
  std::pair<std::size_t, double> first{0, classes_[0].smallest};
  for (std::size_t k = 0; k < classes_.size(); ++k) {
    const Class& own = classes_[k];
    if (own.quota && dealt_[k].count >= own.quota->count) continue;
    double radius = size_within(own.smallest, own.largest, by_mass,
                                evenly(combine(particle_template_.curve.key, k), dealt_[k].count));
    // A class with few grains to come could not make good what that takes from the first.
    const bool few = own.quota && own.quota->count < 32;
    if (by_mass && !few) radius = std::min(radius, std::max(bearable, own.smallest));
    if (own.quota) {
      radius = own.fitted(radius, own.quota->bulk - dealt_[k].bulk,
                          static_cast<double>(own.quota->count - dealt_[k].count - 1));
    }
    const double grain = by_mass ? cube(radius) : 1;
    const double phase = own.share < 0.02 && grain < 0.02 * so_far ? own.phase : 0.5;
    const double due = (amount(dealt_[k]) + phase * grain) / own.share;
    if (due >= first_due || cube(radius) / 2 > left) continue;
    first_due = due;
    first = {k, radius};
  }
  return size(first.first, first.second);
}

void SizeDealer::deal(Size size) {
  ++dealt_[size.of_class].count;
  dealt_[size.of_class].bulk += cube(size.radius);
}

bool SizeDealer::restore(std::vector<Dealt> dealt) {
  dealt_ = std::move(dealt);
  return std::ranges::all_of(dealt_, [](const Dealt& each) { return std::isfinite(each.bulk); });
}

}  // namespace saltation::dem
