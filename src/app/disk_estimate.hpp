#pragma once

#include "case/case.hpp"

namespace saltation {

/// How often something is written in a run of this many steps.
double count_due(const Cadence& cadence, Step steps);

/// About what a run's snapshots, series and record will take.
double disk_bytes(const Case& setup);

}  // namespace saltation
