#include "kernels/cuda/collide.cuh"

namespace saltation {

SALTATION_COLLISIONS(NoCovers)

}  // namespace saltation
