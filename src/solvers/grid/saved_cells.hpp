#pragma once

#include <algorithm>

#include "kernels/grid/saved.hpp"
#include "solvers/grid/grid_system.hpp"
#include "solvers/state.hpp"

namespace saltation {

// In a checkpoint, a table of cells has the box of each rank in turn, x fastest. `serialize(cells,
// rows)` makes the launch that copies between the state and the rows of a few cells on the device.

void save_boxes(State& state, const std::vector<CellBox>& boxes, Table::Rows whose);
/// Refuses boxes that do not make up this case's grid.
std::vector<CellBox> saved_boxes(const SavedState& saved, const GridSystem& system);

/// The `serialize` of a field with one word for each stored cell.
template <class Word>
auto field_serializer(const GridSystem& system, Word* field, bool saving) {
  return [stored = system.block.stored, field, saving](const Raster& cells, Single<Word>* rows) {
    return Launch::of(
        SerializeField<Word>{stored, field, cells, reinterpret_cast<Word*>(rows), saving},
        cells.count(), 2 * sizeof(Word));
  };
}

/// Calls `visit(piece)` for a few whole rows of one plane of `box` at a time, in order.
template <class Visit>
void in_pieces(const CellBox& box, int row_length, Visit visit) {
  if (box.count() == 0) return;
  const int rows = std::max(1, (1 << 18) / row_length);
  for (int z = box.min.z; z < box.max.z; ++z) {
    for (int y = box.min.y; y < box.max.y; y += rows) {
      visit(Raster({{box.min.x, y, z}, {box.max.x, std::min(y + rows, box.max.y), z + 1}}));
    }
  }
}

template <class Row, class Serialize>
void save_cells(State& state, const Layout<Row>& layout, const GridSystem& system, Step step,
                Serialize serialize) {
  const Raster& owned = system.block.owned;
  Device& device = system.machine.device;
  std::vector<Row> rows(owned.count());
  Buffer<Row> staged(device);
  in_pieces(owned.box(), owned.box().size().x, [&](const Raster& piece) {
    device.launch(serialize(piece, staged.reserve(piece.count())), {piece.count(), nullptr, step},
                  StreamRole::main);
    device.fetch(&rows[owned.index(piece.box().min)], staged.data(), piece.count() * sizeof(Row),
                 StreamRole::main);
  });
  state.emplace_back(layout, std::move(rows), Table::Rows::of_each_rank);
}

template <class Row, class Serialize>
void restore_cells(const SavedState& saved, const Layout<Row>& layout, const GridSystem& system,
                   Step step, Serialize serialize) {
  if (saved.rows(layout) != system.grid.count())
    saved.refuse("its table \"" + layout.name + "\" does not fit this case's grid");
  Device& device = system.machine.device;
  Buffer<Row> staged(device);
  std::int64_t first = 0;
  for (const CellBox& box : saved_boxes(saved, system)) {
    const int length = box.size().x;
    in_pieces(box.within(system.block.owned.box()), length, [&](const Raster& piece) {
      const Vec3<Index> size = piece.size();
      std::vector<Row> rows = saved.read(layout, first + Raster(box).index(piece.box().min),
                                         (size.y - 1) * length + size.x);
      for (Index y = 1; y < size.y && size.x < static_cast<Index>(length); ++y) {
        std::copy_n(rows.begin() + y * length, size.x, rows.begin() + y * size.x);
      }
      rows.resize(piece.count());
      device.launch(serialize(piece, staged.assign(rows)), {piece.count(), nullptr, step},
                    StreamRole::main);
    });
    first += box.count();
  }
}

}  // namespace saltation
