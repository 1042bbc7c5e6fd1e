#pragma once

#include <algorithm>

#include "case/case.hpp"
#include "device/buffer.hpp"
#include "kernels/cuda/techniques/advance_variant.hpp"

namespace saltation::dem {

/// Makes the form of the grains' step that the measuring switches ask for.
class Variant {
 public:
  Variant(const Execution::Variant& wanted, Gpu& gpu) : wanted_(wanted), gpu_(gpu) {}

  /// Launches that may run side by side must each have their own of two counters.
  template <class Tier, class Row>
  [[nodiscard]] AdvanceVariant<Tier> functor(Advance<Tier, ChosenFetch<Row>> advance,
                                             const std::vector<Row>& table, Index counter) const {
    ChosenFetch<Row>& fetch = advance.forces.fetch;
    fetch.read_only = wanted_.read_only_cache;
    fetch.constant = wanted_.constant_tables && table.size() <= std::size(fetch.table);
    if (fetch.constant) std::ranges::copy(table, fetch.table);
    return {advance, tickets_.data() + counter};
  }

  [[nodiscard]] Launch shaped(Launch launch) const {
    launch.kernel.threads = wanted_.block_size;
    launch.tiles = (launch.items + wanted_.block_size - 1) / wanted_.block_size;
    const auto wave = gpu_.shape(launch.kernel).blocks_per_wave();
    if (wanted_.one_wave) launch.tiles = std::min<Index>(launch.tiles, wave);
    return launch;
  }

 private:
  const Execution::Variant& wanted_;
  Gpu& gpu_;
  Buffer<Index> tickets_{gpu_, std::vector<Index>(2)};
};

}  // namespace saltation::dem
