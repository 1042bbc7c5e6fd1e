#include "solvers/particles/probes/cell_sums.hpp"

#include <algorithm>

namespace saltation {
namespace {

constexpr std::int64_t words_in_slab = 1 << 23;

int layers_in_slab(Cell cells, int width) {
  const std::int64_t layer = std::int64_t{cells.x} * cells.y * width;
  return static_cast<int>(std::clamp<std::int64_t>(words_in_slab / layer, 1, cells.z));
}

}  // namespace

CellSums::CellSums(const GrainSystem& system, const Sampling& grid, int width)
    : machine_(system.machine),
      layers_(layers_in_slab(grid.cells, width)),
      words_(machine_.device) {
  for (int axis = 0; axis < 3; ++axis)
    side_[axis] = (grid.box.max[axis] - grid.box.min[axis]) / grid.cells[axis];
  bins_ = {.low = system.scale.position(grid.box.min),
           .side = side_ / system.scale.metres,
           .cells = grid.cells,
           .width = width};
  const std::int64_t slabs = (grid.cells.z + layers_ - 1) / layers_;
  const auto first_layer = [&](int rank) {
    return std::min(grid.cells.z, layers_ * static_cast<int>(slabs * rank / machine_.ranks.size()));
  };
  const int rank = machine_.ranks.rank();
  own_box_ = {{0, 0, first_layer(rank)}, {grid.cells.x, grid.cells.y, first_layer(rank + 1)}};
}

std::size_t CellSums::bytes(const Sampling& grid, int width) {
  return sizeof(std::int64_t) * width * grid.cells.x * grid.cells.y *
         layers_in_slab(grid.cells, width);
}

void CellSums::sum(const Pass& add, const Pass& finish) {
  const Cell cells = bins_.cells;
  for (int z = 0; z < cells.z; z += layers_) {
    bins_.slab = Raster({{0, 0, z}, {cells.x, cells.y, std::min(z + layers_, cells.z)}});
    const std::size_t count = std::size_t{bins_.slab.count()} * bins_.width;
    bins_.words = words_.zeroed(count);
    add(bins_);
    const bool own = own_box_.contains({0, 0, z});
    if (machine_.ranks.size() > 1) {
      std::vector<std::int64_t> all = words_.read(count);
      machine_.ranks.sum(all);
      if (own) words_.write(all);
    }
    if (own) finish(bins_);
  }
}

}  // namespace saltation
