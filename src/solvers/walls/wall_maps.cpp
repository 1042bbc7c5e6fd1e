#include "solvers/walls/wall_maps.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/log.hpp"
#include "kernels/particles/wall_contact/map_totals.hpp"
#include "solvers/walls/drawing.hpp"

namespace saltation {
namespace {

const Layout<Single<Step>> since_layout{"wall_maps_since", {{"step", &Single<Step>::value}}};

Chart in_own_frame(Chart chart, const Wall& wall, const Units& units) {
  const Rotation* const rotation = wall.own_rotation();
  chart.origin = (chart.origin - (rotation != nullptr ? rotation->origin : Vec3d{})) / units.metres;
  chart.profile = chart.profile / units.metres;
  if (chart.kind == Chart::Kind::revolved) return chart;
  chart.u = chart.u / units.metres;
  chart.v = chart.v / units.metres;
  return chart;
}

dem::MapLayout::Wear wear_of(const Wall& wall) {
  if (wall.wear == WearModel::none) return dem::MapLayout::no_wear;
  if (wall.wear == WearModel::both) return dem::MapLayout::by_both;
  return wall.wear == WearModel::archard ? dem::MapLayout::by_sliding : dem::MapLayout::by_cutting;
}

bool any_wears(const Case& setup) {
  return std::ranges::any_of(setup.walls,
                             [](const Wall& wall) { return wall.wear != WearModel::none; });
}

/// The sums of an element in the formats with one law for each wall. The wear is the last.
constexpr std::uint64_t sums_with_one_law = 5;

/// The area of each cluster. A speck is taken out of its cluster, and so shows nothing.
std::vector<double> areas_without_specks(std::vector<MappedWall::Piece>& pieces, Index clusters) {
  constexpr double speck = 1e-4;
  std::vector<double> largest(clusters);
  for (const auto& [triangle, cluster] : pieces) {
    if (cluster != no_index) largest[cluster] = std::max(largest[cluster], area_of(triangle));
  }
  std::vector<double> areas(clusters);
  for (auto& [triangle, cluster] : pieces) {
    if (cluster != no_index && area_of(triangle) < speck * largest[cluster]) cluster = no_index;
    if (cluster != no_index) areas[cluster] += area_of(triangle);
  }
  return areas;
}

constexpr auto mismatch = "its maps of the walls are not those of this case";

}  // namespace

const Layout<WallMaps::Entry> WallMaps::entry_layout{
    "wall_sums", {{"index", &Entry::index}, {"low", &Entry::low}, {"high", &Entry::high}}};
const Layout<WallMaps::Entry> WallMaps::shown_layout{"wall_wear_shown", entry_layout.fields};
const Layout<WallMaps::Entry> WallMaps::one_law_layout{"wall_tiles", entry_layout.fields};
const Layout<WallMaps::Entry> WallMaps::coarse_layout{"wall_maps", entry_layout.fields};

WallMaps::WallMaps(const Case& setup, const Units& units, Device& device,
                   const WallGeometry& geometry, double diameter)
    : setup_(setup),
      units_(units),
      layouts_(device),
      charts_(device),
      sums_(device),
      totals_(device) {
  Index elements = 0;
  std::vector<Chart> charts;
  std::vector<Index> first_charts;
  for (const Wall& wall : setup.walls) {
    first_elements_.push_back(elements);
    first_charts.push_back(static_cast<Index>(charts.size()));
    std::optional<MappedWall>& mapped = mapped_.emplace_back();
    if (!wall.mapped) continue;
    for (const Chart& chart : mapped.emplace(wall.shape, setup.domain, diameter).charts) {
      charts.emplace_back(in_own_frame(chart, wall, units)).first += elements;
    }
    elements += mapped->elements();
    if (const std::optional<double> side = mapped->stretched_side) {
      warn(
          fmt::format("walls.{}: is so large that its map has tiles of {:.3g} m, which flatten "
                      "narrower peaks; map a smaller wall of its own where the grains strike",
                      wall.name, *side));
    }
  }
  if (elements == 0) return;

  std::vector<dem::MapLayout> layouts(geometry.facets.size());
  for (std::size_t facet = 0; facet < layouts.size(); ++facet) {
    const Index wall = geometry.facets[facet].wall;
    const std::optional<MappedWall>& mapped = mapped_[wall];
    if (!mapped) continue;
    const dem::MapLayout own = mapped->layouts[geometry.sources[facet]];
    const Index first =
        own.kind == dem::MapLayout::chart ? first_charts[wall] : first_elements_[wall];
    layouts[facet] = {first + own.index, own.kind, wear_of(setup.walls[wall])};
  }
  layouts_ = {device, layouts};
  charts_ = {device, charts};
  sums_ = {device, std::vector<dem::WideSum>(std::size_t{elements} * dem::ElementSums::sums)};
}

std::vector<WallMaps::Entry> WallMaps::entries() const {
  std::vector<Entry> found;
  const std::vector<dem::WideSum> sums = sums_.read(sums_.capacity());
  for (std::size_t k = 0; k < sums.size(); ++k) {
    if (sums[k].low != 0 || sums[k].high != 0) found.push_back({k, sums[k].low, sums[k].high});
  }
  return found;
}

std::vector<WallMaps::Entry> WallMaps::merged(const std::vector<Entry>& some,
                                              const std::vector<Entry>& others) {
  std::vector<Entry> both;
  std::ranges::merge(some, others, std::back_inserter(both), {}, &Entry::index, &Entry::index);
  std::vector<Entry> all;
  for (const auto& [index, low, high] : both) {
    if (all.empty() || all.back().index != index) all.push_back({index, 0, 0});
    dem::WideSum sum{all.back().low, all.back().high};
    sum.add({low, high});
    all.back() = {index, sum.low, sum.high};
  }
  return all;
}

std::vector<dem::WideSum> WallMaps::summed(const std::vector<Entry>& entries) const {
  std::vector<dem::WideSum> sums(sums_.capacity());
  for (const auto& [index, low, high] : entries) sums[index].add({low, high});
  return sums;
}

std::vector<WallMaps::Entry> WallMaps::wear_among(std::vector<Entry> entries) {
  std::erase_if(entries, [](const Entry& entry) {
    return entry.index % dem::ElementSums::sums < dem::ElementSums::sliding;
  });
  return entries;
}

std::array<double, 2> WallMaps::worn(std::size_t wall, const dem::WideSum* work) const {
  const auto [archard, finnie] = setup_.walls[wall].wear_coefficients;
  return {archard * units_.joules() * work[0].value(), finnie * units_.joules() * work[1].value()};
}

void WallMaps::read(Readings& row, Step step, Launcher& launcher, const Ranks& ranks) {
  if (!any_wears(setup_)) return;
  constexpr int laws = dem::ElementSums::laws;
  const std::size_t walls = setup_.walls.size();
  totals_.zeroed(walls * laws);
  for (std::size_t wall = 0; wall < walls; ++wall) {
    if (setup_.walls[wall].wear == WearModel::none) continue;
    launcher.run(
        dem::SumWear{sums_.data() + std::size_t{first_elements_[wall]} * dem::ElementSums::sums,
                     totals_.data() + wall * laws},
        mapped_[wall].value().elements(), step, laws * sizeof(dem::WideSum));
  }
  using Sums = std::vector<dem::WideSum>;
  const Sums work = ranks.join(totals_.read(walls * laws), [](Sums all, const Sums& more) {
    for (std::size_t k = 0; k < all.size(); ++k) all[k].add(more[k]);
    return all;
  });
  for (std::size_t index = 0; index < walls; ++index) {
    const Wall& wall = setup_.walls[index];
    const auto [archard, finnie] = worn(index, &work[index * laws]);
    if (wall.wear != WearModel::none) row.add(series::wear, wall.name, archard + finnie, 0.0);
    if (wall.wear == WearModel::both) row.add(series::wear_by_law, wall.name, archard, finnie);
  }
}

WallFrame WallMaps::frame(const PosedWalls& walls, Step step, const Ranks& ranks) {
  WallFrame frame;
  std::vector<Entry> all;
  std::vector<dem::WideSum> sums;
  if (sums_.capacity() > 0) {
    const std::vector<Entry> own = entries();
    all = ranks.join_on_first(own, merged);
    sums = summed(all);
    sums_.write(summed(wear_among(own)));
    frame.arrays = {{"pressure"}, {"shear"}};
    if (any_wears(setup_)) {
      frame.arrays.insert(frame.arrays.end(),
                          {{"wear"}, {"wear_rate"}, {"wear_archard"}, {"wear_finnie"}});
    }
  }
  for (std::size_t index = 0; index < setup_.walls.size() && ranks.is_first(); ++index) {
    const Wall& wall = setup_.walls[index];
    if (step < wall.active_from || step >= wall.active_until) continue;
    if (mapped_[index]) {
      paint(frame, index, walls.placement(index, step),
            std::span(sums).subspan(std::size_t{first_elements_[index]} * dem::ElementSums::sums),
            step);
    } else {
      draw(frame, index, walls.placement(index, step), setup_);
      for (TriangleArray& array : frame.arrays) array.values.resize(frame.wall.size());
    }
  }
  shown_ = wear_among(std::move(all));
  since_ = step;
  return frame;
}

std::vector<dem::WideSum> WallMaps::earlier_work(std::size_t wall) const {
  const MappedWall& mapped = mapped_[wall].value();
  std::vector<dem::WideSum> work(std::size_t{mapped.elements()} * dem::ElementSums::laws);
  for (const auto& [index, low, high] : shown_) {
    const std::uint64_t element = index / dem::ElementSums::sums - first_elements_[wall];
    if (element >= mapped.elements()) continue;
    const std::size_t cluster = mapped.cluster_of(static_cast<Index>(element));
    const std::size_t law = index % dem::ElementSums::sums - dem::ElementSums::sliding;
    work[cluster * dem::ElementSums::laws + law].add({low, high});
  }
  return work;
}

void WallMaps::paint(WallFrame& frame, std::size_t index, const Placement& placement,
                     std::span<dem::WideSum> sums, Step step) const {
  const Wall& wall = setup_.walls[index];
  const MappedWall& mapped = mapped_[index].value();
  const auto sums_of = [&](Index element) {
    return &sums[std::size_t{element} * dem::ElementSums::sums];
  };
  std::vector<bool> loaded(mapped.elements());
  for (Index element = 0; element < mapped.elements(); ++element) {
    const Index cluster = mapped.cluster_of(element);
    for (int k = 0; k < dem::ElementSums::sums; ++k) {
      const dem::WideSum own = sums_of(element)[k];
      if (own.low == 0 && own.high == 0) continue;
      loaded[cluster] = true;
      if (cluster != element) sums_of(cluster)[k].add(own);
    }
  }
  std::vector<MappedWall::Piece> pieces = mapped.pieces(loaded);
  const std::vector<double> areas = areas_without_specks(pieces, mapped.elements());
  const Step steps = std::max<Step>(step - std::max(since_, wall.active_from), 1);
  const double newtons = units_.newtons() / static_cast<double>(steps);
  const double seconds = units_.seconds * static_cast<double>(steps);
  const std::vector<dem::WideSum> earlier = earlier_work(index);
  for (const auto& [triangle, cluster] : pieces) {
    draw(frame, index, placement, triangle);
    std::array<double, 6> values{};
    if (cluster != no_index) {
      const dem::WideSum* own = sums_of(cluster);
      const dem::WideSum* shear = own + dem::ElementSums::shear;
      const auto [archard, finnie] = worn(index, own + dem::ElementSums::sliding);
      const auto before = worn(index, &earlier[std::size_t{cluster} * dem::ElementSums::laws]);
      values = {newtons * own[dem::ElementSums::pressure].value(),
                newtons * length(Vec3d{shear[0].value(), shear[1].value(), shear[2].value()}),
                archard + finnie,
                ((archard - before[0]) + (finnie - before[1])) / seconds,
                archard,
                finnie};
      for (double& value : values) value /= areas[cluster];
    }
    for (std::size_t k = 0; k < frame.arrays.size(); ++k)
      frame.arrays[k].values.push_back(static_cast<float>(values.at(k)));
  }
}

void WallMaps::save(State& state) const {
  if (sums_.capacity() == 0) return;
  state.push_back(Table(since_layout, {{since_}}));
  state.emplace_back(entry_layout, entries(), Table::Rows::of_each_rank);
  state.emplace_back(shown_layout, shown_);
}

std::vector<WallMaps::Entry> WallMaps::refined(const SavedState& saved) const {
  std::vector<Entry> entries;
  for (const auto& [index, low, high] : saved.all(coarse_layout)) {
    std::uint64_t element = index / sums_with_one_law;
    std::size_t wall = 0;
    const auto count = [&] { return mapped_[wall] ? mapped_[wall]->coarse_elements() : 0; };
    for (; wall < mapped_.size() && element >= count(); ++wall) element -= count();
    if (wall == mapped_.size()) saved.refuse(mismatch);
    const dem::WideSum whole{low, high};
    for (const auto [heir, share] : mapped_[wall].value().heirs_of(static_cast<Index>(element))) {
      const dem::WideSum part =
          share == 1 ? whole : dem::WideSum::of(static_cast<float>(share * whole.value()));
      entries.push_back({std::uint64_t{first_elements_[wall] + heir} * sums_with_one_law +
                             index % sums_with_one_law,
                         part.low, part.high});
    }
  }
  return entries;
}

std::vector<WallMaps::Entry> WallMaps::with_both_laws(std::vector<Entry> entries) const {
  for (Entry& entry : entries) {
    const std::uint64_t element = entry.index / sums_with_one_law;
    const std::uint64_t sum = entry.index % sums_with_one_law;
    const auto wall =
        std::ranges::upper_bound(first_elements_, element) - first_elements_.begin() - 1;
    const bool cuts =
        sum == dem::ElementSums::sliding && setup_.walls[wall].wear == WearModel::finnie;
    entry.index = element * dem::ElementSums::sums + sum + (cuts ? 1 : 0);
  }
  return entries;
}

std::vector<WallMaps::Entry> WallMaps::share_of(const SavedState& saved,
                                                const Layout<Entry>& layout, const Ranks& ranks) {
  const std::int64_t rows = saved.rows(layout);
  const std::int64_t first = rows * ranks.rank() / ranks.size();
  return saved.read(layout, first, rows * (ranks.rank() + 1) / ranks.size() - first);
}

void WallMaps::restore(const SavedState& saved, const Ranks& ranks) {
  if (sums_.capacity() == 0) return;
  since_ = saved.one(since_layout).value;
  std::vector<Entry> own = refined(saved);
  if (!ranks.is_first()) own.clear();
  if (saved.rows(one_law_layout) > 0) own = share_of(saved, one_law_layout, ranks);
  const bool present = saved.rows(entry_layout) > 0;
  own = present ? share_of(saved, entry_layout, ranks) : with_both_laws(std::move(own));
  const auto is_foreign = [&](const Entry& entry) { return entry.index >= sums_.capacity(); };
  if (ranks.any(std::ranges::any_of(own, is_foreign))) saved.refuse(mismatch);
  sums_.write(summed(own));
  // Where a checkpoint does not say what the last frame showed, the rates count from here.
  shown_ = wear_among(present ? saved.all(shown_layout) : ranks.join_on_first(entries(), merged));
}

}  // namespace saltation
