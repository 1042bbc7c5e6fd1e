#include "solvers/particles/probes/diagnostic_bytes.hpp"

#include "case/derived/streams.hpp"
#include "kernels/particles/probes/bulk.hpp"
#include "kernels/particles/probes/flow.hpp"
#include "kernels/particles/probes/mixing.hpp"
#include "kernels/particles/probes/observe.hpp"
#include "kernels/particles/probes/residence.hpp"
#include "kernels/particles/probes/spread.hpp"
#include "kernels/particles/step/advance.hpp"
#include "solvers/particles/probes/averager.hpp"
#include "solvers/particles/probes/collisions.hpp"
#include "solvers/particles/probes/sieve.hpp"
#include "solvers/particles/probes/spray_probe.hpp"

namespace saltation::dem {
namespace {

double contacts_of(const Case& setup) {
  return setup.output.contacts ? 3 * static_cast<double>(most_particles(setup)) : 0;
}

double bytes_of_fields(const Case& setup) {
  const auto& averages = setup.output.averages;
  if (!averages) return 0;
  return static_cast<double>(CellBox{{}, averages->grid.cells}.count() * Averager::bytes_of_a_cell);
}

}  // namespace

double read_off_file_bytes(const Case& setup) {
  constexpr double per_contact = 109;
  return bytes_of_fields(setup) + per_contact * contacts_of(setup);
}

double read_off_memory_bytes(const Case& setup, int ranks) {
  constexpr double per_contact = sizeof(ContactLink) + 84;
  double shared = bytes_of_fields(setup) + per_contact * contacts_of(setup);
  std::size_t own = setup.sinks.size() * setup.groups.size() * AgeClasses::count * sizeof(Cohort);
  // Among ranks the sums are also read to the host, sent and received.
  const std::size_t copies = ranks > 1 ? 4 : 1;
  if (const auto& averages = setup.output.averages) {
    shared += static_cast<double>(most_particles(setup)) * sizeof(ForceMoment);
    own += copies * CellSums::bytes(averages->grid, Cargo::sums);
  }
  for (const MixingProbeSettings& probe : setup.mixing_probes)
    own += copies * CellSums::bytes(probe.samples, Mixture::sums_of_a_cell);
  return shared / ranks + static_cast<double>(own);
}

double probe_memory_bytes(const Case& setup) {
  const std::size_t curves = setup.flow_probes.size() + setup.sinks.size();
  const std::size_t sums =
      setup.probes.size() * Probe::sums +
      (curves > 0 ? curves * Sieve::sums_of_a_curve(setup) : 0) +
      (setup.zone_probes.size() + setup.spray_probes.size()) * SumMoments::sums +
      setup.bulk_probes.size() * WeighBulk::sums +
      setup.flow_probes.size() * (CountBeyond::sums + 1) +
      setup.mixing_probes.size() * Mixture::sums +
      setup.sinks.size() * (int{Departures::sums} + CollectResidences::sums);
  // As if each had the most columns, 512 by 512.
  const std::size_t tops = setup.repose_probes.size() * (std::size_t{1} << 18);
  const double rays = sum_over(setup.spray_probes, [&](const SprayProbeSettings& probe) {
    return whole_power(SprayProbe::side_of(probe, setup), 2);
  });
  return static_cast<double>(sums) * bytes_of_a_sum + static_cast<double>(tops * sizeof(double)) +
         rays * sizeof(RayHit) + Collisions::bytes(setup);
}

}  // namespace saltation::dem
