#include "parallel/relay.hpp"

namespace saltation {
namespace {

struct Address {
  int from, to;
};

using Bag = std::vector<std::pair<Address, Letter>>;

/// Leaves each of `ranks` with the letters for itself. `first` is the address of the first of them.
Bag sorted(Bag bag, const Ranks& ranks, int first) {
  if (ranks.size() == 1) return bag;
  const int middle = first + ranks.size() / 2;
  Bag kept;
  Letter bundle;
  for (auto& [address, letter] : bag) {
    if ((address.to < middle) == ranks.in_lower_half()) {
      kept.emplace_back(address, std::move(letter));
    } else {
      bundle.put(address);
      bundle.put(std::exchange(letter, {}));
    }
  }
  for (Letter& arrived : ranks.cross(std::exchange(bundle, {}))) {
    while (arrived.has_more()) {
      const auto address = arrived.take<Address>();
      kept.emplace_back(address, arrived.take<Letter>());
    }
  }
  return sorted(std::move(kept), ranks.half(), ranks.in_lower_half() ? first : middle);
}

}  // namespace

Letters relay(const Ranks& ranks, Letters letters) {
  Bag bag;
  for (auto& [to, letter] : letters) bag.emplace_back(Address{ranks.rank(), to}, std::move(letter));
  Letters arrived;
  for (auto& [address, letter] : sorted(std::move(bag), ranks, 0))
    arrived[address.from] = std::move(letter);
  return arrived;
}

}  // namespace saltation
