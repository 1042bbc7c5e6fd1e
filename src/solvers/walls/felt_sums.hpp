#pragma once

#include "device/buffer.hpp"
#include "kernels/walls/drive_sums.hpp"
#include "parallel/ranks.hpp"

namespace saltation {

/// The host's side of DriveSums.
class FeltSums {
 public:
  static constexpr std::size_t words_of_a_drive = std::size_t{DriveSums::sums} * LongSum::length;

  FeltSums(Device& device, Index drives)
      : drives_(drives),
        most_copies_(device.info().gpu ? DriveSums::most_copies : 1),
        digits_(device, std::vector<std::int64_t>(most_copies_ * drives * words_of_a_drive)),
        joined_(device, drives * words_of_a_drive),
        values_(device, std::size_t{drives} * DriveSums::sums) {}

  [[nodiscard]] DriveSums view(const Mobility* mobilities) const {
    return {digits_.data(), drives_, copies_, mobilities};
  }
  [[nodiscard]] std::int64_t* joined() const { return joined_.data(); }
  [[nodiscard]] double* values() const { return values_.data(); }

  /// So many threads will add in each step.
  void expect(Index threads) {
    while (copies_ < most_copies_ && threads > 256 * copies_) copies_ *= 2;
  }

  /// What all ranks have felt. Collective.
  [[nodiscard]] std::vector<std::int64_t> digits(const Ranks& ranks) const {
    const std::size_t words = drives_ * words_of_a_drive;
    std::vector<std::int64_t> all = digits_.read(copies_ * words);
    for (std::size_t k = words; k < all.size(); ++k) all[k % words] += all[k];
    all.resize(words);
    for (std::size_t first = 0; first < words; first += LongSum::length)
      LongSum{&all[first]}.carry();
    ranks.sum(all);
    return all;
  }

  /// In place of what this rank has felt.
  void assign(std::vector<std::int64_t> digits) {
    digits.resize(copies_ * drives_ * words_of_a_drive);
    digits_.write(digits);
  }

 private:
  Index drives_, most_copies_, copies_ = 1;
  Buffer<std::int64_t> digits_, joined_;
  Buffer<double> values_;
};

}  // namespace saltation
