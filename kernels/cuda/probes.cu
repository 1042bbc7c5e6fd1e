#include "kernels/cuda/launcher.cuh"
#include "kernels/particles/probes/average.hpp"
#include "kernels/particles/probes/mixing.hpp"
#include "kernels/particles/probes/network.hpp"
#include "kernels/particles/probes/residence.hpp"
#include "kernels/particles/probes/sieve.hpp"
#include "kernels/particles/probes/spray.hpp"
#include "kernels/particles/probes/spread.hpp"
#include "kernels/particles/probes/zone.hpp"
#include "kernels/particles/wall_contact/map_totals.hpp"

namespace saltation {

template const void* cuda_entry<dem::BoundCargo>();
template const void* cuda_entry<dem::SpreadCargo>();
template const void* cuda_entry<dem::AverageCell>();
template const void* cuda_entry<dem::TakeSamples>();
template const void* cuda_entry<dem::CompareSamples>();
template const void* cuda_entry<dem::DrawLink>();
template const void* cuda_entry<dem::CollectResidences>();
template const void* cuda_entry<dem::SieveGrains>();
template const void* cuda_entry<dem::TimeStays>();
template const void* cuda_entry<dem::CastAtGrains>();
template const void* cuda_entry<dem::ShadeRays>();
template const void* cuda_entry<dem::CoatGrains>();
template const void* cuda_entry<dem::SumMoments>();
template const void* cuda_entry<dem::SumWear>();

}  // namespace saltation
