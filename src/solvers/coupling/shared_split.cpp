#include "solvers/coupling/shared_split.hpp"

#include <algorithm>
#include <numeric>

namespace saltation {
namespace {

/// Work is counted in steps of a cell.
constexpr double work_of_a_grain = 3;
/// Cells move to other ranks through the host, which takes a GPU far more steps than a CPU.
constexpr double work_of_a_move_on_gpu = 4000;
constexpr double work_of_a_move_on_cpu = 20;
constexpr Step steps_between_looks = 256;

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
      // Grains will rise or fall through a level cut.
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

/// Of a step of the fluid with its substeps.
double longest_work(const std::vector<CellBox>& boxes, const std::vector<Cell>& samples,
                    double work_of_a_sample) {
  std::int64_t grains = 0;
  std::int64_t cells = 0;
  for (const CellBox& box : boxes) {
    const auto inside = [&](Cell cell) { return box.contains(cell); };
    grains = std::max<std::int64_t>(grains, std::ranges::count_if(samples, inside));
    cells = std::max(cells, box.count());
  }
  return work_of_a_sample * static_cast<double>(grains) + static_cast<double>(cells);
}

}  // namespace

SharedSplit::SharedSplit(GrainSystem& grains, Step step)
    : grains_(grains), grid_(*grains.setup.grid), boxes_{{{}, grid_.cells}}, looked_at_(step) {
  if (grains.machine.ranks.size() > 1) adopt(cut(count_grains(step)));
}

bool SharedSplit::balance(Step step) {
  const int ranks = grains_.machine.ranks.size();
  if (ranks == 1 || step < looked_at_ + steps_between_looks) return false;
  const Step steps = step - std::exchange(looked_at_, step);
  const Census census = count_grains(step);
  std::vector<CellBox> better = cut(census);
  const double now = longest_work(boxes_, census.cells, census.work);
  const double best = longest_work(better, census.cells, census.work);
  if (now < 1.1 * best) return false;
  lost_ +=
      (now - best) * static_cast<double>(steps) / static_cast<double>(grid_.coupling->substeps);
  const double move =
      grains_.machine.device.info().gpu ? work_of_a_move_on_gpu : work_of_a_move_on_cpu;
  if (lost_ < move * static_cast<double>(grid_.count()) / ranks) return false;
  lost_ = 0;
  adopt(std::move(better));
  return true;
}

SharedSplit::Census SharedSplit::count_grains(Step step) const {
  Machine& machine = grains_.machine;
  const Index owned = grains_.owned();
  const auto all =
      static_cast<double>(std::max<std::int64_t>(machine.ranks.sum(std::int64_t{owned}), 1));
  const double chance = std::min(1.0, std::min(2048.0 * machine.ranks.size(), 2e5) / all);
  Census census{{}, work_of_a_grain * static_cast<double>(grid_.coupling->substeps) / chance};
  for (const WorkSample& sample : machine.ranks.concatenate(sample_work(
           machine.launcher, grains_.grains(), grains_.scale.space, chance * owned, owned, step))) {
    const Cell cell = (grains_.scale.metres / grid_.cell * sample.position.as<double>()).as<int>();
    census.cells.push_back(lowest(highest(cell, Cell{}), grid_.cells - Cell{1, 1, 1}));
  }
  return census;
}

std::vector<CellBox> SharedSplit::cut(Census census) const {
  const Vec3d gravity = grains_.setup.gravity;
  std::vector<CellBox> boxes(grains_.machine.ranks.size());
  const Bisection bisect(census.work, gravity == Vec3d{} ? gravity : normalized(gravity));
  bisect({{}, grid_.cells}, census.cells, boxes);
  return boxes;
}

void SharedSplit::adopt(std::vector<CellBox> boxes) {
  boxes_ = std::move(boxes);
  const auto corner = [&](Cell cell) {
    Vec3l position = nearest(grid_.cell / grains_.scale.metres * cell.as<double>());
    for (int axis = 0; axis < 3; ++axis) {
      if (cell[axis] == grid_.cells[axis]) position[axis] = grains_.scale.space.size[axis];
    }
    return position;
  };
  std::vector<Extent> extents;
  extents.reserve(boxes_.size());
  for (const CellBox& box : boxes_) extents.push_back({corner(box.min), corner(box.max)});
  grains_.ownership.pin(std::move(extents));
}

}  // namespace saltation
