#pragma once

#include "case/case.hpp"

namespace saltation {

Box bounds(const Region& region);
Box bounds(const Mesh& mesh);
double volume(const Region& region);
/// The diameter of the largest sphere that fits inside.
double width(const Region& region);
/// The greatest dot product of a point of the region with a unit vector.
double reach_along(const Region& region, Vec3d direction);
std::array<Vec3d, 8> corners(const Box& box);
double longest_side(const Box& box);

double sphere_volume(double diameter);
double mean_volume(const Diameter& diameter);

}  // namespace saltation
