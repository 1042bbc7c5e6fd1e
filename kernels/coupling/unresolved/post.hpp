#pragma once

#include "kernels/coupling/unresolved/offer.hpp"
#include "kernels/grid/halo.hpp"

namespace saltation {

/// Copies the planes of cells that are ghosts elsewhere to the mailbox, or the ghosts' from it.
struct PostPlanes {
  static constexpr auto name = "coupling.post_planes";

  Raster stored;
  Planes fields;
  int planes;
  Parcels parcels;
  Quad* mailbox;
  bool outgoing;

  SALTATION_HD void operator()(Index item) const {
    const Parcels::Entry entry = parcels[item];
    for (int plane = 0; plane < planes; ++plane) {
      Quad& own = fields(plane, stored.index(entry.cell));
      Quad& posted = mailbox[std::size_t{entry.place} * planes + plane];
      outgoing ? posted = own : own = posted;
    }
  }
};

/// Takes the sums of ghosts to the mailbox, or adds them from it to the cells that they stand for.
struct PostSums {
  static constexpr auto name = "coupling.post_sums";

  Raster stored;
  std::int64_t* sums;
  Parcels parcels;
  std::int64_t* mailbox;
  bool outgoing;

  SALTATION_HD void operator()(Index item) const {
    const Parcels::Entry entry = parcels[item];
    std::int64_t* own = sums + std::size_t{stored.index(entry.cell)} * Deposit::words;
    std::int64_t* posted = mailbox + std::size_t{entry.place} * Deposit::words;
    for (int word = 0; word < Deposit::words; ++word) {
      if (outgoing) {
        posted[word] = own[word];
      } else if (posted[word] != 0) {
        atomic_add(own + word, posted[word]);
      }
    }
  }
};

}  // namespace saltation
