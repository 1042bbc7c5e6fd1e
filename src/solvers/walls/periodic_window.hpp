#pragma once

#include "case/case.hpp"
#include "kernels/walls/placement.hpp"

namespace saltation {

PeriodicWindow periodic_window(const Wall& wall, const Domain& domain, bool steered);

}  // namespace saltation
