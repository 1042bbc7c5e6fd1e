#include "solvers/particles/probes/sampled_probe.hpp"

#include <algorithm>

#include "kernels/particles/probes/spread.hpp"

namespace saltation::dem {

SampledProbe::SampledProbe(Subject subject, const std::string& field, std::optional<double> every)
    : subject_(subject),
      shown_(subject.system.fields.column<double>(field)),
      interval_(every ? nearest(std::clamp(*every / subject.system.scale.seconds, 1.0, 1e18))
                      : default_interval),
      moments_(subject.system.machine.device, SumMoments::sums) {}

SampledProbe::Spread SampledProbe::spread(double unit, Step step) {
  constexpr double none = std::numeric_limits<double>::quiet_NaN();
  moments_.reset();
  subject_.run(SumMoments{subject_.selection(), shown_, unit, moments_.exact_sums()}, step);
  const std::vector<double> sums = moments_.values(subject_.system.machine.ranks);
  const double count = sums[SumMoments::count];
  if (count == 0) return {0, none, none};
  const double mean = sums[SumMoments::value] / count;
  const double variance = std::max(sums[SumMoments::square] / count - mean * mean, 0.0);
  return {unit * sums[SumMoments::value], unit * mean,
          mean > 0 ? std::sqrt(variance) / mean : none};
}

}  // namespace saltation::dem
