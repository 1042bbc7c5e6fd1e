#pragma once

#include "kernels/core/elementary.hpp"
#include "kernels/core/vec.hpp"

namespace saltation {

using Cell = Vec3<int>;

/// The cells from `min` up to, and without, `max`.
struct CellBox {
  Cell min, max;

  [[nodiscard]] SALTATION_HD Cell size() const { return highest(max - min, Cell{}); }
  [[nodiscard]] SALTATION_HD std::int64_t count() const {
    return std::int64_t{size().x} * size().y * size().z;
  }
  [[nodiscard]] SALTATION_HD bool contains(Cell c) const {
    return c.x >= min.x && c.y >= min.y && c.z >= min.z && c.x < max.x && c.y < max.y &&
           c.z < max.z;
  }
  [[nodiscard]] SALTATION_HD CellBox within(const CellBox& other) const {
    return {highest(min, other.min), lowest(max, other.max)};
  }
  [[nodiscard]] SALTATION_HD CellBox shifted(Cell by) const { return {min + by, max + by}; }
};

/// Divides any Index by one number without a division (Granlund and Montgomery 1994).
class Divisor {
 public:
  Divisor() = default;
  explicit Divisor(Index value) {
    while ((std::uint64_t{1} << shift_) < value) ++shift_;
    factor_ = static_cast<Index>((((std::uint64_t{1} << shift_) - value) << 32) / value + 1);
  }
  [[nodiscard]] SALTATION_HD Index into(Index n) const {
    return static_cast<Index>(((std::uint64_t{n} * factor_ >> 32) + n) >> shift_);
  }

 private:
  Index factor_ = 1, shift_ = 0;
};

/// Numbers the cells of a box, x fastest.
class Raster {
 public:
  Raster() = default;
  explicit Raster(const CellBox& box)
      : box_(box),
        size_(box.size().as<Index>()),
        row_(greater(size_.x, 1U)),
        column_(greater(size_.y, 1U)) {}

  [[nodiscard]] SALTATION_HD const CellBox& box() const { return box_; }
  [[nodiscard]] SALTATION_HD Vec3<Index> size() const { return size_; }
  [[nodiscard]] SALTATION_HD Index count() const { return size_.x * size_.y * size_.z; }
  [[nodiscard]] SALTATION_HD Cell cell(Index index) const {
    const Index row = row_.into(index);
    const Index z = column_.into(row);
    return box_.min + Vec3<Index>{index - row * size_.x, row - z * size_.y, z}.as<int>();
  }
  [[nodiscard]] SALTATION_HD Index index(Cell cell) const {
    const auto [x, y, z] = (cell - box_.min).as<Index>();
    return (z * size_.y + y) * size_.x + x;
  }

 private:
  CellBox box_{};
  Vec3<Index> size_{};
  Divisor row_, column_;
};

/// A few fields over the stored cells, one after another.
template <class Word>
struct PlanesOf {
  Word* data;
  Index cells;

  [[nodiscard]] SALTATION_HD Word& operator()(int plane, std::size_t index) const {
    return data[std::size_t{cells} * plane + index];
  }
};

/// A stored cell, and what to add to its index to go one cell up or down each axis.
struct Neighbourhood {
  Index index;
  Vec3<Index> up, down;

  /// Each part of `offset` is -1, 0 or 1.
  [[nodiscard]] SALTATION_HD Index beside(Cell offset) const {
    const auto part = [](int by, Index up, Index down) { return by > 0 ? up : by < 0 ? down : 0; };
    return index + part(offset.z, up.z, down.z) + part(offset.y, up.y, down.y) +
           part(offset.x, up.x, down.x);
  }
};

struct Site : Neighbourhood {
  /// Where the links along x are kept: with the cell at their upper end, but for those that leave
  /// the stored box, which come after the last cell, row by row. Halos and faces then find them
  /// side by side in memory.
  struct {
    Index behind;
    Neighbourhood ahead;
  } seam;
};

/// One rank's part of the grid. Cells have their coordinates in the whole grid, which ghosts across
/// a periodic face continue. The stored box wraps round on itself, so a periodic axis that is not
/// cut needs no ghosts.
struct Block {
  Raster owned;
  Raster stored;  ///< With the ghosts. It indexes all fields.
  Cell cells;     ///< Of the whole grid.
  Vec3<bool> periodic;

  /// Its offsets go `Reach` cells at a time.
  template <int Reach = 1>
  [[nodiscard]] SALTATION_HD Site site(Cell cell) const {
    const Vec3<Index> at = (cell - stored.box().min).as<Index>();
    const Vec3<Index> n = stored.size();
    const auto up = [](Index from, Index size) {
      Index to = from;
      for (int k = 0; k < Reach; ++k) to = to + 1 < size ? to + 1 : 0;
      return to - from;
    };
    const auto down = [](Index from, Index size) {
      Index to = from;
      for (int k = 0; k < Reach; ++k) to = (to > 0 ? to : size) - 1;
      return to - from;
    };
    const Index row = at.z * n.y + at.y;
    const auto column = [&](Index first, Index pitch) {
      return Neighbourhood{row * pitch + first,
                           {0, up(at.y, n.y) * pitch, up(at.z, n.z) * n.y * pitch},
                           {0, down(at.y, n.y) * pitch, down(at.z, n.z) * n.y * pitch}};
    };
    const bool last = at.x + 1 == n.x;
    Site site{column(at.x, n.x),
              {at.x == 0 ? stored.count() + row : row * n.x + at.x,
               column(last ? stored.count() : at.x + 1, last ? 1 : n.x)}};
    site.up.x = up(at.x, n.x);
    site.down.x = down(at.x, n.x);
    return site;
  }

  [[nodiscard]] SALTATION_HD bool in_domain(Cell cell) const {
    return CellBox{{}, cells}.contains(cell);
  }

  /// The cell of the domain of which `cell` is a periodic image.
  [[nodiscard]] SALTATION_HD Cell wrapped(Cell cell) const {
    const auto wrap = [](int c, int n, bool wraps) {
      while (wraps && c < 0) c += n;
      while (wraps && c >= n) c -= n;
      return c;
    };
    return {wrap(cell.x, cells.x, periodic.x), wrap(cell.y, cells.y, periodic.y),
            wrap(cell.z, cells.z, periodic.z)};
  }

  /// The same on any split.
  [[nodiscard]] SALTATION_HD std::uint64_t id(Cell cell) const {
    return (static_cast<std::uint64_t>(cell.z) * cells.y + cell.y) * cells.x + cell.x;
  }
  [[nodiscard]] Cell cell_of(std::int64_t id) const {
    return Vec3l{id % cells.x, id / cells.x % cells.y, id / cells.x / cells.y}.as<int>();
  }
};

}  // namespace saltation
