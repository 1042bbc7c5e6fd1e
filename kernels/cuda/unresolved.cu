#include "kernels/coupling/unresolved/collide.hpp"
#include "kernels/coupling/unresolved/mapping.hpp"
#include "kernels/coupling/unresolved/observe.hpp"
#include "kernels/coupling/unresolved/post.hpp"
#include "kernels/coupling/unresolved/settle.hpp"
#include "kernels/cuda/launcher.cuh"

namespace saltation {

template const void* cuda_entry<CollideInPores<float>>();
template const void* cuda_entry<CollideInPores<Half>>();
template const void* cuda_entry<NoteDensity>();
template const void* cuda_entry<Offer>();
template const void* cuda_entry<Smooth>();
template const void* cuda_entry<Immerse>();
template const void* cuda_entry<Spread>();
template const void* cuda_entry<SpreadRoom>();
template const void* cuda_entry<Collect>();
template const void* cuda_entry<Settle>();
template const void* cuda_entry<PostPlanes>();
template const void* cuda_entry<PostSums>();
template const void* cuda_entry<ShowPores>();
template const void* cuda_entry<MeasurePores>();
template const void* cuda_entry<MeasureOpenings>();
template const void* cuda_entry<ShelvePores>();
template const void* cuda_entry<DigestPores>();

}  // namespace saltation
