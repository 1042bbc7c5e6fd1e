#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "case/over_time.hpp"
#include "case/region.hpp"

// The probes of a case with grains. One without a group takes all grains. One that `follows` a wall
// is written where that is written, and moves with it.

namespace saltation {

struct ParticleProbeSettings {
  std::string name;
  std::optional<int> group;
  std::optional<Region> region;
  std::optional<int> inside;  ///< The wall that holds the grains that count.
  std::optional<int> follows;
};

struct BulkProbeSettings {
  std::string name;
  std::optional<int> group;
  Region region;  ///< Inside the domain.
  std::optional<int> follows;
};

/// Times each grain's stay in a region.
struct ZoneProbeSettings {
  std::string name;
  std::optional<int> group;
  Region region;
  std::optional<int> follows;
  std::optional<double> every;  ///< The time between two samples.
};

/// A nozzle that fills a cone evenly.
struct SprayProbeSettings {
  std::string name;
  std::optional<int> group;  ///< The one that the series describes. All grains are coated.
  Vec3d from, direction;
  double angle;  ///< From one side of the cone to the other.
  OverTime<double> mass_rate;
  std::optional<int> follows;
  std::optional<double> every;
};

struct FlowProbeSettings {
  std::string name;
  std::optional<int> group;
  Vec3d point, normal;         ///< The normal has no part along a periodic axis.
  std::vector<Region> bounds;  ///< Grains count where they cross inside all of these: two at most.
};

/// A box that is cut into equal cells.
struct Sampling {
  Box box;
  Vec3<int> cells;
};

struct MixingProbeSettings {
  std::string name;
  int group;  ///< The one whose spread among all grains is measured.
  std::optional<Region> region;
  Sampling samples;
};

/// See EnergyClasses for what is left open.
struct CollisionProbeSettings {
  std::string name;
  double from;
  std::optional<std::array<double, 2>> energies;
  std::optional<int> classes;
};

enum class HeapShape { cone, ridge, slope };

struct ReposeProbeSettings {
  std::string name;
  std::optional<int> group;
  std::optional<Region> region;
  HeapShape shape;
  Vec3d up;
  Vec3d axis;  ///< At right angles to `up`. A ridge or a slope is level along it.
};

}  // namespace saltation
