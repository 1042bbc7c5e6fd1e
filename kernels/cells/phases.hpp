#pragma once

#include "kernels/fluid/collide.hpp"
#include "kernels/fluid/halo.hpp"
#include "kernels/heat/boundary.hpp"

namespace saltation {

// The launches of a step on one rank whose walls stand still, as the phases of a cooperative
// kernel. One serves either storage, as such a grid is too small to be bound by its bytes.
#define SALTATION_FLUID_PHASES(Kind)                                               \
  lbm::Collide<lbm::AnyStorage, Kind>, lbm::PackLinks<true>, lbm::BeginBounceBack, \
      lbm::PackLinks<false>, lbm::BounceBack
#define SALTATION_HEAT_PHASES                                                               \
  heat::MeterFlowsAtBoundary, heat::MeterFlows<lbm::AnyStorage>, heat::CarryHeatAtBoundary, \
      heat::CarryHeat<true>
#define SALTATION_CONDUCTION_PHASES heat::CarryHeatAtBoundary, heat::CarryHeat<false>

}  // namespace saltation
