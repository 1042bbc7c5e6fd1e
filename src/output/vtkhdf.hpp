#pragma once

#include <filesystem>

#include "parallel/ranks.hpp"
#include "solvers/frame.hpp"

/// Frames as VTKHDF 1.0 unstructured grids of one partition.
namespace saltation::vtkhdf {

struct Moment {
  Step step;
  double time;
};

/// Collective. Each particle is a vertex cell, without which ParaView shows nothing.
void write_particles(const std::filesystem::path& path, Moment moment, const ParticleFrame& frame,
                     const Ranks& ranks);

void write_walls(const std::filesystem::path& path, Moment moment, const WallFrame& frame);

}  // namespace saltation::vtkhdf
