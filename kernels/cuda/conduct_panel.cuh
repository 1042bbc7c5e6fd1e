#pragma once

#include "kernels/heat/conduct_passes.hpp"

namespace saltation::heat {

/// Values that move as one word.
template <int Count>
struct alignas(Count * sizeof(float)) Strip {
  float at[Count];
};

using PanelRow = Strip<panel_columns>;

template <int Rows>
struct Panel {
  PanelRow row[Rows];
};

/// The cells beside a panel in its plane.
template <int Rows>
struct Surround {
  Strip<Rows> west, east;
  PanelRow south, north;
};

/// Calls `visit(row, column)` with constants, so that panels stay in registers.
template <int Rows, class Visit>
__device__ __forceinline__ void each_in_panel(Visit visit) {
#pragma unroll
  for (int row = 0; row < Rows; ++row) {
#pragma unroll
    for (int column = 0; column < panel_columns; ++column) visit(row, column);
  }
}

/// Where a thread's panel lies in each plane of a field.
template <class Pass>
class Footprint {
  static constexpr int rows = Pass::rows;

 public:
  /// Only the cells over `written` are ever stored.
  __device__ Footprint(const Raster& stored, Cell corner, const CellBox& written)
      : stored_(stored) {
#pragma unroll
    for (int k = 0; k < panel_columns; ++k) {
      const int x = corner.x + k;
      columns_[k] = Pass::aligned && k > 0 ? columns_[0] + k : column_offset(x);
      if (x >= written.min.x && x < written.max.x) written_ |= column_bit(k);
    }
#pragma unroll
    for (int k = 0; k < rows; ++k) {
      const int y = corner.y + k;
      rows_[k] = row_offset(y);
      if (y >= written.min.y && y < written.max.y) written_ |= row_bit(k);
    }
  }

  [[nodiscard]] __device__ Index column_offset(int x) const { return place(0, x); }
  [[nodiscard]] __device__ Index row_offset(int y) const { return place(1, y) * stored_.size().x; }
  [[nodiscard]] __device__ Index plane_offset(int z) const { return place(2, z) * area(); }
  [[nodiscard]] __device__ Index plane_above(Index plane) const {
    return plane + area() == stored_.count() ? 0 : plane + area();
  }

  [[nodiscard]] __device__ PanelRow load_row(const float* field, Index offset) const {
    PanelRow row;
    if constexpr (Pass::aligned) {
      row =
          bits_as<PanelRow>(fetch(reinterpret_cast<const float4*>(field + (offset + columns_[0]))));
    } else {
#pragma unroll
      for (int k = 0; k < panel_columns; ++k) row.at[k] = fetch(field + (offset + columns_[k]));
    }
    return row;
  }

  [[nodiscard]] __device__ Strip<rows> load_column(const float* field, Index offset) const {
    Strip<rows> column;
#pragma unroll
    for (int k = 0; k < rows; ++k) column.at[k] = fetch(field + (offset + rows_[k]));
    return column;
  }

  [[nodiscard]] __device__ Panel<rows> load(const float* field, Index plane) const {
    Panel<rows> panel;
#pragma unroll
    for (int k = 0; k < rows; ++k) panel.row[k] = load_row(field, plane + rows_[k]);
    return panel;
  }

  __device__ void prefetch(const float* field, Index plane) const {
#pragma unroll
    for (int k = 0; k < rows; ++k) {
      saltation::prefetch(field + (plane + rows_[k] + columns_[0]));
    }
  }

  __device__ void store(float* field, Index plane, const Panel<rows>& panel) const {
    each_in_panel<rows>([&](int row, int column) {
      const unsigned needed = column_bit(column) | row_bit(row);
      if ((Pass::aligned && column > 0) || (written_ & needed) != needed) return;
      float* const cell = field + (plane + rows_[row] + columns_[column]);
      if constexpr (Pass::aligned) {
        *reinterpret_cast<float4*>(cell) = bits_as<float4>(panel.row[row]);
      } else {
        *cell = panel.row[row].at[column];
      }
    });
  }

 private:
  __device__ static constexpr unsigned column_bit(int k) { return 1U << k; }
  __device__ static constexpr unsigned row_bit(int k) { return 1U << (panel_columns + k); }

  /// The compiler would move a read-only load past a barrier, down to its first use.
  template <class Word>
  __device__ static Word fetch(const Word* word) {
    return Pass::steps == 1 ? __ldg(word) : Pass::aligned ? __ldcg(word) : *word;
  }

  [[nodiscard]] __device__ Index area() const { return stored_.size().x * stored_.size().y; }

  /// A single step needs no cell that is more than one outside.
  [[nodiscard]] __device__ Index place(int axis, int coordinate) const {
    const int at = coordinate - stored_.box().min[axis];
    const int size = stored_.size()[axis];
    return Pass::steps > 1 ? wrap_round(at, size) : at < 0 ? size - 1 : at < size ? at : 0;
  }

  const Raster& stored_;
  Index columns_[panel_columns], rows_[rows];
  unsigned written_ = 0;
};

}  // namespace saltation::heat
