#pragma once

#include "case/case.hpp"
#include "kernels/particles/wall_contact/map_elements.hpp"

namespace saltation {

/// A wall's surface in elements about 1.4 grains across, in SI units. Larger triangles and faces
/// are cut up. Much smaller elements are joined into clusters, which show one value.
class MappedWall {
 public:
  /// A triangle to look at.
  struct Piece {
    Triangle triangle;
    Index cluster;  ///< The number of one of its elements; no_index where there is nothing to show.
  };

  /// An element, and its share of a larger one.
  struct Heir {
    Index element;
    double share;
  };

  static constexpr double diameters_in_a_side = 1.4;
  static constexpr double most_elements = 1 << 22;
  /// A wall with more is drawn coarsely where it has nothing to show.
  static constexpr Index most_elements_drawn_alike = 1 << 15;

  MappedWall(const Shape& shape, const Domain& domain, double diameter);

  [[nodiscard]] Index elements() const { return static_cast<Index>(clusters_.size()); }
  [[nodiscard]] Index cluster_of(Index element) const { return clusters_[element]; }
  /// `loaded` says of each cluster whether it has anything to show. A large wall is drawn coarsely
  /// where it has not. A repeated triangle is drawn once.
  [[nodiscard]] std::vector<Piece> pieces(const std::vector<bool>& loaded) const;

  /// Checkpoints of format 1 have coarse elements: whole triangles, and at most 128 along a face.
  [[nodiscard]] Index coarse_elements() const { return coarse_elements_; }
  [[nodiscard]] std::vector<Heir> heirs_of(Index coarse_element) const;

  std::vector<Chart> charts;
  std::vector<dem::MapLayout> layouts;   ///< For each of facets_of(shape).
  std::optional<double> stretched_side;  ///< Of its elements, if finer ones would be too many.

 private:
  /// A face of an analytic shape, or a triangle of a mesh.
  struct Face {
    std::optional<Triangle> outline;  ///< Of a triangle, whose longest edge comes first.
    dem::MapLayout layout;
    Index first;  ///< The number of its first element.
    Index coarse_first, coarse_columns, coarse_rows;
  };

  /// Returns how many elements the charts have.
  double cut(const Shape& shape, const Domain& domain, double diameter, double side);
  void join_small_elements(double diameter, double side);
  /// The part of a face in one column, from one row up to another.
  [[nodiscard]] std::vector<Triangle> strip(const Face& face, Index column, Index from,
                                            Index until) const;
  /// Its columns and rows.
  [[nodiscard]] std::pair<Index, Index> size_of(const Face& face) const;

  std::vector<Face> faces_;
  std::vector<Index> clusters_;  ///< For each element.
  std::vector<float> areas_;     ///< For each element.
  Index coarse_elements_ = 0;
};

double area_of(const Triangle& triangle);

}  // namespace saltation
