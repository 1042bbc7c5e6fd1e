#include "solvers/walls/mapped_wall.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "kernels/core/random.hpp"
#include "solvers/walls/cluster_seeds.hpp"
#include "solvers/walls/drawing.hpp"
#include "solvers/walls/wall_geometry.hpp"

namespace saltation {
namespace {

/// The same for any order of the corners.
Triangle in_order(Triangle triangle) {
  std::ranges::sort(triangle, {}, [](Vec3d corner) {
    return std::array{corner.x, corner.y, corner.z};
  });
  return triangle;
}

struct TriangleHash {
  std::size_t operator()(const Triangle& triangle) const {
    std::uint64_t hash = 0;
    for (const Vec3d corner : triangle) {
      // Adding zero makes the two zeros one.
      for (int axis = 0; axis < 3; ++axis)
        hash = combine(hash, bits_as<std::uint64_t>(corner[axis] + 0.0));
    }
    return hash;
  }
};

Triangle longest_edge_first(Triangle triangle) {
  const auto edge = [&](int k) { return length(triangle.at((k + 1) % 3) - triangle.at(k)); };
  std::ranges::rotate(triangle, triangle.begin() + std::ranges::max({0, 1, 2}, {}, edge));
  return triangle;
}

/// The rectangle that stands on the first edge, and just holds the triangle.
Chart chart_round(const Triangle& triangle) {
  const auto& [a, b, c] = triangle;
  const Vec3d u = b - a;
  return {a, u, scale_add(-dot(c - a, u) / dot(u, u), u, c - a), {}, Chart::Kind::rectangle, 1, 1};
}

/// With elements of about this side, but no more than `most` along either.
Chart divided(Chart chart, double side, double most) {
  const auto parts = [&](double span, double least) {
    return static_cast<Index>(std::clamp(std::round(span / side), least, most));
  };
  const auto [from, to, height] = chart.profile;
  const bool round = chart.kind == Chart::Kind::revolved;
  chart.columns =
      parts(round ? 2 * std::numbers::pi * std::max(from, to) : length(chart.u), chart.columns);
  chart.rows = parts(length(round ? Vec3d{to - from, height, 0} : chart.v), chart.rows);
  return chart;
}

/// The part of a convex polygon of points (x, y, 1) whose product with `line` is not negative.
std::vector<Vec3d> clipped(const std::vector<Vec3d>& polygon, Vec3d line) {
  std::vector<Vec3d> kept;
  for (std::size_t k = 0; k < polygon.size(); ++k) {
    const Vec3d from = polygon[k];
    const Vec3d to = polygon[(k + 1) % polygon.size()];
    if (dot(from, line) >= 0) kept.push_back(from);
    if (dot(from, line) * dot(to, line) < 0)
      kept.push_back(scale_add(dot(from, line) / dot(from - to, line), to - from, from));
  }
  return kept;
}

}  // namespace

double area_of(const Triangle& triangle) {
  return length(cross(triangle[1] - triangle[0], triangle[2] - triangle[0])) / 2;
}

MappedWall::MappedWall(const Shape& shape, const Domain& domain, double diameter) {
  double side = diameters_in_a_side * diameter;
  double count = cut(shape, domain, diameter, side);
  while (count > most_elements) {
    side *= 1.05 * std::sqrt(count / most_elements);
    stretched_side = side;
    count = cut(shape, domain, diameter, side);
  }
  if (faces_.empty()) return;
  const auto [columns, rows] = size_of(faces_.back());
  clusters_.resize(faces_.back().first + columns * rows);
  std::iota(clusters_.begin(), clusters_.end(), 0);
  join_small_elements(diameter, side);
}

double MappedWall::cut(const Shape& shape, const Domain& domain, double diameter, double side) {
  faces_.clear();
  charts.clear();
  layouts.clear();
  coarse_elements_ = 0;
  Index elements = 0;
  double charted = 0;
  const auto add = [&](const std::optional<Triangle>& outline, Chart chart, const Chart& coarse,
                       dem::MapLayout::Kind kind) {
    chart.first = elements;
    const bool is_chart = kind == dem::MapLayout::chart;
    const dem::MapLayout layout{is_chart ? static_cast<Index>(charts.size()) : elements, kind};
    faces_.push_back({outline, layout, elements, coarse_elements_, coarse.columns, coarse.rows});
    if (is_chart) charts.push_back(chart);
    if (is_chart) charted += static_cast<double>(chart.columns) * chart.rows;
    elements += is_chart ? chart.columns * chart.rows : 1;
    coarse_elements_ += coarse.columns * coarse.rows;
  };
  std::unordered_map<Triangle, std::size_t, TriangleHash> known;
  for (const Facet& facet : facets_of(shape)) {
    if (!std::holds_alternative<Mesh>(shape)) {
      const Chart face = chart_of(facet, domain);
      if (!is_second_half(facet, layouts.size()))
        add({}, divided(face, side, 1e9), divided(face, 2 * diameter, 128), dem::MapLayout::chart);
      layouts.push_back(faces_.back().layout);
      continue;
    }
    const Triangle triangle = longest_edge_first({facet.a, facet.b, facet.c});
    const auto [entry, fresh] = known.try_emplace(in_order(triangle), faces_.size());
    const Chart face = chart_round(triangle);
    const Chart chart = divided(face, side, 1e9);
    const bool sliver = length(face.v) < 1e-3 * diameter;
    if (fresh) {
      add(triangle, chart, face,
          sliver ? dem::MapLayout::sliver
                 : (chart.columns > 2 ? dem::MapLayout::chart : dem::MapLayout::whole));
    }
    layouts.push_back(faces_[entry->second].layout);
  }
  return charted;
}

std::pair<Index, Index> MappedWall::size_of(const Face& face) const {
  if (face.layout.kind != dem::MapLayout::chart) return {1, 1};
  return {charts[face.layout.index].columns, charts[face.layout.index].rows};
}

std::vector<Triangle> MappedWall::strip(const Face& face, Index column, Index from,
                                        Index until) const {
  if (face.outline && face.layout.kind != dem::MapLayout::chart) return {*face.outline};
  const Chart& chart = charts[face.layout.index];
  const auto at = [&](double x, double y) { return Vec3d{x / chart.columns, y / chart.rows, 1}; };
  std::vector<Vec3d> polygon{at(column, from), at(column + 1, from), at(column + 1, until),
                             at(column, until)};
  const double least_area = 1e-9 * area_of({point_on(chart, polygon[0].x, polygon[0].y),
                                            point_on(chart, polygon[1].x, polygon[1].y),
                                            point_on(chart, polygon[2].x, polygon[2].y)});
  if (face.outline) {
    const double apex = dot((*face.outline)[2] - chart.origin, chart.u) / dot(chart.u, chart.u);
    polygon = clipped(clipped(polygon, {1, -apex, 0}), {-1, apex - 1, 1});
  }
  for (Vec3d& corner : polygon) corner = point_on(chart, corner.x, corner.y);
  std::vector<Triangle> triangles;
  for (std::size_t k = 2; k < polygon.size(); ++k) {
    const Triangle triangle{polygon[0], polygon[k - 1], polygon[k]};
    if (area_of(triangle) > least_area) triangles.push_back(triangle);
  }
  return triangles;
}

/// One contact on an element much smaller than a grain would show as a peak that no gauge would
/// find.
void MappedWall::join_small_elements(double diameter, double side) {
  areas_.resize(clusters_.size());
  std::vector<ClusterSeeds::Spot> small;
  std::vector<ClusterSeeds::Spot> large;
  std::vector<std::pair<Index, Index>> empty;
  for (const Face& face : faces_) {
    const auto [columns, rows] = size_of(face);
    const double least =
        face.layout.kind == dem::MapLayout::chart ? side * side / 2 : diameter * diameter / 4;
    for (Index k = 0; k < columns * rows; ++k) {
      ClusterSeeds::Spot spot{.element = face.first + k};
      double area = 0;
      for (const Triangle& piece : strip(face, k % columns, k / columns, k / columns + 1)) {
        area += area_of(piece);
        spot.centre += (area_of(piece) / 3) * (piece[0] + piece[1] + piece[2]);
        spot.normal += cross(piece[1] - piece[0], piece[2] - piece[0]);
      }
      areas_[spot.element] = static_cast<float>(area);
      if (area == 0 && k >= columns) empty.emplace_back(spot.element, spot.element - columns);
      if (area == 0 || face.layout.kind == dem::MapLayout::sliver) continue;
      (area < least ? small : large)
          .push_back({spot.centre / area, normalized(spot.normal), spot.element});
    }
  }
  if (!small.empty()) {
    ClusterSeeds seeds(side, small, large);
    for (const ClusterSeeds::Spot& spot : small) clusters_[spot.element] = seeds.nearest(spot);
  }
  // Rounding may put a contact just beside its triangle.
  for (const auto& [element, below] : empty) clusters_[element] = clusters_[below];
}

std::vector<MappedWall::Piece> MappedWall::pieces(const std::vector<bool>& loaded) const {
  std::vector<Piece> found;
  for (const Face& face : faces_) {
    const auto [columns, rows] = size_of(face);
    for (Index column = 0; column < columns; ++column) {
      const auto cluster = [&, stride = columns](Index row) {
        const Index own = clusters_[face.first + row * stride + column];
        return loaded[own] || elements() <= most_elements_drawn_alike ? own : no_index;
      };
      for (Index row = 0, until = 1; row < rows; row = until++) {
        while (until < rows && cluster(row) == no_index && cluster(until) == no_index) ++until;
        for (const Triangle& triangle : strip(face, column, row, until))
          found.push_back({triangle, cluster(row)});
      }
    }
  }
  return found;
}

std::vector<MappedWall::Heir> MappedWall::heirs_of(Index coarse_element) const {
  const Face& face =
      *std::prev(std::ranges::upper_bound(faces_, coarse_element, {}, &Face::coarse_first));
  const auto [columns, rows] = size_of(face);
  const auto range = [](std::uint64_t part, Index coarse, Index fine) {
    const auto from = static_cast<Index>(part * fine / coarse);
    return std::pair(from, std::max(from + 1, static_cast<Index>((part + 1) * fine / coarse)));
  };
  const Index place = coarse_element - face.coarse_first;
  const auto [left, right] = range(place % face.coarse_columns, face.coarse_columns, columns);
  const auto [low, high] = range(place / face.coarse_columns, face.coarse_rows, rows);
  std::vector<Heir> heirs;
  double area = 0;
  for (Index row = low; row < high; ++row) {
    for (Index column = left; column < right; ++column) {
      const Index element = face.first + row * columns + column;
      heirs.push_back({element, areas_[element]});
      area += areas_[element];
    }
  }
  for (Heir& heir : heirs) heir.share = area > 0 ? heir.share / area : 0;
  return heirs;
}

}  // namespace saltation
