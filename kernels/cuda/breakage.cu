#include "kernels/cuda/launcher.cuh"
#include "kernels/particles/breakage/shatter.hpp"
#include "kernels/particles/breakage/weaken.hpp"
#include "kernels/particles/probes/close_collisions.hpp"

namespace saltation {

template const void* cuda_entry<dem::CloseContacts>();
template const void* cuda_entry<dem::CloseParts>();
template const void* cuda_entry<dem::CloseAtWalls>();

template const void* cuda_entry<dem::Weaken>();
template const void* cuda_entry<dem::ListParents>();
template const void* cuda_entry<dem::Shatter>();

}  // namespace saltation
