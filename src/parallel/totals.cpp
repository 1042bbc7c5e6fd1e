#include "parallel/totals.hpp"

#include <algorithm>

namespace saltation {

Totals::Totals(Device& device, int sums)
    : device_(device),
      sums_(sums),
      words_(device, word_count()),
      joined_(device, static_cast<std::size_t>(sums) * LongSum::length),
      digits_(joined_.capacity()) {
  reset();
}

void Totals::expect(std::int64_t additions) {
  if (expected_ + additions > std::int64_t{1} << 31) drain();
  expected_ += additions;
}

void Totals::reset() {
  words_.zeroed(word_count());
  std::ranges::fill(digits_, 0);
  expected_ = 0;
}

std::vector<std::int64_t> Totals::exact(const Ranks& ranks) {
  drain();
  std::vector<std::int64_t> all = digits_;
  ranks.sum(all);
  return all;
}

bool Totals::restore(const std::vector<std::int64_t>& all, const Ranks& ranks) {
  if (all.size() != digits_.size()) return false;
  reset();
  if (ranks.is_first()) digits_ = all;
  return true;
}

std::vector<double> Totals::values(const Ranks& ranks) {
  std::vector<std::int64_t> all = exact(ranks);
  std::vector<double> values(sums_);
  for (std::size_t sum = 0; sum < values.size(); ++sum) {
    values[sum] = LongSum::among(all.data(), sum).value();
  }
  return values;
}

void Totals::drain() {
  const auto items = static_cast<Index>(digits_.size());
  if (items == 0) return;
  device_.launch(Launch::of(JoinCopies{exact_sums(), joined_.data()}, items, 0), {items},
                 StreamRole::main);
  words_.zeroed(word_count());
  expected_ = 0;
  std::ranges::transform(digits_, joined_.read(items), digits_.begin(), std::plus{});
  for (int sum = 0; sum < sums_; ++sum) LongSum::among(digits_.data(), sum).carry();
}

}  // namespace saltation
