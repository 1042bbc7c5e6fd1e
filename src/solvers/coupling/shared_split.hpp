#pragma once

#include "kernels/grid/block.hpp"
#include "solvers/particles/grain_system.hpp"

namespace saltation {

/// A box for each rank, cut on cell faces, that grains and cells share. The grains keep to it from
/// their next rebuild on. Calls are collective.
class SharedSplit {
 public:
  SharedSplit(GrainSystem& grains, Step step);

  [[nodiscard]] const std::vector<CellBox>& boxes() const { return boxes_; }
  /// Cuts anew once uneven work has lost more time than moving the cells takes, and says so.
  bool balance(Step step);

 private:
  /// Cells of some of the grains, and the work that each stands for.
  struct Census {
    std::vector<Cell> cells;
    double work;
  };

  [[nodiscard]] Census count_grains(Step step) const;
  [[nodiscard]] std::vector<CellBox> cut(Census census) const;
  void adopt(std::vector<CellBox> boxes);

  GrainSystem& grains_;
  const Grid& grid_;
  std::vector<CellBox> boxes_;
  Step looked_at_;
  double lost_ = 0;
};

}  // namespace saltation
