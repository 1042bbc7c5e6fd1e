#include "kernels/cuda/launcher.cuh"
#include "kernels/measure/inspect.hpp"
#include "kernels/measure/observe.hpp"
#include "kernels/particles/advance_in_blocks.hpp"
#include "kernels/particles/laws/all.hpp"
#include "kernels/walls/touch_walls.hpp"

namespace saltation {

#define SALTATION_RULE(...)                                        \
  template const void* cuda_entry<TouchWalls<__VA_ARGS__>>();      \
  template const void* cuda_entry<Advance<__VA_ARGS__>>();         \
  template const void* cuda_entry<AdvanceBare<__VA_ARGS__>>();     \
  template const void* cuda_entry<Observe<__VA_ARGS__>>();         \
  template const void* cuda_entry<InspectContacts<__VA_ARGS__>>(); \
  template const void* cuda_loop_entry<TouchWalls<__VA_ARGS__>, AdvanceBare<__VA_ARGS__>>(bool);
#define SALTATION_LAW(Law, model) \
  SALTATION_RULE(ContactRule<Law, false>) SALTATION_RULE(ContactRule<Law, true>)

SALTATION_CONTACT_LAWS(SALTATION_LAW)

template const void* cuda_entry<Tick>();
template const void* cuda_entry<Mark>();

}  // namespace saltation
