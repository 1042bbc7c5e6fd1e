#pragma once

#include "kernels/core/random.hpp"
#include "kernels/coupling/unresolved/offer.hpp"
#include "kernels/grid/edges.hpp"
#include "kernels/measure/tally.hpp"

namespace saltation {

/// Fills the arrays of the Overlay.
struct ShowPores {
  static constexpr auto name = "output.show_pores";

  Flow flow;
  Pores pores;
  float* solid;
  Vec3f* velocity;
  BedHeat* heat;  ///< Null without heat.

  SALTATION_HD void operator()(Index item, Step step) const {
    const Site site = flow.block.site(flow.block.owned.cell(item));
    const Packing packing = pores.packing(site.index, step);
    solid[site.index] = flow.solids.at(site.index) != 0 ? 0 : packing.solid;
    velocity[site.index] =
        seepage_at(flow, pores, site, Moments(flow.populations.arriving(site, step)).momentum, step)
            .velocity;
    if (heat != nullptr) heat[site.index] = pores.heat_of(site.index, packing);
  }
};

/// Sums what the grains change about the fluid's totals. What is on its way from the fluid to the
/// grains still counts as the fluid's.
struct MeasurePores {
  static constexpr auto name = "output.measure_pores";
  enum Sum { solid, energy, heat, momentum, sums = momentum + 3 };

  Flow flow;
  Pores pores;
  const Vec3f* velocity;
  float half_substep, ahead;  ///< In steps of the fluid; the second is of the grains.
  Tally tally;
  std::uint32_t* densest;  ///< The bits of the greatest change of density.

  SALTATION_HD void operator()(Index item, Step step) const {
    const Site site = flow.block.site(flow.block.owned.cell(item));
    const Index index = site.index;
    const int left = pores.steps_left(step);
    if (step > 0) {
      const Books books = pores.books[index];
      const Quad owed = scale_add(
          static_cast<float>(left), books.refund,
          scale_add(static_cast<float>(left - pores.interval), books.expected, pores.taken[index]));
      // The grains' velocities are shown with half of their next kick.
      const Quad paid = (books.expected - pores.pull[index]) + books.refund;
      tally.add(momentum, item, scale_add(ahead - half_substep, paid.vector, owed.vector));
      tally.add(heat, item, std::fma(ahead, paid.scalar, owed.scalar));
    }
    if (flow.solids.at(index) != 0) return;
    const Moments moments(flow.populations.arriving(site, step));
    const Packing packing = pores.packing(index, step);
    const BedHeat bed = pores.heat_of(index, packing);
    tally.add(solid, item, bed.displaced - bed.breathed);
    tally.add(energy, item, 0.5F * (1 - packing.taken) * dot(velocity[index], velocity[index]));
    tally.add(momentum, item, scale_add(0.5F, flow.forcing.at(index, step), moments.momentum));
    atomic_max(densest, bits_as<std::uint32_t>(std::fabs(moments.density)));
  }
};

/// For each inlet, its cells and the density that they would gain out to the face. In a
/// bed, that half cell bears much of the weight.
struct MeasureOpenings {
  static constexpr auto name = "output.measure_openings";

  Block block;
  Pores pores;
  Edges edges;
  Tally tally;

  SALTATION_HD void operator()(Index row, Step step) const {
    const Edge edge = edges.rows[row];
    if (!edge.owned || edge.solid != 0) return;
    each_link(edge.cuts & axis_set, [&](int link) {
      const Cut cut = edges.cuts[edges.at(row, link)];
      if (cut.rule != Cut::Rule::inlet) return;
      const Vec3f downhill = pores.downhill(block.site(block.stored.cell(edge.cell)), step);
      tally.add(2 * cut.owner, row, 1.0F);
      tally.add(2 * cut.owner + 1, row, -1.5F * dot(downhill, direction(link).as<float>()));
    });
  }
};

/// All that the model keeps of a cell, word by word. Checkpoints hold it in two tables.
struct PoreWords {
  static constexpr int of_pores = 22;
  static constexpr int of_beds = 9;

  /// Null for a word that the case does without.
  SALTATION_HD static float* at(const Pores& pores, Index index, Step step, int word) {
    if (word < 4) return reinterpret_cast<float*>(pores.filling + index) + word;
    if (word < 8) return reinterpret_cast<float*>(pores.pull + index) + (word - 4);
    if (word < 12) return reinterpret_cast<float*>(pores.taken + index) + (word - 8);
    if (word < 21) return reinterpret_cast<float*>(pores.books + index) + (word - 12);
    if (word < 22) return pores.density[step & 1] + index;
    if (word < 26) return reinterpret_cast<float*>(pores.beds + index) + (word - 22);
    if (word < 29) return reinterpret_cast<float*>(pores.drifts + index) + (word - 26);
    float* field = word < 30 ? pores.breathed : pores.nearness;
    return field == nullptr ? nullptr : field + index;
  }
};

struct ShelvePores {
  static constexpr auto name = "output.shelve_pores";

  Raster stored;
  Pores pores;
  Raster cells;
  float* rows;
  int first, words;
  bool saving;

  SALTATION_HD void operator()(Index item, Step step) const {
    for (int word = 0; word < words; ++word) {
      float* own = PoreWords::at(pores, stored.index(cells.cell(item)), step, first + word);
      float& shelved = rows[std::size_t{item} * words + word];
      if (saving) shelved = own == nullptr ? 0 : *own;
      if (!saving && own != nullptr) *own = shelved;
    }
  }
};

struct DigestPores {
  static constexpr auto name = "output.digest_pores";

  Block block;
  Pores pores;
  std::uint64_t* total;

  SALTATION_HD void operator()(Index item, Step step) const {
    const Cell cell = block.owned.cell(item);
    std::uint64_t digest = ~block.id(cell);
    for (int word = 0; word < PoreWords::of_pores + PoreWords::of_beds; ++word) {
      if (const float* own = PoreWords::at(pores, block.stored.index(cell), step, word))
        digest = combine(digest, bits_as<std::uint32_t>(*own));
    }
    claim(total, digest);
  }
};

}  // namespace saltation
