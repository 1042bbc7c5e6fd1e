#pragma once

#include <cstring>
#include <type_traits>
#include <vector>

#include "kernels/cuda/entry.hpp"

namespace saltation {

/// Runs the items [first, end) on one CPU thread. A functor may have an overload of its own.
template <class Functor>
void run_items(const Functor& functor, Index first, Index end, Step step) {
  for (Index item = first; item < end; ++item) call(functor, item, step);
}

/// A functor type, as each back end runs it.
struct Kernel {
  const char* name;
  void (*on_cpu)(const void* functor, Index first, Index end, Step step);
  const void* on_gpu;

  template <class Functor>
  static Kernel of() {
    const void* entry = nullptr;
    if constexpr (SALTATION_HAS_CUDA != 0) entry = cuda_entry<Functor>();
    return {Functor::name,
            [](const void* functor, Index first, Index end, Step step) {
              // A local copy cannot be aliased by the kernel's stores.
              const Functor local = *static_cast<const Functor*>(functor);
              run_items(local, first, end, step);
            },
            entry};
  }
};

/// A functor with its count of items, ready for any back end.
struct Launch {
  Kernel kernel;
  std::vector<std::byte> functor;
  Index items;
  std::int64_t bytes;  ///< That it must read and write.

  template <class Functor>
  static Launch of(const Functor& functor, Index items, double bytes_per_item) {
    static_assert(std::is_trivially_copyable_v<Functor>);
    Launch launch{Kernel::of<Functor>(), std::vector<std::byte>(sizeof functor), items,
                  static_cast<std::int64_t>(bytes_per_item * items)};
    std::memcpy(launch.functor.data(), &functor, sizeof functor);
    return launch;
  }
};

/// The cooperative kernel that runs two functors in turn; null without CUDA.
template <class First, class Second>
const void* loop_of() {
  if constexpr (SALTATION_HAS_CUDA != 0) return cuda_loop_entry<First, Second>();
  return nullptr;
}

}  // namespace saltation
