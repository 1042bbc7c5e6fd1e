#pragma once

#include "case/case.hpp"
#include "kernels/walls/tiles.hpp"

namespace saltation {

/// A wall's surface in tiles about 1.4 grains across, in SI units. Larger triangles and faces
/// are cut up. Much smaller tiles are joined into patches, which show one value.
class TiledWall {
 public:
  /// A triangle to look at.
  struct Piece {
    Triangle triangle;
    Index patch;  ///< The number of one of its tiles; no_index where there is nothing to show.
  };

  /// A tile, and its share of a larger one.
  struct Heir {
    Index tile;
    double share;
  };

  static constexpr double diameters_in_a_side = 1.4;
  static constexpr double most_tiles = 1 << 22;
  /// A wall with more is drawn coarsely where it has nothing to show.
  static constexpr Index most_tiles_drawn_alike = 1 << 15;

  TiledWall(const Shape& shape, const Domain& domain, double diameter);

  [[nodiscard]] Index tiles() const { return static_cast<Index>(patches_.size()); }
  [[nodiscard]] Index patch_of(Index tile) const { return patches_[tile]; }
  /// `loaded` says of each patch whether it has anything to show. A large wall is drawn coarsely
  /// where it has not. A repeated triangle is drawn once.
  [[nodiscard]] std::vector<Piece> pieces(const std::vector<bool>& loaded) const;

  /// Checkpoints of format 1 have coarse tiles: whole triangles, and at most 128 along a face.
  [[nodiscard]] Index coarse_tiles() const { return coarse_tiles_; }
  [[nodiscard]] std::vector<Heir> heirs_of(Index coarse_tile) const;

  std::vector<Chart> charts;
  std::vector<Tiling> tilings;           ///< For each of facets_of(shape).
  std::optional<double> stretched_side;  ///< Of its tiles, if finer ones would be too many.

 private:
  /// A face of an analytic shape, or a triangle of a mesh.
  struct Face {
    std::optional<Triangle> outline;  ///< Of a triangle, whose longest edge comes first.
    Tiling tiling;
    Index first;  ///< The number of its first tile.
    Index coarse_first, coarse_columns, coarse_rows;
  };

  /// Returns how many tiles the charts have.
  double cut(const Shape& shape, const Domain& domain, double diameter, double side);
  void join_small_tiles(double diameter, double side);
  /// The part of a face in one column, from one row up to another.
  [[nodiscard]] std::vector<Triangle> strip(const Face& face, Index column, Index from,
                                            Index until) const;
  /// Its columns and rows.
  [[nodiscard]] std::pair<Index, Index> size_of(const Face& face) const;

  std::vector<Face> faces_;
  std::vector<Index> patches_;  ///< For each tile.
  std::vector<float> areas_;    ///< For each tile.
  Index coarse_tiles_ = 0;
};

double area_of(const Triangle& triangle);

}  // namespace saltation
