#include "kernels/cuda/tuned.cuh"
#include "kernels/particles/step/advance_and_conduct.hpp"

namespace saltation {

#define SALTATION_KERNELS(...) \
  template const void* cuda_entry<dem::AdvanceAndConduct<__VA_ARGS__>>();

SALTATION_EACH_TUNED_MODEL(SALTATION_BOTH_TIERS)

template const void* cuda_entry<dem::ConductGrains>();
template const void* cuda_entry<dem::UnpackTemperature>();
template const void* cuda_entry<dem::MeasureHeat>();

}  // namespace saltation
