#include "solvers/particles/neighbour_search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "base/error.hpp"
#include "kernels/particles/search/segments.hpp"

namespace saltation::dem {
namespace {

/// The most neighbours in a segment. A step lasts at least as long as one thread's contacts take.
constexpr Index segment_length = 12;

CellGrid make_cell_grid(const Extent& box, std::int64_t reach, double most_cells, Vec3d spread) {
  // A little wider than the reach, so that rounding cannot put neighbours two cells apart.
  const std::int64_t cell = reach + reach / 4096;
  const Extent padded = box.grown(cell);
  Vec3d size{};
  for (int axis = 0; axis < 3; ++axis) {
    size[axis] = std::floor(static_cast<double>(padded.max[axis] - padded.min[axis]) /
                            static_cast<double>(cell)) +
                 2;
  }
  const bool folded = size.x * size.y * size.z > most_cells;
  while (size.x * size.y * size.z > most_cells) {
    const auto slack = [&](int axis) {
      return size[axis] < 6 ? 0 : size[axis] / (spread[axis] + static_cast<double>(cell));
    };
    const int axis = std::ranges::max({0, 1, 2}, {}, slack);
    size[axis] = std::ceil(size[axis] / 2);
  }
  const SearchCell cells = size.as<Index>();
  const auto band_bits = std::min<Index>(5, std::bit_width(cells.y / 8));
  return {padded.min, 1 / static_cast<double>(cell), cells, band_bits, folded};
}

}  // namespace

LevelGrids make_level_grids(const Extent& box, const SizeLevels& levels, Margin margin,
                            const std::function<std::size_t(Index)>& count, Vec3d spread) {
  LevelGrids grids{.levels = levels};
  for (Index level = 0; level < levels.count; ++level) {
    const std::uint32_t radius = levels.radius[level];
    const double most_cells =
        std::clamp(6.0 * static_cast<double>(count(level)), 4096.0, 1.5e9 / levels.count);
    grids.grids[level] =
        make_cell_grid(box.grown(radius + margin.between(radius, levels.largest())),
                       margin.reach(radius, radius), most_cells, spread);
    grids.first_cell[level + 1] = grids.first_cell[level] + grids.grids[level].cells();
  }
  return grids;
}

NeighbourSearch::NeighbourSearch(Launcher& launcher, Index history_words)
    : launcher_(launcher), history_words_(history_words) {}

Neighbours NeighbourSearch::view() const {
  return {words_.data(), width_,           history_words_,         fine_,
          rows_,         segments_.data(), first_segments_.data(), pools_.data()};
}

void NeighbourSearch::sort(GrainStore& store, const LevelGrids& grids, Inbox inbox, Step step) {
  grids_ = grids;
  buckets_ = inbox.count > 0 ? Inbox::bucket_of(grids.cells()) + 1 : 0;
  const Index count = store.count();
  const std::size_t counters = std::size_t{buckets_} + grids.cells() + 1;
  SortIndex* sort_indices = sort_indices_.reserve(count + inbox.count);
  inbox_ = {inbox.count, inbox.clear, starts_.zeroed(counters), sort_indices + count};
  Index* starts = starts_.data() + buckets_;
  launcher_.run(CountCells{store.view(), grids, inbox_, starts, sort_indices}, count, step, 76);
  launcher_.scan(starts_.data(), counters, step);
  launcher_.run(SortGrains{store.view(), store.spare_view(), inbox_, starts, sort_indices}, count,
                step, 2 * sizeof(Grain) + 16);
  store.adopt_spare(starts_.at(counters - 1));
  fine_ = grids.levels.count > 1 ? starts_.at(buckets_ + grids.first_cell[1]) : store.count();
  rows_ = store.count();
}

std::size_t NeighbourSearch::words_for(std::size_t rows) const {
  return in_whole_bundles(rows) * width_ * (1 + history_words_);
}

void NeighbourSearch::list(const Grains& grains, const HistoryTable& histories, const Space& space,
                           Sinks sinks, Margin margin, Step step) {
  const bool has_coarse = fine_ < grains.count;
  if (has_coarse) width_ = std::max(width_, segment_length);
  for (;;) {
    words_.reserve(words_for(rows_));
    const Listing listing{
        grains, grids_, starts_.data() + buckets_, inbox_, view(), histories, {}, space,
        sinks,  margin, statistics_.zeroed(1)};
    if (list_fine(listing, step) && (!has_coarse || list_coarse(listing, step))) break;
  }
  listed_ = width_ > 0;
  const double share = static_cast<double>(ListStatistics::sample) / std::max(rows_, 1U);
  const auto close = static_cast<double>(found_.close_and_listed >> 32);
  const auto listed = static_cast<double>(static_cast<Index>(found_.close_and_listed));
  close_per_grain_ = share * close;
  bytes_per_grain_ = share * (4 * listed + 8.0 * history_words_ * close);
}

bool NeighbourSearch::list_fine(const Listing& listing, Step step) {
  launcher_.run(ListNeighbours{listing}, fine_, step,
                80 + bytes_per_grain_ + sizeof(std::uint64_t) * close_per_grain_);
  found_ = statistics_.at(0);
  if (found_.widest <= width_) return true;
  if (found_.widest > Tag::max_neighbours) {
    throw Error(ExitCode::machine,
                fmt::format("a grain has {} neighbours of its own size or larger, and a list holds "
                            "{}; check that grains do not start inside one another, or set a "
                            "smaller execution.skin",
                            found_.widest, Tag::max_neighbours));
  }
  // The first lists fit exactly; those that have grown once are likely to again.
  width_ = found_.widest + (listed_ ? found_.widest / 4 : 0);
  width_ = std::min(width_, Index{Tag::max_neighbours});
  return false;
}

bool NeighbourSearch::list_coarse(Listing listing, Step step) {
  const Grains& grains = listing.grains;
  const Index coarse = grains.count - fine_;
  const double meeting = sizeof(Spin) + bytes_per_grain_ / 4;
  Index* counts = counts_.zeroed(coarse);
  Index* firsts = first_segments_.zeroed(std::size_t{coarse} + 1);
  launcher_.run(MeetCoarse{listing, counts, false}, grains.count, step, meeting);
  launcher_.run(CountSegments{grains, fine_, segment_length, counts, firsts, listing.statistics},
                coarse, step, sizeof(Spin) + sizeof(Identity));
  launcher_.scan(firsts, std::size_t{coarse} + 1, step);
  const Index segments = first_segments_.at(coarse);
  rows_ = fine_ + segments;
  if (words_for(rows_) > words_.capacity()) return false;

  const std::size_t places = std::bit_ceil(2 * std::size_t{statistics_.at(0).indexed} + 1);
  segments_.reserve(segments);
  pools_.zeroed(coarse);
  listing.neighbours = view();
  listing.index = {index_.zeroed(places), static_cast<Index>(places - 1)};
  launcher_.run(LaySegments{listing, counts}, segments, step,
                sizeof(ListSegment) + sizeof(Identity));
  launcher_.run(MeetCoarse{listing, counts, true}, grains.count, step, meeting);
  launcher_.run(OrderSegments{listing}, segments, step, 80 + bytes_per_grain_);
  found_ = statistics_.at(0);
  return true;
}

}  // namespace saltation::dem
