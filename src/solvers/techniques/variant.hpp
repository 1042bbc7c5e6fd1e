#pragma once

#include <algorithm>

#include "case/case.hpp"
#include "device/device.hpp"
#include "kernels/cuda/techniques/advance_variant.hpp"

namespace saltation::dem {

/// Makes the form of the grains' step that the measuring switches ask for.
struct Variant {
  const Execution::Variant& wanted;
  Device& gpu;

  template <class Tier, class Row>
  [[nodiscard]] AdvanceVariant<Tier> functor(Advance<Tier, ChosenFetch<Row>> advance,
                                             const std::vector<Row>& table) const {
    ChosenFetch<Row>& fetch = advance.forces.fetch;
    fetch.read_only = wanted.read_only_cache;
    fetch.constant = wanted.constant_tables && table.size() <= std::size(fetch.table);
    if (fetch.constant) std::ranges::copy(table, fetch.table);
    return {advance};
  }

  [[nodiscard]] Launch shaped(Launch launch) const {
    launch.kernel.threads = wanted.block_size;
    launch.tiles = (launch.items + wanted.block_size - 1) / wanted.block_size;
    const auto wave = dynamic_cast<Gpu&>(gpu).shape(launch.kernel).blocks_per_wave();
    if (wanted.one_wave) launch.tiles = std::min<Index>(launch.tiles, wave);
    return launch;
  }
};

}  // namespace saltation::dem
