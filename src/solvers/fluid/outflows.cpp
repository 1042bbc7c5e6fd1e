#include "solvers/fluid/outflows.hpp"

#include "kernels/core/random.hpp"
#include "solvers/grid/face_patches.hpp"

namespace saltation::lbm {

const Layout<Outflows::Row> Outflows::layout{
    "outflows", {{"cell", &Row::cell}, {"face", &Row::face}, {"velocity", &Row::velocity}}};

Outflows::Outflows(const GridSystem& system, const Scene& faces, const SavedState* saved)
    : system_(system), values_(system.machine.device) {
  const CellBox& owned = system.block.owned.box();
  const Vec3d initial = system.units.velocity(system.grid.fluid->initial_velocity);
  for (int face = 0; face < 6; ++face) {
    const Raster cells(cells_on(face, system.grid.cells).within(owned));
    const auto outwards = static_cast<float>(dot(initial, direction(facing(face)).as<double>()));
    for (Index item = 0; item < cells.count(); ++item) {
      const Cell cell = cells.cell(item);
      if (faces.patches[faces.patch_at(face, test_point(cell))].flow != FlowRule::outlet) continue;
      first_rows_.push_back({cell.as<std::int64_t>(), face, outwards});
    }
  }
  if (first_rows_.empty()) return;
  std::vector<float> values(view().first(6));
  for (const Row& row : saved != nullptr ? saved->all(layout) : first_rows_) {
    if (owned.contains(row.cell.as<int>()) && row.face >= 0 && row.face < 6)
      values[index_of(row)] = row.velocity;
  }
  values_ = Buffer<float>(system.machine.device, values);
}

std::vector<Outflows::Row> Outflows::rows() const {
  const std::vector<float> values = values_.read(values_.capacity());
  std::vector<Row> rows = first_rows_;
  for (Row& row : rows) row.velocity = values[index_of(row)];
  return rows;
}

std::uint64_t Outflows::hash() const {
  return sum_over(rows(), [&](const Row& row) {
    const std::uint64_t place = combine(system_.block.id(row.cell.as<int>()), row.face);
    return combine(place, bits_as<std::uint32_t>(row.velocity));
  });
}

void Outflows::save(State& state) const {
  state.emplace_back(layout, rows(), Table::Rows::of_each_rank);
}

}  // namespace saltation::lbm
