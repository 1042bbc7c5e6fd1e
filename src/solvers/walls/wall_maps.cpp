#include "solvers/walls/wall_maps.hpp"

#include <algorithm>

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

Tiling::Wear wear_of(const Wall& wall) {
  if (wall.wear == WearModel::none) return Tiling::no_wear;
  return wall.wear == WearModel::archard ? Tiling::by_sliding : Tiling::by_cutting;
}

double area_of(std::span<const Triangle> triangles) {
  double area = 0;
  for (const auto& [a, b, c] : triangles) area += length(cross(b - a, c - a)) / 2;
  return area;
}

}  // namespace

const Layout<WallMaps::Entry> WallMaps::entry_layout{
    "wall_maps", {{"index", &Entry::index}, {"low", &Entry::low}, {"high", &Entry::high}}};

WallMaps::WallMaps(const Case& setup, const Units& units, Device& device,
                   const WallGeometry& geometry, double diameter)
    : setup_(setup), units_(units), tilings_(device), charts_(device), sums_(device) {
  Index tiles = 0;
  std::vector<Chart> charts;
  std::vector<Index> first_charts;
  for (const Wall& wall : setup.walls) {
    first_tiles_.push_back(tiles);
    first_charts.push_back(static_cast<Index>(charts.size()));
    std::optional<Drawing>& drawing = drawings_.emplace_back();
    if (!wall.mapped) continue;
    for (const Chart& chart : drawing.emplace(wall.shape, setup.domain, diameter).charts) {
      charts.emplace_back(in_own_frame(chart, wall, units)).first += tiles;
    }
    tiles += static_cast<Index>(drawing->tiles());
  }
  if (tiles == 0) return;

  std::vector<Tiling> tilings(geometry.facets.size());
  for (std::size_t facet = 0; facet < tilings.size(); ++facet) {
    const Index wall = geometry.facets[facet].wall;
    const std::optional<Drawing>& drawing = drawings_[wall];
    if (!drawing) continue;
    const Tiling own = drawing->tilings[geometry.sources[facet]];
    const Index first = own.kind == Tiling::chart ? first_charts[wall] : first_tiles_[wall];
    tilings[facet] = {first + own.index, own.kind, wear_of(setup.walls[wall])};
  }
  tilings_ = {device, tilings};
  charts_ = {device, charts};
  sums_ = {device, std::vector<WideSum>(std::size_t{tiles} * TileSums::sums)};
}

std::vector<WallMaps::Entry> WallMaps::entries() const {
  std::vector<Entry> found;
  const std::vector<WideSum> sums = sums_.read(sums_.capacity());
  for (std::size_t k = 0; k < sums.size(); ++k) {
    if (sums[k].low != 0 || sums[k].high != 0) found.push_back({k, sums[k].low, sums[k].high});
  }
  return found;
}

std::vector<WideSum> WallMaps::summed(const std::vector<Entry>& entries) const {
  std::vector<WideSum> sums(sums_.capacity());
  for (const auto& [index, low, high] : entries) sums[index].add({low, high});
  return sums;
}

WallFrame WallMaps::frame(const PosedWalls& walls, Step step, const Ranks& ranks) {
  WallFrame frame;
  std::vector<WideSum> sums;
  if (sums_.capacity() > 0) {
    std::vector<Entry> own = entries();
    sums = summed(ranks.concatenate(own));
    std::erase_if(own, [](const Entry& e) { return e.index % TileSums::sums != TileSums::wear; });
    sums_.write(summed(own));
    frame.arrays = {{"pressure"}, {"shear"}};
    const auto wears = [](const Wall& wall) { return wall.wear != WearModel::none; };
    if (std::ranges::any_of(setup_.walls, wears)) frame.arrays.push_back({"wear"});
  }
  for (std::size_t index = 0; index < setup_.walls.size() && ranks.is_first(); ++index) {
    const Wall& wall = setup_.walls[index];
    if (step < wall.active_from || step >= wall.active_until) continue;
    if (const std::optional<Drawing>& drawing = drawings_[index]) {
      drawing->place(frame, index, walls.placement(index, step));
      paint(frame, index, sums, step);
    } else {
      Drawing(wall.shape, setup_.domain).place(frame, index, walls.placement(index, step));
      for (TriangleArray& array : frame.arrays) array.values.resize(frame.wall.size());
    }
  }
  since_ = step;
  return frame;
}

void WallMaps::paint(WallFrame& frame, std::size_t index, const std::vector<WideSum>& sums,
                     Step step) const {
  const Wall& wall = setup_.walls[index];
  const Drawing& drawing = *drawings_[index];
  const Step steps = std::max<Step>(step - std::max(since_, wall.active_from), 1);
  const double newtons = units_.newtons() / static_cast<double>(steps);
  const std::size_t each = drawing.triangles_per_tile();
  for (std::size_t tile = 0; tile < drawing.tiles(); ++tile) {
    const WideSum* own = &sums[(first_tiles_[index] + tile) * TileSums::sums];
    const WideSum* shear = own + TileSums::shear;
    const std::array totals{
        newtons * own[TileSums::pressure].value(),
        newtons * length(Vec3d{shear[0].value(), shear[1].value(), shear[2].value()}),
        wall.wear_coefficient * units_.joules() * own[TileSums::wear].value()};
    const double area = area_of(std::span(drawing.triangles).subspan(tile * each, each));
    for (std::size_t k = 0; k < frame.arrays.size(); ++k) {
      std::vector<float>& values = frame.arrays[k].values;
      values.insert(values.end(), each, static_cast<float>(totals[k] / area));
    }
  }
}

void WallMaps::save(State& state) const {
  if (sums_.capacity() == 0) return;
  state.push_back(Table(since_layout, {{since_}}));
  state.emplace_back(entry_layout, entries(), Table::Rows::of_each_rank);
}

void WallMaps::restore(const SavedState& saved, const Ranks& ranks) {
  if (sums_.capacity() == 0) return;
  since_ = saved.one(since_layout).value;
  const std::vector<Entry> all = saved.all(entry_layout);
  if (std::ranges::any_of(all, [&](const Entry& e) { return e.index >= sums_.capacity(); })) {
    saved.refuse("its maps of the walls are not those of this case");
  }
  if (ranks.is_first()) sums_.write(summed(all));
}

}  // namespace saltation
