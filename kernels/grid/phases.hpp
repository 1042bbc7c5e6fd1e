#pragma once

#include "kernels/fluid/collide.hpp"
#include "kernels/grid/halo.hpp"
#include "kernels/heat/boundary.hpp"

namespace saltation {

// The launches of a step on one rank whose walls stand still, as the phases of a cooperative
// kernel.
#define SALTATION_FLUID_PHASES(Stored, Kind) \
  Collide<Stored, Kind>, PostLinks<true>, Depart, PostLinks<false>, Arrive
#define SALTATION_HEAT_PHASES(Stored) \
  MeterFlowsAtEdges, MeterFlows<Stored>, CarryHeatAtEdges, CarryHeat<true>
#define SALTATION_CONDUCTION_PHASES CarryHeatAtEdges, CarryHeat<false>

}  // namespace saltation
