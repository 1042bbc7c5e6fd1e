#include "solvers/coupling/shared_split.hpp"

#include <algorithm>
#include <numeric>

namespace saltation {
namespace {

/// Work is counted in steps of a cell.
constexpr double work_of_a_grain = 3;

/// Ranks wait for one another in the grains' steps and again in the fluid's, so a cut costs the
/// larger share of the one plus the larger share of the other.
class Bisection {
 public:
  Bisection(double work_of_a_sample, Vec3d downwards)
      : work_of_a_sample_(work_of_a_sample), downwards_(downwards) {}

  void operator()(const CellBox& box, std::span<Cell> samples, std::span<CellBox> boxes) const {
    if (boxes.size() == 1 || box.count() == 0) {
      std::ranges::fill(boxes, box);
      return;
    }
    const std::size_t lower_ranks = boxes.size() / 2;
    const Cut cut = best_cut(box, samples,
                             static_cast<double>(lower_ranks) / static_cast<double>(boxes.size()));
    CellBox lower = box;
    CellBox upper = box;
    lower.max[cut.axis] = upper.min[cut.axis] = cut.at;
    const auto above =
        std::ranges::partition(samples, [&](Cell cell) { return cell[cut.axis] < cut.at; });
    (*this)(lower, {samples.begin(), above.begin()}, boxes.first(lower_ranks));
    (*this)(upper, above, boxes.subspan(lower_ranks));
  }

 private:
  struct Cut {
    int axis, at;
    double cost;
  };

  [[nodiscard]] Cut best_cut(const CellBox& box, std::span<const Cell> samples,
                             double share) const {
    // Cells on a cut across x are scattered in memory.
    constexpr Vec3d cost_of_a_face{4, 2.01, 2};
    const auto longer = [share](double below, double all) {
      return std::max(below / share, (all - below) / (1 - share));
    };
    Cut best{0, 0, std::numeric_limits<double>::infinity()};
    for (int axis = 0; axis < 3; ++axis) {
      const int length = box.size()[axis];
      const double layer = static_cast<double>(box.count()) / length;
      std::vector<double> below(length + 1);
      for (const Cell cell : samples) below[cell[axis] - box.min[axis] + 1] += work_of_a_sample_;
      std::partial_sum(below.begin(), below.end(), below.begin());
      // Grains will rise or fall through a level cut, and the cuts stay.
      const double caution = 1 + 0.25 * std::abs(downwards_[axis]);
      // Long rows are cut where they keep their alignment.
      for (int at = 0; at < length; at += axis == 0 && length >= 128 ? 4 : 1) {
        const double cost = caution * (longer(below[at], below.back()) +
                                       layer * (longer(at, length) + cost_of_a_face[axis]));
        if (cost < best.cost) best = {axis, box.min[axis] + at, cost};
      }
    }
    return best;
  }

  double work_of_a_sample_;
  Vec3d downwards_;
};

}  // namespace

std::vector<CellBox> share_domain(GrainSystem& grains, Step step) {
  const Case& setup = grains.setup;
  const Grid& grid = *setup.grid;
  const Ranks& ranks = grains.machine.ranks;
  std::vector<CellBox> boxes(ranks.size(), {{}, grid.cells});
  if (ranks.size() == 1) return boxes;

  const Space& space = grains.scale.space;
  const double side = grid.cell / grains.scale.metres;
  const Index owned = grains.owned();
  const auto all = static_cast<double>(std::max<std::int64_t>(ranks.sum(std::int64_t{owned}), 1));
  const double chance = std::min(1.0, std::min(4096.0 * ranks.size(), 1e6) / all);
  std::vector<Cell> samples;
  for (const WorkSample& sample : ranks.concatenate(sample_work(
           grains.machine.launcher, grains.grains(), space, chance * owned, owned, step))) {
    const Cell cell = (sample.position.as<double>() / side).as<int>();
    samples.push_back(lowest(highest(cell, Cell{}), grid.cells - Cell{1, 1, 1}));
  }
  const Bisection bisect(work_of_a_grain * static_cast<double>(grid.coupling->substeps) / chance,
                         setup.gravity == Vec3d{} ? Vec3d{} : normalized(setup.gravity));
  bisect({{}, grid.cells}, samples, boxes);

  const auto corner = [&](Cell cell) {
    Vec3l position = nearest(side * cell.as<double>());
    for (int axis = 0; axis < 3; ++axis) {
      if (cell[axis] == grid.cells[axis]) position[axis] = space.size[axis];
    }
    return position;
  };
  std::vector<Extent> extents;
  extents.reserve(boxes.size());
  for (const CellBox& box : boxes) extents.push_back({corner(box.min), corner(box.max)});
  grains.ownership.pin(std::move(extents));
  return boxes;
}

}  // namespace saltation
