#include "solvers/grid/saved_cells.hpp"

namespace saltation {

namespace {

struct SavedBox {
  Vec3l min, max;
};

const Layout<SavedBox> boxes_layout{"cell_boxes",
                                    {{"min", &SavedBox::min}, {"max", &SavedBox::max}}};

}  // namespace

void save_boxes(State& state, const std::vector<CellBox>& boxes, Table::Rows whose) {
  std::vector<SavedBox> rows;
  rows.reserve(boxes.size());
  for (const auto& [min, max] : boxes)
    rows.push_back({min.as<std::int64_t>(), max.as<std::int64_t>()});
  state.emplace_back(boxes_layout, std::move(rows), whose);
}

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

}  // namespace saltation
