#pragma once

#include <filesystem>
#include <vector>

#include "output/hdf5.hpp"

/// Frames as VTKHDF 1.0 files.
namespace saltation::vtkhdf {

struct Moment {
  Step step;
  double time;
};

/// Gives a new file the attributes of every snapshot, and returns its group /VTKHDF.
hdf5::Group create_root(const hdf5::Group& file, Moment moment, std::string_view type,
                        std::int64_t partitions = 1);

/// Each process of a parallel ParaView reads whole partitions.
std::int64_t partitions_for(std::int64_t grains);

std::int64_t row_bytes(const FrameArray& array);

struct CellKind {
  std::uint8_t vtk_type;
  std::int64_t points;
};
inline constexpr CellKind vertex{1, 1};
inline constexpr CellKind line{3, 2};
inline constexpr CellKind triangle{5, 3};

/// Collective. A contact is a line, and a particle a vertex, without which ParaView shows nothing.
void write_cells(const std::filesystem::path& path, Moment moment, const ParticleFrame& frame,
                 CellKind kind, std::int64_t partitions, const Ranks& ranks);

void write_walls(const std::filesystem::path& path, Moment moment, const WallFrame& frame);

/// Collective. Image data with a point at the centre of each cell.
void write_grid(const std::filesystem::path& path, Moment moment, const GridFrame& frame,
                const Ranks& ranks);

}  // namespace saltation::vtkhdf
