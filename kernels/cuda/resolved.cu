#include "kernels/coupling/lubricate.hpp"
#include "kernels/coupling/resolved/loads.hpp"
#include "kernels/cuda/collide.cuh"

namespace saltation {

SALTATION_COLLISIONS(Covers)

template const void* cuda_entry<CoverCells>();
template const void* cuda_entry<UncoverCells>();
template const void* cuda_entry<GatherTakings>();
template const void* cuda_entry<JoinTakings>();
template const void* cuda_entry<LoadSpheres>();
template const void* cuda_entry<Lubricate>();

template const void* cuda_entry<ImprintSpheres>();
template const void* cuda_entry<MeetSpheres>();
template const void* cuda_entry<ShowCovered>();
template const void* cuda_entry<MeasureInsides>();

}  // namespace saltation
