#pragma once

#include "kernels/core/vec.hpp"

namespace saltation::dem {

/// What a grain keeps of its time in a zone.
struct alignas(8) Stay {
  double steps;  ///< Inside, up to the last sample.
  Step since;    ///< That sample.
  Vec3f place;   ///< Where it was then, against the zone as that is written.
  std::uint32_t known;
};

}  // namespace saltation::dem
