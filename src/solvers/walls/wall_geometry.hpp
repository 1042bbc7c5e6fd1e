#pragma once

#include <span>

#include "case/case.hpp"
#include "kernels/walls/walls.hpp"
#include "solvers/units.hpp"

namespace saltation {

/// In SI units, without triangles that have no area.
std::vector<Facet> facets_of(const Shape& shape);

/// The facets of all walls, each in its own frame, and the trees that find them.
struct WallGeometry {
  /// Both lengths are in the units' own. A grain of `largest_radius` may touch a surface of
  /// revolution in a ring, which it then meets on two sides. With a `swelling` the walls are those
  /// of a grid, whose meshes are mended.
  WallGeometry(const std::vector<Wall>& walls, const Units& units, double swelling,
               double largest_radius = 0);

  std::vector<Facet> facets;
  std::vector<Index> sources;  ///< For each facet, its place in facets_of() its wall's shape,
                               ///< unless that was mended.
  std::vector<TreeNode> nodes;
  std::vector<Enclosure> enclosures;  ///< For each node.
  /// For each wall, how far it reaches from its axis of rotation.
  std::vector<double> sweep;

 private:
  struct Leaf {
    Vec3d middle;
    Index source;
  };

  /// The facets of a wall that enclose one thing.
  struct Part {
    std::span<Leaf> leaves;
    Enclosure enclosure;
    bool ordered;  ///< Whether it must be asked after the parts before it.
  };

  void add_wall(const Wall& wall, const Units& units, double swelling, double largest_radius);
  void add_parts(std::span<Part> parts, const std::vector<Facet>& unsorted);
  void add_tree(std::span<Leaf> leaves, const std::vector<Facet>& unsorted);
};

}  // namespace saltation
