#pragma once

#include <cstring>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "kernels/core/cuda_entry.hpp"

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
  const void* on_gpu = nullptr;
  int threads = block_threads;           ///< In a block of the GPU.
  int shared_bytes = 0;                  ///< For each block, beyond what the kernel declares.
  const void* sampled_on_gpu = nullptr;  ///< The twin of a cooperative kernel.

  template <class Functor>
  static Kernel of();

 private:
  template <class Functor>
  static Kernel describe() {
    Kernel kernel{Functor::name, nullptr};
    if constexpr (!requires { Functor::gpu_only; }) {
      kernel.on_cpu = [](const void* functor, Index first, Index end, Step step) {
        // A local copy cannot be aliased by the kernel's stores.
        const Functor local = *static_cast<const Functor*>(functor);
        run_items(local, first, end, step);
      };
    }
    if constexpr (SALTATION_HAS_CUDA != 0) kernel.on_gpu = cuda_entry<Functor>();
    if constexpr (Tiled<Functor>) {
      kernel.threads = Functor::tile_threads;
      kernel.shared_bytes = Functor::tile_shared_bytes;
    }
    return kernel;
  }
};

/// Every kernel that the program can launch, whether or not it has done so.
inline std::vector<Kernel>& all_kernels() {
  static std::vector<Kernel> kernels;
  return kernels;
}

/// Any mention of this in the code enters the kernel in all_kernels() before main() starts.
template <Kernel (*Describe)()>
inline const Kernel listed_kernel = all_kernels().emplace_back(Describe());

/// A functor that is only a phase of a cooperative kernel has no kernel of its own.
template <class Functor>
Kernel Kernel::of() {
  if constexpr (requires { Functor::only_a_phase; }) {
    return {Functor::name};
  } else {
    return listed_kernel<describe<Functor>>;
  }
}

/// A functor with its count of items, ready for any back end.
struct Launch {
  Kernel kernel;
  std::vector<std::byte> functor;
  Index items;
  std::int64_t bytes;  ///< That it must read and write.
  Index tiles = 0;  ///< Blocks of the GPU, for a tiled functor. Others get a thread for each item.
  std::int64_t flops = 0;  ///< In FP32, with an FMA as two; 0 if they have not been counted.
  /// If there are any, these are launched in its place. Each chain is in order, and runs beside the
  /// one before it.
  std::vector<std::vector<Launch>> chains{};
  Stagger stagger = Stagger::none;

  template <class Functor>
  static Launch of(const Functor& functor, Index items, double bytes_per_item) {
    static_assert(std::is_trivially_copyable_v<Functor>);
    Launch launch{Kernel::of<Functor>(), std::vector<std::byte>(sizeof functor), items,
                  static_cast<std::int64_t>(bytes_per_item * items)};
    std::memcpy(launch.functor.data(), &functor, sizeof functor);
    if constexpr (Tiled<Functor>) launch.tiles = functor.tiles();
    return launch;
  }

  /// Of a GPU.
  [[nodiscard]] std::int64_t blocks() const {
    return tiles > 0 ? tiles : (std::int64_t{items} + kernel.threads - 1) / kernel.threads;
  }

  [[nodiscard]] Launch staggered(Stagger part) const {
    Launch launch = *this;
    launch.stagger = part;
    return launch;
  }

  [[nodiscard]] Launch with_flops(double flops_per_item) && {
    flops = static_cast<std::int64_t>(flops_per_item * items);
    return std::move(*this);
  }
};

template <class... Phases>
Kernel describe_loop() {
  static const std::string name = [] {
    std::string text = "loop:";
    (text.append(" ").append(Phases::name), ...);
    return text;
  }();
  return {.name = name.c_str(),
          .on_gpu = cuda_loop_entry<Phases...>(false),
          .threads = loop_threads_of<Phases...>(),
          .sampled_on_gpu = cuda_loop_entry<Phases...>(true)};
}

/// The cooperative kernel that runs the functors in turn; null without CUDA.
template <class... Phases>
const void* loop_of() {
  if constexpr (SALTATION_HAS_CUDA != 0) return listed_kernel<describe_loop<Phases...>>.on_gpu;
  return nullptr;
}

}  // namespace saltation
