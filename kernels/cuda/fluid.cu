#include "kernels/cuda/launcher.cuh"
#include "kernels/grid/phases.hpp"

namespace saltation {

#define SALTATION_MODEL(Stored, Kind)                                               \
  template const void* cuda_loop_entry<SALTATION_FLUID_PHASES(Stored, Kind)>(bool); \
  template const void*                                                              \
  cuda_loop_entry<SALTATION_FLUID_PHASES(Stored, Kind), SALTATION_HEAT_PHASES(Stored)>(bool);
#define SALTATION_STORAGE(Stored)             \
  SALTATION_MODEL(Stored, Model::bare)        \
  SALTATION_MODEL(Stored, Model::regularized) \
  SALTATION_MODEL(Stored, Model::two_rates)

SALTATION_STORAGE(float)
SALTATION_STORAGE(Half)

template const void* cuda_entry<PostLinks<true>>();
template const void* cuda_entry<PostLinks<false>>();
template const void* cuda_entry<Depart>();
template const void* cuda_entry<Arrive>();
template const void* cuda_entry<PostCells<true>>();
template const void* cuda_entry<PostCells<false>>();
template const void* cuda_entry<MeterFlows<float>>();
template const void* cuda_entry<MeterFlows<Half>>();
template const void* cuda_entry<MeterFlowsAtEdges>();
template const void* cuda_entry<PostFlows>();
template const void* cuda_entry<CarryHeat<true>>();
template const void* cuda_entry<CarryHeat<false>>();
template const void* cuda_entry<CarryHeatAtEdges>();
template const void* cuda_loop_entry<SALTATION_CONDUCTION_PHASES>(bool);

}  // namespace saltation
