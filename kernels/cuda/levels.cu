#include "kernels/cuda/launcher.cuh"
#include "kernels/particles/search/segments.hpp"

namespace saltation {

template const void* cuda_entry<dem::SurveySizes>();
template const void* cuda_entry<dem::FindLargeGrains>();
template const void* cuda_entry<dem::MeetCoarse>();
template const void* cuda_entry<dem::CountSegments>();
template const void* cuda_entry<dem::LaySegments>();
template const void* cuda_entry<dem::ReserveHistory>();
template const void* cuda_entry<dem::SaveSegmentHistory>();

}  // namespace saltation
