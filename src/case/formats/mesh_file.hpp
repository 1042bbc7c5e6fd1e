#pragma once

#include <filesystem>
#include <istream>
#include <vector>

#include "case/case.hpp"

namespace saltation {

/// The triangles of an OBJ file, if its name says so, or else of an STL file. Throws an Error that
/// names the file, and its format if that is another.
std::vector<Triangle> read_mesh_file(const std::filesystem::path& file);

inline constexpr std::size_t max_triangles = 50'000'000;
inline constexpr auto too_many_triangles =
    "more than the limit of 50 million triangles; export a coarser mesh";

/// Every triangle of an ASCII or binary STL file, in the file's order and units. Normals are
/// ignored: walls are two-sided. Throws an Error that names the file.
std::vector<Triangle> read_stl(std::istream& input, const std::string& name);

/// The faces of a Wavefront OBJ file, cut into triangles, in the file's order and units. Throws an
/// Error that names the file and line.
std::vector<Triangle> read_obj(std::istream& input, const std::string& name);

}  // namespace saltation
