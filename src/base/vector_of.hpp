#pragma once

#include <functional>
#include <vector>

namespace saltation {

/// What `make` gives for each item, in their order.
template <class Items, class Make>
auto vector_of(const Items& items, Make make) {
  std::vector<std::decay_t<std::invoke_result_t<Make, decltype(*items.begin())>>> made;
  made.reserve(items.size());
  for (const auto& item : items) made.push_back(std::invoke(make, item));
  return made;
}

/// The sum of what `part` gives for each item, added in their order.
template <class Items, class Part>
auto sum_over(const Items& items, Part part) {
  std::decay_t<std::invoke_result_t<Part, decltype(*items.begin())>> sum{};
  for (const auto& item : items) sum += std::invoke(part, item);
  return sum;
}

}  // namespace saltation
