#include "kernels/cuda/launcher.cuh"
#include "kernels/particles/access/set_field.hpp"

namespace saltation {

template const void* cuda_entry<dem::SpanIds>();
template const void* cuda_entry<dem::MarkIds>();
template const void* cuda_entry<dem::SortRows>();
template const void* cuda_entry<dem::ReviewAssignment>();
template const void* cuda_entry<dem::Assign>();

}  // namespace saltation
