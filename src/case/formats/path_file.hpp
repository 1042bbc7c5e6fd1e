#pragma once

#include <filesystem>
#include <vector>

#include "base/units.hpp"
#include "kernels/core/vec.hpp"

namespace saltation {

struct Waypoint {
  double time;
  Vec3d position;
  Vec3d angles;  ///< About x, then y, then z, all of them the world's axes.
};

/// At least two rows with rising times, in SI units. `length` is the unit of the lengths whose
/// columns name none. Throws an Error that names the file and the line.
std::vector<Waypoint> read_path_file(const std::filesystem::path& file, const Unit& length);

}  // namespace saltation
