#include "solvers/particles/feeds/site_search.hpp"

#include <algorithm>

#include "case/derived/shapes.hpp"

namespace saltation::dem {

SiteSearch::SiteSearch(GrainSystem& system) : system_(system) {}

Sites SiteSearch::lay_out(const Region& region, std::span<const std::uint32_t> radii) {
  SizeBins bins{};
  for (const std::uint32_t radius : radii) {
    SizeBin& bin = bins[SizeBin::of(radius)];
    bin = {bin.count + Sites::tries, std::max(bin.largest, radius)};
  }
  const SizeLevels levels = levels_of(bins);
  const Margin margin{Sites::skin};
  const auto [min, max] = bounds(region);
  const Scale& scale = system_.scale;
  const Extent zone = Extent{nearest(scale.position(min)), nearest(scale.position(max))}.grown(
      margin.reach(levels.largest(), 0));
  const LevelGrids grids = make_level_grids(
      zone, levels, margin, [&](Index level) { return count_in_level(bins, levels, level); }, {});
  const std::size_t count = radii.size() * Sites::tries;
  return {sites_.reserve(count),
          blocked_.zeroed(count),
          zone,
          grids,
          starts_.zeroed(std::size_t{grids.cells()} + 1),
          sorted_.reserve(count)};
}

void SiteSearch::block(const Sites& sites, Index count, Step step) {
  Machine& machine = system_.machine;
  machine.launcher.run(BlockSites{sites, system_.grains(), system_.scale.space},
                       system_.store.count(), step, sizeof(Position) + sizeof(Identity));
  if (machine.ranks.size() == 1) return;
  std::vector<std::int64_t> blocked = blocked_.read(count);
  machine.ranks.sum(blocked);
  blocked_.write(blocked);
}

std::vector<Index> SiteSearch::find(const Region& region, const Room& room,
                                    std::span<const std::uint32_t> radii, std::uint64_t seed,
                                    Step step) {
  Launcher& launcher = system_.machine.launcher;
  const auto grains = static_cast<Index>(radii.size());
  const Index count = grains * Sites::tries;
  const Sites sites = lay_out(region, radii);
  system_.walls.pose(step, step + 1);
  launcher.run(
      DrawSites{sites, radii_.assign(radii), system_.scale.volume(region), room,
                system_.walls.view(), system_.scale.space, seed, sort_indices_.reserve(count)},
      count, step, sizeof(GrainSite) + sizeof(SortIndex));
  launcher.scan(sites.starts, std::size_t{sites.grids.cells()} + 1, step);
  launcher.run(SortSites{sites, sort_indices_.data()}, count, step,
               sizeof(SortIndex) + 2 * sizeof(Index));
  block(sites, count, step);
  launcher.repeat(TakeSites{sites, grains, taken_.reserve(2 * radii.size())}, grains, Sites::tries,
                  step, sizeof(GrainSite) + 2 * sizeof(Index));
  return taken_.read(grains);
}

}  // namespace saltation::dem
