#include "case/derived/size_quotas.hpp"

#include <algorithm>
#include <cmath>

#include "case/derived/shapes.hpp"
#include "kernels/particles/insert/size_curve.hpp"

namespace saltation {
namespace {

SizeQuota quota_of(double min, double max, std::int64_t count, bool by_mass) {
  constexpr std::int64_t many = 1024;
  const auto grains = static_cast<double>(count);
  if (count > many) return {min, max, count, grains * mean_volume({min, max, by_mass})};
  double volume = 0;
  for (int k = 0; k < count; ++k)
    volume += sphere_volume(dem::size_within(min, max, by_mass, (k + 0.5) / grains));
  return {min, max, count, volume};
}

/// Narrows the range from one end until its grains have that volume, but keeps them off the sieves.
SizeQuota fitted(const SizeClass& range, std::int64_t count, bool by_mass, double volume) {
  const auto narrowed = [&](double by) {
    const double cut = by * (range.max - range.min);
    return quota_of(range.min + std::max(cut, 0.0), range.max + std::min(cut, 0.0), count, by_mass);
  };
  double low = -0.999;
  double high = 0.999;
  for (int halving = 0; halving < 40; ++halving) {
    const double middle = (low + high) / 2;
    (narrowed(middle).volume < volume ? low : high) = middle;
  }
  return narrowed(low);
}

/// The number of a class's grains that can come nearest to a volume, and so with their usual sizes.
double count_for(const SizeClass& range, bool by_mass, double volume) {
  if (volume <= 0) return 0;
  const double least = sphere_volume(range.min);
  const double most = sphere_volume(range.max);
  const double fewest = std::ceil(volume / most);
  const double fitting = std::floor(volume / least);
  if (fewest > fitting) return fewest * least - volume < volume - fitting * most ? fewest : fitting;
  return std::clamp(std::round(volume / mean_volume({range.min, range.max, by_mass})), fewest,
                    fitting);
}

}  // namespace

std::vector<SizeClass> classes_of(const Diameter& sizes) {
  return sizes.classes.empty() ? std::vector<SizeClass>{{sizes.min, sizes.max, 1}} : sizes.classes;
}

double share_as_written(const SizeClass& range, const Diameter& sizes) {
  if (!sizes.by_mass) return range.share;
  return range.share * (mean_volume({range.min, range.max, true}) / mean_volume(sizes));
}

/// From the coarsest class down, so that finer grains make up what whole coarse ones miss.
std::vector<SizeQuota> size_quotas(const Diameter& sizes, std::int64_t count, double volume) {
  const std::vector<SizeClass> classes = classes_of(sizes);
  const bool counted = volume == 0;
  const double grains = counted ? static_cast<double>(count) : volume / mean_volume(sizes);
  std::vector<SizeQuota> quotas(classes.size());
  double volume_left = grains * mean_volume(sizes);
  double volume_due = 0;
  double grains_due = 0;
  for (std::size_t k = classes.size(); k-- > 0;) {
    const SizeClass& range = classes[k];
    volume_due += range.share * grains * mean_volume({range.min, range.max, sizes.by_mass});
    grains_due += range.share * grains;
    double number = count_for(range, sizes.by_mass, volume_due);
    if (!sizes.by_mass) {
      const double play = k == 0 ? std::ceil(grains / 100) : 0;
      number = std::clamp(number, std::round(grains_due) - play, std::round(grains_due) + play);
    }
    if (k > 0 && (sizes.by_mass || !counted))
      number = std::min(number, std::floor(1.000001 * volume_left / sphere_volume(range.min)));
    auto whole = static_cast<std::int64_t>(std::max(number, 0.0));
    if (counted) whole = k == 0 ? count : std::min(whole, count);
    quotas[k] = sizes.by_mass || !counted ? fitted(range, whole, sizes.by_mass, volume_due)
                                          : quota_of(range.min, range.max, whole, false);
    count -= whole;
    grains_due -= static_cast<double>(whole);
    volume_due -= quotas[k].volume;
    volume_left -= quotas[k].volume;
  }
  return quotas;
}

std::vector<SizeQuota> size_quotas(const Group& group) {
  const auto* fill = std::get_if<FillSource>(&group.source);
  return size_quotas(group.diameter, group.count, fill != nullptr ? fill->volume : 0);
}

std::int64_t count_of(const std::vector<SizeQuota>& quotas) {
  return sum_over(quotas, &SizeQuota::count);
}

}  // namespace saltation
