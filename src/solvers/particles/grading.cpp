#include "solvers/particles/grading.hpp"

#include <algorithm>
#include <ranges>

#include "parallel/relay.hpp"
#include "parallel/split.hpp"

namespace saltation::dem {
namespace {

/// For each rank. Every grain near a face is tried against the large grains that cross it.
constexpr std::size_t most_large_grains = 1024;

void merge(SizeBin& into, SizeBin bin) {
  into = {into.count + bin.count, std::max(into.largest, bin.largest)};
}

Extent bounds_of(const LargeGrain& large) {
  return Extent{large.position, large.position + Vec3l{1, 1, 1}}.grown(large.radius);
}

/// The harmonic mean, which a few boulders leave alone.
double mean_diameter(const SizeBins& bins) {
  double count = 0;
  double inverses = 0;
  for (const SizeBin bin : bins) {
    count += bin.count;
    if (bin.count > 0) inverses += bin.count / (2.0 * bin.largest);
  }
  return count > 0 ? count / inverses : 0;
}

}  // namespace

SizeLevels levels_of(const SizeBins& bins) {
  SizeLevels levels{.count = 0};
  double limit = 0;
  for (const auto& bin : bins | std::views::reverse) {
    if (bin.largest == 0) continue;
    if (bin.largest > limit && levels.count < SizeLevels::most) {
      ++levels.count;
      limit = 1.8 * bin.largest;
    }
    levels.radius[levels.count - 1] = bin.largest;
  }
  return levels.count > 0 ? levels : SizeLevels{};
}

std::size_t count_in_level(const SizeBins& bins, const SizeLevels& levels, Index level) {
  std::size_t count = 0;
  for (const SizeBin bin : bins) count += levels.of(bin.largest) == level ? bin.count : 0;
  return count;
}

Extent Territory::hull() const {
  Extent hull = box;
  for (const LargeGrain& large : large_grains) {
    const Extent bounds = bounds_of(large);
    hull = {lowest(hull.min, bounds.min), highest(hull.max, bounds.max)};
  }
  return hull;
}

Grading::Grading(Machine& machine, const Scale& scale) : machine_(machine), scale_(scale) {
  if (is_graded(scale)) typical_ = scale.smallest_diameter;
}

void Grading::survey(const Grains& grains, Step step) {
  if (!is_graded(scale_)) return;
  constexpr std::size_t size = std::size_t{SurveySizes::copies} * SizeBin::bins;
  machine_.launcher.run(SurveySizes{grains, bins_.zeroed(size)}, grains.count, step, 32);
  const std::vector<SizeBin> copies = bins_.read(size);
  own_ = {};
  for (std::size_t k = 0; k < size; ++k) merge(own_[k % SizeBin::bins], copies[k]);
  const SizeBins all = machine_.ranks.join(own_, [](SizeBins both, const SizeBins& more) {
    for (Index k = 0; k < SizeBin::bins; ++k) merge(both[k], more[k]);
    return both;
  });
  levels_ = levels_of(all);
  // A few fines may gather, and their lists must not then grow without bound.
  typical_ = std::clamp(mean_diameter(all), scale_.smallest_diameter, 3 * scale_.smallest_diameter);
}

std::size_t Grading::others_than(Index level) const {
  std::size_t count = 0;
  for (Index other = 0; other < levels_.count; ++other) {
    if (other != level) count += count_in_level(own_, levels_, other);
  }
  return count;
}

std::uint32_t Grading::common_radius() const {
  Index level = levels_.count - 1;
  for (std::size_t large_grains = 0; level > 0; --level) {
    large_grains += count_in_level(own_, levels_, level);
    if (large_grains > most_large_grains) break;
  }
  return levels_.radius[level];
}

Territory Grading::own_territory(const Grains& grains, const Extent& box, Step step) {
  const Ranks& ranks = machine_.ranks;
  Territory own{ranks.rank(), box.contains(box.min) ? box.grown(common_radius()) : box, {}};
  const bool has_ghosts = ranks.size() > 1 || scale_.space.wraps();
  if (levels_.count == 1 || !has_ghosts) return own;

  machine_.launcher.run(FindLargeGrains{grains, common_radius(),
                                        large_grains_.reserve(most_large_grains), found_.zeroed(1)},
                        grains.count, step, sizeof(Position));
  own.large_grains = large_grains_.read(found_.at(0));
  std::erase_if(own.large_grains, [&](const LargeGrain& large) {
    const Extent bounds = bounds_of(large);
    return own.box.contains(bounds.min) && own.box.contains(bounds.max);
  });
  return own;
}

std::vector<Territory> Grading::territories(const Grains& grains, const std::vector<Extent>& boxes,
                                            Margin margin, Step step) {
  const Ranks& ranks = machine_.ranks;
  const Territory own = own_territory(grains, boxes[ranks.rank()], step);
  const Extent near = own.hull().grown(margin.reach(levels_.largest(), levels_.largest()));
  Letters letters;
  for (const int rank : boxes_meeting(boxes, near, scale_.space)) {
    if (rank != own.rank && own.box.contains(own.box.min))
      letters[rank] = Letter::of(own.box, own.large_grains);
  }
  std::vector<Territory> territories{own};
  for (auto& [rank, letter] : relay(ranks, std::move(letters)))
    territories.push_back({rank, letter.take<Extent>(), letter.take<std::vector<LargeGrain>>()});
  return territories;
}

}  // namespace saltation::dem
