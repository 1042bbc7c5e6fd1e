#pragma once

#include <optional>
#include <string>
#include <vector>

#include "case/region.hpp"
#include "kernels/grid/rules.hpp"

// The part of a Case that lives on the grid, in SI units.

namespace saltation {

/// A cell names the wall that fills it in one byte.
inline constexpr std::size_t most_grid_walls = 254;
inline constexpr std::size_t most_patches = 1000;

enum class Collision { regularized, trt, bgk };
enum class Storage { fp32, fp16 };

struct Fluid {
  double density, viscosity;  ///< The viscosity is dynamic.
  double speed;               ///< The greatest that is expected.
  bool guessed;               ///< Whether that was left out, so that a faster flow starts again.
  Collision collision;
  double smagorinsky;  ///< The constant; 0 for no turbulence model.
  Storage storage;
  Vec3d acceleration;
  Vec3d initial_velocity;
  double taylor_green;  ///< The speed of a vortex that is added to it.
  double pressure;      ///< At the start: the mean of the outlets' pressures, else 0.
};

struct HotSpot {
  Region region;
  double temperature;
};

struct HeatSource {
  std::string origin;            ///< "file:line:column: heat.sources[N]", to begin a message with.
  std::optional<Region> region;  ///< The whole domain if there is none.
  double power, power_density;   ///< One of them is 0.
};

struct Heat {
  double conductivity, heat_capacity, density;  ///< With a fluid, the density is the fluid's.
  double expansion;
  /// At the start: `temperature` plus `amplitude` times the product of sin(2 pi waves x / side)
  /// over the axes with waves; then each of the spots in turn.
  double temperature, amplitude;
  Vec3d waves;
  std::vector<HotSpot> spots;
  std::vector<HeatSource> sources;
};

/// A face of the domain, or a patch of one.
struct Border {
  std::string name;
  std::string origin;  ///< "file:line:column: fluid.faces.NAME", to begin a message with.
  int face;            ///< Twice the axis, plus 1 for the upper face.
  std::optional<Region> region;

  FlowRule flow = FlowRule::wall;
  Vec3d velocity{};  ///< Of a wall, in its plane; of an inlet, the mean over its area.
  bool parabolic = false;
  double ramp = 0;  ///< The time in which an inlet comes up to speed.
  double pressure = 0;

  HeatRule heat = HeatRule::insulated;
  double temperature = 0, flux = 0;  ///< The flux is into the domain.

  [[nodiscard]] bool opens() const { return flow == FlowRule::inlet || flow == FlowRule::outlet; }
  [[nodiscard]] bool is_round() const { return region && !std::holds_alternative<Box>(*region); }
};

struct PointProbe {
  std::string name;
  Vec3d point;
};

struct LineProbe {
  std::string name;
  Vec3d from, to;
  int samples;  ///< At least 2, both ends included.
};

/// How grains and fluid act on each other. A step of the case is a step of the grains.
struct Coupling {
  bool resolved;  ///< Whether a grain covers many cells, rather than a cell holding many grains.
  bool one_way;   ///< Whether the fluid feels nothing of the grains.
  bool lubrication;
  bool added_mass = false, lift = false, torque = false, dispersion = false;
  DragLaw drag = DragLaw::standard;
  double smoothing = 0;  ///< The least standard deviation with which a grain is spread over cells.
  Step substeps = 1;     ///< Of the grains, in a step of the fluid.
  Step interval = 1;     ///< Steps of the fluid from one exchange with the grains to the next.
  double fluid_step = 0;

  [[nodiscard]] bool remembers_flow() const {
    return !resolved && (added_mass || dispersion || lubrication);
  }
  /// A step of the fluid is taken with the first of its substeps.
  [[nodiscard]] Step fluid_steps_by(Step step) const { return (step + substeps - 1) / substeps; }
};

struct Grid {
  double cell;
  Vec3<int> cells;
  std::optional<Fluid> fluid;  ///< There is a fluid, or heat, or both.
  std::optional<Heat> heat;
  /// The six faces in order, periodic ones too, then the patches. A later patch covers an earlier.
  std::vector<Border> borders;
  std::vector<PointProbe> points;
  std::vector<LineProbe> lines;
  std::optional<Coupling> coupling;  ///< With grains, which also need a fluid.

  /// Whether grains take up part of each cell.
  [[nodiscard]] bool porous() const {
    return coupling && !coupling->resolved && !coupling->one_way;
  }
  [[nodiscard]] std::int64_t count() const { return std::int64_t{cells.x} * cells.y * cells.z; }
};

}  // namespace saltation
