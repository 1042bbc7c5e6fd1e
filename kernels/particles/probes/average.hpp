#pragma once

// Averages of the grains over cells. A grain gives each cell the share of its volume that is there.

#include "kernels/core/exact_sums.hpp"
#include "kernels/particles/contact/moment.hpp"
#include "kernels/particles/probes/cell_shares.hpp"

namespace saltation::dem {

/// What a grain brings to its cells, or one number for each of those sums.
struct Cargo {
  enum Sum { solid, mass, momentum, flux = momentum + 3, contact = flux + 6, sums = contact + 6 };

  double values[sums];

  SALTATION_HD static Cargo of(const Selection& selection, const Body& body, ForceMoment moment) {
    const double weight = selection.mass(body);
    const Vec3d velocity = body.motion.velocity.as<double>();
    Cargo cargo{{Sphere::volume(body.position), weight}};
    cargo.set(momentum, weight * velocity);
    cargo.set(flux, weight * dyad(velocity, velocity));
    cargo.set(contact, body.position.radius * moment.as<double>());
    return cargo;
  }

  [[nodiscard]] SALTATION_HD Vec3d vector(int first) const {
    return {values[first], values[first + 1], values[first + 2]};
  }
  [[nodiscard]] SALTATION_HD Symmetric<double> tensor(int first) const {
    return {vector(first), vector(first + 3)};
  }

 private:
  SALTATION_HD void set(int first, Vec3d value) {
    for (int axis = 0; axis < 3; ++axis) values[first + axis] = value[axis];
  }
  SALTATION_HD void set(int first, Symmetric<double> value) {
    set(first, value.diagonal);
    set(first + 3, value.shear);
  }
};

/// Sums the magnitudes over all grains. No cell can have more, so they set the cells' fixed point.
struct BoundCargo {
  static constexpr auto name = "output.bound_cargo";

  Selection selection;
  const ForceMoment* moments;
  ExactSums exact_sums;

  SALTATION_HD void operator()(Index i, Step step) const {
    const Body body = selection.observed(i, step);
    if (!body.spin.tag.live() || !selection.takes(i)) return;
    const Cargo cargo = Cargo::of(selection, body, moments[i]);
    for (int k = 0; k < Cargo::sums; ++k)
      exact_sums.add(k, i, static_cast<float>(std::fabs(cargo.values[k])));
  }
};

struct SpreadCargo {
  static constexpr auto name = "output.spread_cargo";

  Selection selection;
  const ForceMoment* moments;
  Cargo fineness;  ///< What a cell counts for one unit of each sum.
  Bins bins;

  SALTATION_HD void operator()(Index i, Step step) const {
    constexpr double sliver = 0x1p-26;  // less would give a cell a velocity made of rounding
    const Body body = selection.observed(i, step);
    if (!body.spin.tag.live() || !selection.takes(i)) return;
    const Cargo cargo = Cargo::of(selection, body, moments[i]);
    const auto deliver = [&](Cell cell, double share) {
      if (share < sliver) return;
      std::int64_t* sums = bins.sums(bins.slab.index(cell));
      for (int k = 0; k < Cargo::sums; ++k) {
        const std::int64_t part = nearest(share * cargo.values[k] * fineness.values[k]);
        if (part != 0) atomic_add(sums + k, part);
      }
    };
    selection.each_image(i, body,
                         [&](Vec3d at) { CellShares(bins, at, body.position).each(deliver); });
  }
};

/// Turns the sums of a cell into its fields.
struct AverageCell {
  static constexpr auto name = "output.average_cell";

  Cargo worth;  ///< Of one count of each sum, in SI units and over the cell's volume.
  float* solid_fraction;
  float* density;
  float* granular_temperature;
  float* pressure;
  Vec3f* velocity;
  Symmetric<float>* contact_stress;
  Symmetric<float>* kinetic_stress;
  Raster rows;  ///< The cells of those arrays.
  Bins bins;

  SALTATION_HD void operator()(Index index) const {
    Cargo sum{};
    for (int k = 0; k < Cargo::sums; ++k)
      sum.values[k] = static_cast<double>(bins.sums(index)[k]) * worth.values[k];
    const double mass = sum.values[Cargo::mass];
    const double per_mass = mass > 0 ? 1 / mass : 0;
    const Vec3d mean = per_mass * sum.vector(Cargo::momentum);
    Symmetric<double> kinetic = sum.tensor(Cargo::flux);
    kinetic += -mass * dyad(mean, mean);
    kinetic.diagonal = highest(kinetic.diagonal, Vec3d{});
    const Symmetric<double> contact = sum.tensor(Cargo::contact);

    const Index row = rows.index(bins.slab.cell(index));
    solid_fraction[row] = static_cast<float>(sum.values[Cargo::solid]);
    density[row] = static_cast<float>(mass);
    granular_temperature[row] = static_cast<float>(per_mass * kinetic.trace() / 3);
    pressure[row] = static_cast<float>((contact.trace() + kinetic.trace()) / 3);
    velocity[row] = mean.as<float>();
    contact_stress[row] = contact.as<float>();
    kinetic_stress[row] = kinetic.as<float>();
  }
};

}  // namespace saltation::dem
