#pragma once

#include "kernels/core/elementary.hpp"

namespace saltation::dem {

SALTATION_HD Index lowest_bit(std::uint32_t mask) {
#ifdef __CUDA_ARCH__
  return __ffs(mask) - 1;
#else
  return __builtin_ctz(mask | 1U << 31);
#endif
}

SALTATION_HD Index bit_count(std::uint32_t mask) {
#ifdef __CUDA_ARCH__
  return __popc(mask);
#else
  return __builtin_popcount(mask);
#endif
}

/// Neighbouring lanes of a warp that share one piece of work. All must make the same calls. On the
/// CPU a team has one member.
struct Team {
  Index size, member;

  /// `size` is a power of two up to 16.
  SALTATION_HD static Team of(Index item, Index size) { return {size, item & (size - 1)}; }

  /// Bit n is the answer of member n.
  [[nodiscard]] SALTATION_HD std::uint32_t poll(bool answer) const {
#ifdef __CUDA_ARCH__
    return (__ballot_sync(company(), answer) & lanes()) >> first_lane();
#else
    return answer ? 1 : 0;
#endif
  }

  /// Hands out `amount` places to each member, in their order, from `used` on. Returns its first.
  SALTATION_HD Index claim(Index& used, Index amount) const {
    Index so_far = amount;
    Index all = amount;
#ifdef __CUDA_ARCH__
    for (Index apart = 1; apart < size; apart *= 2) {
      const Index theirs = __shfl_xor_sync(company(), all, static_cast<int>(apart));
      all += theirs;
      if ((member & apart) != 0) so_far += theirs;
    }
#endif
    used += all;
    return used - all + so_far - amount;
  }

  /// The same for one place each, to those that `want` one.
  SALTATION_HD Index claim_one(Index& used, bool wants) const {
    const std::uint32_t wanting = poll(wants);
    const Index first = used;
    used += bit_count(wanting);
    return first + bit_count(wanting & ((1U << member) - 1));
  }

  /// The value that one member has.
  template <class T>
  [[nodiscard]] SALTATION_HD T from([[maybe_unused]] Index source, T value) const {
#ifdef __CUDA_ARCH__
    return shuffled(company(), first_lane() + source, value);
#else
    return value;
#endif
  }

  /// All call `visit(value)` for each member that `has` one, in their order.
  template <class T, class Visit>
  SALTATION_HD void each(bool has, T value, Visit visit) const {
    for (std::uint32_t left = poll(has); left != 0; left &= left - 1)
      visit(from(lowest_bit(left), value));
  }

  /// Gives all members the `join` of their values. On a GPU the whole warp must call it, with teams
  /// of one size.
  template <class T, class Join>
  [[nodiscard]] SALTATION_HD T joined(T value, [[maybe_unused]] Join join) const {
#ifdef __CUDA_ARCH__
    for (Index apart = 1; apart < size; apart *= 2)
      value = join(value, shuffled(~0U, (threadIdx.x % 32) ^ apart, value));
#endif
    return value;
  }

  /// Lets each see what the others have written.
  SALTATION_HD void meet() const {
#ifdef __CUDA_ARCH__
    __syncwarp(lanes());
#endif
  }

 private:
#ifdef __CUDACC__
  template <class T>
  __device__ __forceinline__ static T shuffled(std::uint32_t lanes, Index lane, T value) {
    struct Words {
      std::uint32_t word[sizeof(T) / 4];
    };
    auto words = bits_as<Words>(value);
    for (std::uint32_t& word : words.word) word = __shfl_sync(lanes, word, static_cast<int>(lane));
    return bits_as<T>(words);
  }

  [[nodiscard]] __device__ Index first_lane() const { return threadIdx.x % 32 - member; }
  [[nodiscard]] __device__ std::uint32_t lanes() const {
    return ((1U << size) - 1) << first_lane();
  }
  /// The lanes with which to make a call. Calls with different masks come one after another, so
  /// whole teams that are here together make it as one.
  [[nodiscard]] __device__ std::uint32_t company() const {
    const std::uint32_t here = __activemask();
    return __all_sync(here, (here & lanes()) == lanes()) != 0 ? here : lanes();
  }
#endif
};

/// A team of one, for a kernel that knows so when it is compiled.
struct Alone {
  static constexpr Index size = 1, member = 0;

  SALTATION_HD static Index claim_one(Index& used, bool wants) { return wants ? used++ : used; }
  SALTATION_HD static void meet() {}
  template <class T, class Visit>
  SALTATION_HD static void each(bool has, T value, Visit visit) {
    if (has) visit(value);
  }
  template <class T, class Join>
  [[nodiscard]] SALTATION_HD static T joined(T value, Join /*join*/) {
    return value;
  }
};

}  // namespace saltation::dem
