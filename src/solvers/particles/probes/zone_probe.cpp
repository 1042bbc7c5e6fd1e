#include "solvers/particles/probes/zone_probe.hpp"

#include "kernels/particles/probes/zone.hpp"
#include "solvers/particles/probes/mounts.hpp"

namespace saltation::dem {

ZoneProbe::ZoneProbe(const ZoneProbeSettings& probe, const GrainSystem& system,
                     const double* densities)
    : SampledProbe({system, densities, probe.group}, "residence_" + probe.name, probe.every),
      probe_(probe) {}

void ZoneProbe::time(bool samples, Step step, Index first) {
  const GrainSystem& system = subject().system;
  const Volume volume = system.scale.volume(probe_.region);
  subject().run(TimeStays{subject().selection(), volume,
                          mount_of(system, probe_.follows, volume.center, step),
                          system.fields.column<Stay>("stay_" + probe_.name), shown(),
                          system.scale.seconds, samples, first},
                step, first);
}

void ZoneProbe::read(Readings& row, Step step) {
  const Spread times = spread(subject().system.scale.seconds, step);
  row.add(series::zone, probe_.name, times.mean, times.cov);
}

}  // namespace saltation::dem
