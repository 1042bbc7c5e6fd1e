#pragma once

// A spray is drawn as a picture is: each grain offers itself to the rays that pass through it, and
// each ray keeps the nearest offer. So no list of neighbours and no split among ranks has a say.

#include "kernels/core/atomic.hpp"
#include "kernels/particles/probes/rays.hpp"
#include "kernels/particles/probes/selection.hpp"

namespace saltation::dem {

/// The grain that a ray has met. The greatest word is the nearest, and 0 is none.
struct RayHit {
  std::uint64_t word;

  /// The low half of an id is enough to tell the grains along one ray apart.
  SALTATION_HD static RayHit of(double depth, std::uint64_t id) {
    const std::uint64_t high = bits_as<std::uint32_t>(static_cast<float>(depth));
    return {~(high << 32 | (id & 0xffffffff))};
  }
  [[nodiscard]] SALTATION_HD double depth() const {
    return bits_as<float>(static_cast<std::uint32_t>(~word >> 32));
  }
  [[nodiscard]] SALTATION_HD bool is_on(std::uint64_t id) const {
    return word != 0 && static_cast<std::uint32_t>(~word) == static_cast<std::uint32_t>(id);
  }
};

/// The rays of one sample. They are a square lattice on Lambert's equal-area map of the directions,
/// where the cone is a disc, so each stands for the same solid angle.
struct Nozzle {
  Vec3d from;
  Vec3d axis, u, v;
  SineCosine half_angle;
  double rim;           ///< The radius of that disc.
  double stretch;       ///< The most by which the map widens a grain.
  int side;             ///< The rays along one side of the lattice.
  double phase[2];      ///< Of the first ray, in parts of the pitch.
  double reach;         ///< Of a ray.
  Vec3<int> low, high;  ///< The periods that the rays get into.

  [[nodiscard]] SALTATION_HD Index rays() const { return static_cast<Index>(side * side); }

  /// Returns whether a ray lies in the cone, and if so sets its direction.
  SALTATION_HD bool aim(Index ray, Vec3d& along) const {
    const Index row = ray / side;
    const double x = (ray % side + phase[0]) * pitch() - rim;
    const double y = (row + phase[1]) * pitch() - rim;
    const double square = x * x + y * y;
    if (square > rim * rim) return false;
    along = scale_add(std::sqrt(1 - square / 4), scale_add(x, u, y * v), (1 - square / 2) * axis);
    return true;
  }

  /// Calls `visit(ray, offset)` for all rays that may meet a sphere or one of its periodic images.
  /// `offset` runs from the nozzle to that.
  template <class Visit>
  SALTATION_HD void each_ray_near(const Space& space, Vec3l centre, double radius,
                                  Visit visit) const {
    for (int z = low.z; z <= high.z; ++z) {
      for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
          const Vec3d image = space.image(centre, Vec3<int>{x, y, z}.as<std::int8_t>());
          each_ray_towards(image - from, radius, visit);
        }
      }
    }
  }

 private:
  [[nodiscard]] SALTATION_HD double pitch() const { return 2 * rim / side; }

  template <class Visit>
  SALTATION_HD void each_ray_towards(Vec3d offset, double radius, Visit visit) const {
    const Vec3d seen{dot(offset, u), dot(offset, v), dot(offset, axis)};
    const double across = std::sqrt(seen.x * seen.x + seen.y * seen.y);
    if (seen.z < -radius || across * half_angle.cosine - seen.z * half_angle.sine > radius) return;
    const double distance = length(seen);
    if (distance > reach + radius) return;
    int first[2]{0, 0};
    int last[2]{side - 1, side - 1};
    if (distance > 2 * radius) {
      const double scale = std::sqrt(2 / (1 + seen.z / distance)) / distance;
      const double half = stretch * radius / distance;
      for (int k = 0; k < 2; ++k) {
        const double middle = scale * seen[k] + rim;
        const double least = std::ceil((middle - half) / pitch() - phase[k]);
        const double most = std::floor((middle + half) / pitch() - phase[k]);
        first[k] = static_cast<int>(clamped(least, 0.0, 1.0 * side));
        last[k] = static_cast<int>(clamped(most, -1.0, side - 1.0));
      }
    }
    for (int row = first[1]; row <= last[1]; ++row) {
      for (int column = first[0]; column <= last[0]; ++column)
        visit(static_cast<Index>(row * side + column), offset);
    }
  }
};

