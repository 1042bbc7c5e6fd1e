#include "solvers/grid/saved_cells.hpp"

#include <algorithm>

#include "base/vector_of.hpp"
#include "kernels/core/region.hpp"
#include "kernels/grid/runs.hpp"

namespace saltation {

namespace {

const Layout<Extent> boxes_layout{"cell_boxes", {{"min", &Extent::min}, {"max", &Extent::max}}};

constexpr int cells_at_a_time = 1 << 18;

std::vector<CellBox> saved_boxes(const SavedState& saved, const GridSystem& system) {
  std::vector<CellBox> boxes;
  std::int64_t cells = 0;
  for (const auto& [min, max] : saved.all(boxes_layout)) {
    cells += boxes.emplace_back(CellBox{min.as<int>(), max.as<int>()})
                 .within({{}, system.grid.cells})
                 .count();
  }
  if (cells != system.grid.count())
    saved.refuse("its boxes of cells do not make up this case's grid");
  return boxes;
}

}  // namespace

void save_boxes(State& state, const std::vector<CellBox>& boxes, Table::Rows whose) {
  const auto widened = [](const CellBox& box) {
    return Extent{box.min.as<std::int64_t>(), box.max.as<std::int64_t>()};
  };
  state.emplace_back(boxes_layout, vector_of(boxes, widened), whose);
}

void save_cells(State& state, const std::vector<CellTable>& tables, const GridSystem& system,
                Step step) {
  const Raster& owned = system.block.owned;
  Device& device = system.machine.device;
  for (const CellTable& table : tables) {
    const std::size_t width = table.layout.row_bytes;
    const auto words =
        std::make_shared<std::vector<std::uint32_t>>((owned.count() * width + 3) / 4);
    Buffer<std::byte> staged(device);
    for (const CellBox& box : pieces_of(owned.box(), cells_at_a_time)) {
      const Raster piece(box);
      device.launch(table.serialize(piece, staged.reserve(piece.count() * width), true),
                    {piece.count(), nullptr, step}, StreamRole::main);
      device.fetch(reinterpret_cast<std::byte*>(words->data()) + owned.index(box.min) * width,
                   staged.data(), piece.count() * width, StreamRole::main);
    }
    state.emplace_back(table.layout, words);
  }
}

void restore_cells(const SavedState& saved, const std::vector<CellTable>& tables,
                   const GridSystem& system, Step step) {
  Device& device = system.machine.device;
  for (const CellTable& table : tables) {
    if (saved.format() < table.since) continue;
    if (saved.rows(table.layout) != system.grid.count())
      saved.refuse("its table \"" + table.layout.name + "\" does not fit this case's grid");
    const std::size_t width = table.layout.row_bytes;
    Buffer<std::byte> staged(device);
    std::int64_t first = 0;
    for (const CellBox& box : saved_boxes(saved, system)) {
      const CellBox own = box.within(system.block.owned.box());
      const int length = std::max(box.size().x, 1);
      // Whole rows of one plane are read, and then cut to this rank's.
      const int most_rows = std::min(cells_at_a_time / length + 1, own.size().y);
      for (const CellBox& part : pieces_of(own, std::int64_t{most_rows} * own.size().x)) {
        const Raster piece(part);
        const Vec3<Index> size = piece.size();
        const Index count = (size.y - 1) * length + size.x;
        std::vector<std::byte> rows(count * width);
        saved.read_into(table.layout, first + Raster(box).index(part.min), count, rows.data());
        for (Index y = 1; y < size.y && size.x < static_cast<Index>(length); ++y)
          std::copy_n(&rows[width * y * length], width * size.x, &rows[width * y * size.x]);
        rows.resize(piece.count() * width);
        device.launch(table.serialize(piece, staged.assign(rows), false),
                      {piece.count(), nullptr, step}, StreamRole::main);
      }
      first += box.count();
    }
  }
}

}  // namespace saltation
