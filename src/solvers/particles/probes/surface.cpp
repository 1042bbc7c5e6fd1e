#include "solvers/particles/probes/surface.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "base/vector_of.hpp"

namespace saltation::dem {
namespace {

/// The share of the height that is left out at the summit, and at the foot.
constexpr double trimmed_share = 0.2;
/// How many column widths a top may stand apart from those around it.
constexpr double greatest_jump = 2;

/// A point of the surface, seen from the side.
struct Mark {
  double distance, height;
};

double median_height(std::vector<double> heights) {
  const auto middle = heights.begin() + (std::ssize(heights) - 1) / 2;
  std::ranges::nth_element(heights, middle);
  return *middle;
}

/// Leaves out grains in flight, and lone ones.
std::vector<Vec3d> settled_tops(const Surface& surface) {
  std::vector<Vec3d> settled;
  for (int column = 0; column < std::ssize(surface.tops); ++column) {
    const std::optional<Vec3d>& top = surface.tops[column];
    if (!top) continue;
    const int x = column % surface.count_x;
    const int y = column / surface.count_x;
    std::vector<double> around;
    for (int j = std::max(y - 1, 0); j < std::min(y + 2, surface.count_y); ++j) {
      for (int i = std::max(x - 1, 0); i < std::min(x + 2, surface.count_x); ++i) {
        if (const auto& other = surface.tops[j * surface.count_x + i]) around.push_back(other->z);
      }
    }
    if (around.size() > 1 &&
        std::abs(top->z - median_height(around)) <= greatest_jump * surface.width)
      settled.push_back(*top);
  }
  return settled;
}

/// The centroid of the tops, with weights under which the grains around the foot hardly count.
Vec3d middle_of(const std::vector<Vec3d>& tops, double width) {
  const double foot = std::ranges::min(tops, {}, &Vec3d::z).z - 1e-3 * width;
  Vec3d sum{};
  double weights = 0;
  for (const Vec3d top : tops) {
    const double weight = (top.z - foot) * (top.z - foot);
    sum += weight * top;
    weights += weight;
  }
  return sum / weights;
}

Mark mean_of(const std::vector<Mark>& marks) {
  Mark mean{};
  for (const Mark& mark : marks) {
    mean.distance += mark.distance / static_cast<double>(marks.size());
    mean.height += mark.height / static_cast<double>(marks.size());
  }
  return mean;
}

/// By least squares.
double gradient_of(const std::vector<Mark>& marks) {
  const Mark mean = mean_of(marks);
  double rise = 0;
  double run = 0;
  for (const Mark& mark : marks) {
    rise += (mark.distance - mean.distance) * (mark.height - mean.height);
    run += (mark.distance - mean.distance) * (mark.distance - mean.distance);
  }
  return rise / run;
}

/// Distances grow downhill.
std::vector<Mark> side_view(const std::vector<Vec3d>& tops, HeapShape shape, double width) {
  const Vec3d middle = middle_of(tops, width);
  std::vector<Mark> marks;
  for (const Vec3d top : tops) {
    const Vec3d offset{top.x - middle.x, shape == HeapShape::cone ? top.y - middle.y : 0, 0};
    marks.push_back({shape == HeapShape::slope ? offset.x : length(offset), top.z});
  }
  if (shape == HeapShape::slope && gradient_of(marks) > 0) {
    for (Mark& mark : marks) mark.distance = -mark.distance;
  }
  return marks;
}

/// The mean of each strip that holds marks, in order of distance.
std::vector<Mark> profile_of(const std::vector<Mark>& marks, double width) {
  std::map<double, std::vector<Mark>> strips;
  for (const Mark& mark : marks) strips[std::floor(mark.distance / width)].push_back(mark);
  return vector_of(strips, [](const auto& strip) { return mean_of(strip.second); });
}

/// Where a profile that begins above a height first falls to it.
double crossing(const std::vector<Mark>& profile, double height) {
  const auto below = std::ranges::find_if(profile, [&](Mark m) { return m.height <= height; });
  const Mark above = *std::prev(below);
  return std::lerp(above.distance, below->distance,
                   (above.height - height) / (above.height - below->height));
}

/// A surface that falls by less than a column's width has no flank, and is kept whole.
void keep_flank(std::vector<Mark>& marks, double width) {
  std::vector<Mark> profile = profile_of(marks, width);
  profile.erase(profile.begin(), std::ranges::max_element(profile, {}, &Mark::height));
  const double summit = profile.front().height;
  const double fall = summit - std::ranges::min(profile, {}, &Mark::height).height;
  if (fall < width) return;
  const double from = crossing(profile, summit - trimmed_share * fall);
  const double to = crossing(profile, summit - (1 - trimmed_share) * fall);
  const double reach = std::max((to - from) / 2, 1.5 * width);
  std::erase_if(marks,
                [&](Mark mark) { return std::abs(mark.distance - (from + to) / 2) > reach; });
}

bool spans(const std::vector<Mark>& marks, double width) {
  if (marks.empty()) return false;
  const auto [first, last] = std::ranges::minmax(marks, {}, &Mark::distance);
  return last.distance - first.distance >= width;
}

}  // namespace

double flank_angle(const Surface& surface, HeapShape shape) {
  constexpr double none = std::numeric_limits<double>::quiet_NaN();
  const std::vector<Vec3d> tops = settled_tops(surface);
  if (tops.empty()) return none;
  std::vector<Mark> marks = side_view(tops, shape, surface.width);
  keep_flank(marks, surface.width);
  return spans(marks, surface.width) ? std::atan(0 - gradient_of(marks)) : none;
}

}  // namespace saltation::dem