/// What the kernels of a spray share.
struct Spray {
  Grains grains;
  Space space;
  Nozzle nozzle;
  RayHit* hits;  ///< For each ray.

  template <class Visit>
  SALTATION_HD void each_ray_near(Index i, Step step, Visit visit) const {
    nozzle.each_ray_near(space, space.wrapped(grains.absolute_position(i, step)), bound(i, step),
                         visit);
  }
  [[nodiscard]] SALTATION_HD double bound(Index i, Step step) const {
    return grains.position(grains.at(step) + i).radius;
  }
};

/// Finds the first grain along each ray.
struct CastAtGrains : Spray {
  static constexpr auto name = "probes.cast_at_grains";

  SALTATION_HD void operator()(Index i, Step step) const {
    if (!grains.tag(i, step).live()) return;
    const double radius = bound(i, step);
    const bool shaped = grains.shapes != nullptr && grains.shape_index(i) != 0;
    each_ray_near(i, step, [&](Index ray, Vec3d offset) {
      Vec3d along{};
      if (!nozzle.aim(ray, along)) return;
      double depth = dot(offset, along);
      const Vec3d nearest = scale_add(depth, along, -offset) / radius;
      if (dot(nearest, nearest) >= 1) return;
      if (shaped) {
        // Only saves work: the hit may yet come nearer, but never goes further.
        const RayHit known = hits[ray];
        if (known.word != 0 && known.depth() < 0.999 * (depth - 1.1 * radius)) return;
        const Axes axes = Axes::of(grains.orientation(i, step));
        const Sight sight{axes.to_local(along.as<float>()), axes.to_local(nearest.as<float>())};
        float further = 0;
        if (!sight.pierces(grains.shapes[grains.shape_index(i)], further)) return;
        depth += radius * further;
      }
      if (depth > 0 && depth < nozzle.reach)
        atomic_max(&hits[ray].word, RayHit::of(depth, grains.identity[i].id).word);
    });
  }
};

/// Drops the hits that lie behind a wall, and counts the rays. An item is a ray.
struct ShadeRays : Spray {
  static constexpr auto name = "probes.shade_rays";
  enum Count { cast, landed, counts };

  Walls walls;
  Index* tally;

  SALTATION_HD void operator()(Index ray, Step step) const {
    // A nozzle may sit on a wall.
    constexpr double clearance = 1e-3 * largest_diameter;
    Vec3d along{};
    if (!nozzle.aim(ray, along)) return;
    claim(tally + cast);
    if (hits[ray].word == 0) return;
    const Segment way{scale_add(clearance, along, nozzle.from), along,
                      hits[ray].depth() - clearance, 1e-9};
    if (is_shaded(walls, space, way, step)) {
      hits[ray] = {};
    } else {
      claim(tally + landed);
    }
  }
};

/// Adds to each grain's coat what its rays bring.
struct CoatGrains : Spray {
  static constexpr auto name = "probes.coat_grains";

  double mass_of_a_ray;  ///< Kilograms, as are the columns. With none there are no hits to read.
  Column<double> caught, coat;
  bool samples;  ///< Whether the grains keep it.

  SALTATION_HD void operator()(Index i, Step step) const {
    if (!grains.tag(i, step).live()) return;
    Index own = 0;
    if (mass_of_a_ray > 0) {
      each_ray_near(i, step, [&](Index ray, Vec3d /*offset*/) {
        if (!hits[ray].is_on(grains.identity[i].id)) return;
        // Another of its periodic images may lie on the same ray.
        hits[ray] = {};
        ++own;
      });
    }
    const double mass = grains.attached(caught, i) + own * mass_of_a_ray;
    grains.attached(coat, i) = mass;
    if (samples) grains.attached(caught, i) = mass;
  }
};

}  // namespace saltation::dem
