#include "solvers/particles/probes/bulk_probe.hpp"

#include "case/derived/shapes.hpp"
#include "kernels/particles/probes/bulk.hpp"
#include "solvers/particles/probes/mounts.hpp"

namespace saltation::dem {

BulkProbe::BulkProbe(const BulkProbeSettings& probe, const GrainSystem& system,
                     const double* densities)
    : probe_(probe),
      subject_{system, densities, probe.group},
      sums_(system.machine.device, WeighBulk::sums) {}

void BulkProbe::read(Readings& row, Step step) {
  const Scale& scale = subject_.system.scale;
  sums_.reset();
  const Volume region = scale.volume(probe_.region);
  subject_.run(WeighBulk{subject_.selection(), region, sums_.exact_sums(),
                         mount_of(subject_.system, probe_.follows, region.center, step)},
               step);
  const std::vector<double> sums = sums_.values(subject_.system.machine.ranks);
  const double room = volume(probe_.region);
  row.add(series::bulk, probe_.name, scale.kilograms * sums[WeighBulk::mass] / room,
          sphere_volume(scale.metres * largest_diameter) * sums[WeighBulk::solid] / room);
}

}  // namespace saltation::dem
