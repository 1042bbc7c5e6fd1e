#pragma once

#include "device/buffer.hpp"
#include "kernels/core/long_sum.hpp"
#include "parallel/ranks.hpp"

namespace saltation {

/// Three sums in a row.
inline Vec3d vector_at(const double* sums, int first) {
  return {sums[first], sums[first + 1], sums[first + 2]};
}

/// The host's side of ExactSums: sums that are exact, and so the same on any split.
class Totals {
 public:
  Totals(Device& device, int sums);

  [[nodiscard]] ExactSums exact_sums() const { return {words_.data(), sums_}; }

  /// Warns of up to `additions` more, so that the device's digits are emptied before they overflow.
  void expect(std::int64_t additions);
  void reset();
  /// The sums over all ranks, each rounded once.
  [[nodiscard]] std::vector<double> values(const Ranks& ranks);
  /// The same sums as exact digits, which `restore` takes back on any number of ranks.
  [[nodiscard]] std::vector<std::int64_t> exact(const Ranks& ranks);
  /// Returns whether they are the digits of this many sums.
  [[nodiscard]] bool restore(const std::vector<std::int64_t>& all, const Ranks& ranks);

 private:
  [[nodiscard]] std::size_t word_count() const {
    return std::size_t{ExactSums::copies} * sums_ * ExactSums::digits;
  }
  void drain();

  Device& device_;
  int sums_;
  Buffer<std::int64_t> words_, joined_;
  std::vector<std::int64_t> digits_;  ///< A LongSum for each.
  std::int64_t expected_ = 0;
};

}  // namespace saltation
