#pragma once

// What the streams of a case ask for, before any grain is drawn.

#include "case/derived/size_quotas.hpp"

namespace saltation {

struct Amount {
  std::int64_t count = 0;
  double mass = 0;  ///< In kilograms.
};

/// What its rate comes to by `time`, in the stream's own measure and whatever its totals.
double owed_by(const StreamSource& stream, double time);
/// The grains that it makes if its rate comes to `owed`, class by class; none if it has no end.
std::vector<SizeQuota> stream_quotas(const StreamSource& stream, double owed, const Diameter& sizes,
                                     double density);
double mean_mass(const Case& setup, const Group& group);

/// By the mean grain, and if the region is not choked. Nothing for a group without a stream.
Amount streamed_by_the_end(const Case& setup, const Group& group);
std::int64_t streamed_particles(const Case& setup);

/// The most grains that the run may hold at once: all that it is given, or a packed domain.
double most_of(const Case& setup, const Group& group);
std::int64_t most_particles(const Case& setup);

}  // namespace saltation
