#include "kernels/cuda/launcher.cuh"
#include "kernels/fluid/start.hpp"
#include "kernels/grid/find_edges.hpp"
#include "kernels/grid/observe.hpp"
#include "kernels/grid/saved.hpp"
#include "kernels/grid/survey.hpp"
#include "kernels/grid/wall_distance.hpp"
#include "kernels/heat/boundary.hpp"

namespace saltation {

template const void* cuda_entry<FindEdges>();
template const void* cuda_entry<Survey>();
template const void* cuda_entry<MeasureWallDistance>();
template const void* cuda_entry<CountNarrowCells>();
template const void* cuda_entry<StartFlow>();
template const void* cuda_entry<ShiftDensity>();
template const void* cuda_entry<StartHeat>();
template const void* cuda_entry<SpreadSource>();
template const void* cuda_entry<MeasureCells>();
template const void* cuda_entry<MeasureConduction>();
template const void* cuda_entry<ReadCells>();
template const void* cuda_entry<PortrayCells>();
template const void* cuda_entry<DigestCells>();
template const void* cuda_entry<ShelvePopulations<float>>();
template const void* cuda_entry<ShelvePopulations<std::uint16_t>>();
template const void* cuda_entry<ShelveField<float>>();
template const void* cuda_entry<ShelveField<double>>();
template const void* cuda_entry<ShelveField<std::uint32_t>>();

}  // namespace saltation
