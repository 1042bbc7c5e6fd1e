#pragma once

// Integer atomics only: their result does not depend on the order of the callers.

#include <type_traits>

#include "kernels/core/portable.hpp"

#ifdef __CUDACC__
#include <cooperative_groups.h>
#include <cooperative_groups/scan.h>
#endif

namespace saltation {

#ifdef __CUDA_ARCH__
/// The type of the same size and sign for which CUDA has atomics.
template <class T>
using AtomicWord =
    std::conditional_t<sizeof(T) == 4, T,
                       std::conditional_t<std::is_signed_v<T>, long long, unsigned long long>>;
#endif

/// Returns the value before.
template <class T>
SALTATION_HD T atomic_add(T* target, std::type_identity_t<T> amount) {
#ifdef __CUDA_ARCH__
  return atomicAdd(reinterpret_cast<AtomicWord<std::make_unsigned_t<T>>*>(target), amount);
#else
  return __atomic_fetch_add(target, amount, __ATOMIC_RELAXED);
#endif
}

template <class T>
SALTATION_HD void atomic_min(T* target, std::type_identity_t<T> value) {
#ifdef __CUDA_ARCH__
  if (value < *target) atomicMin(reinterpret_cast<AtomicWord<T>*>(target), value);
#else
  T seen = __atomic_load_n(target, __ATOMIC_RELAXED);
  while (value < seen && !__atomic_compare_exchange_n(target, &seen, value, true, __ATOMIC_RELAXED,
                                                      __ATOMIC_RELAXED)) {
  }
#endif
}

template <class T>
SALTATION_HD void atomic_max(T* target, std::type_identity_t<T> value) {
#ifdef __CUDA_ARCH__
  if (value > *target) atomicMax(reinterpret_cast<AtomicWord<T>*>(target), value);
#else
  T seen = __atomic_load_n(target, __ATOMIC_RELAXED);
  while (value > seen && !__atomic_compare_exchange_n(target, &seen, value, true, __ATOMIC_RELAXED,
                                                      __ATOMIC_RELAXED)) {
  }
#endif
}

/// Reserves `amount` places on a busy counter and returns the first. The lanes of a warp that want
/// the same counter get consecutive places with one atomic.
template <class T>
SALTATION_HD T claim(T* counter, std::type_identity_t<T> amount = 1) {
#ifdef __CUDA_ARCH__
  namespace groups = cooperative_groups;
  const auto lanes = groups::labeled_partition(
      groups::coalesced_threads(), static_cast<unsigned>(reinterpret_cast<std::size_t>(counter)));
  const T before = groups::exclusive_scan(lanes, amount);
  T first = 0;
  if (lanes.thread_rank() == lanes.size() - 1) first = atomic_add(counter, before + amount);
  return lanes.shfl(first, lanes.size() - 1) + before;
#else
  return atomic_add(counter, amount);
#endif
}

}  // namespace saltation
