#include "case/derived/streams.hpp"

#include <algorithm>
#include <cmath>

#include "case/derived/constants.hpp"
#include "case/derived/shapes.hpp"

namespace saltation {
namespace {

/// Keeps the sums of counts within 64 bits.
constexpr double countless = 1e15;

/// The share of the streamed grains for which the domain has room.
double share_that_fits(const Case& setup) {
  double room = packed * volume(Box{setup.domain.min, setup.domain.max});
  double streamed = 0;
  for (const Group& group : setup.groups) {
    if (!group.has_grains()) continue;
    const double grain = mean_volume(group.diameter);
    room -= static_cast<double>(group.count) * grain;
    streamed += static_cast<double>(streamed_by_the_end(setup, group).count) * grain;
  }
  return streamed > 0 ? std::clamp(room / streamed, 0.0, 1.0) : 0;
}

}  // namespace

double owed_by(const StreamSource& stream, double time) {
  // A rate that falls to zero has a finite total, which an infinite time would not give.
  constexpr double forever = 1e100;
  return stream.rate.integral(stream.from,
                              std::min(std::clamp(time, stream.from, stream.until), forever));
}

std::vector<SizeQuota> stream_quotas(const StreamSource& stream, double owed, const Diameter& sizes,
                                     double density) {
  const double count = stream.by_mass ? stream.most_count : std::min(owed, stream.most_count);
  const double mass = stream.by_mass ? std::min(owed, stream.most_mass) : stream.most_mass;
  const double weighed = mass / (density * mean_volume(sizes));
  if (owed == 0 || !(std::min(count, weighed) < countless)) return {};
  return count <= weighed ? size_quotas(sizes, std::llround(count), 0)
                          : size_quotas(sizes, 0, mass / density);
}

double mean_mass(const Case& setup, const Group& group) {
  return setup.materials[group.material].density * mean_volume(group.diameter);
}

Amount streamed_by_the_end(const Case& setup, const Group& group) {
  const StreamSource* stream = group.stream();
  if (stream == nullptr) return {};
  const double each = mean_mass(setup, group);
  const double owed = owed_by(*stream, static_cast<double>(setup.steps) * setup.time_step);
  const double count = std::min({stream->by_mass ? owed / each : owed, stream->most_count,
                                 stream->most_mass / each, countless});
  return {std::llround(count), count * each};
}

std::int64_t streamed_particles(const Case& setup) {
  return sum_over(setup.groups,
                  [&](auto& group) { return streamed_by_the_end(setup, group).count; });
}

double most_of(const Case& setup, const Group& group) {
  if (group.stream() == nullptr) return static_cast<double>(group.count);
  return share_that_fits(setup) * static_cast<double>(streamed_by_the_end(setup, group).count);
}

std::int64_t most_particles(const Case& setup) {
  return setup.particles() +
         std::llround(share_that_fits(setup) * static_cast<double>(streamed_particles(setup)));
}

}  // namespace saltation
