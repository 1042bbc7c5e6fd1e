#pragma once

// Ghosts stand for the grains of other ranks and for periodic images alike. They are sorted in
// among the grains, so that the search and the step treat every neighbour the same.

#include "kernels/core/region.hpp"
#include "kernels/particles/cells.hpp"
#include "kernels/particles/neighbours.hpp"

namespace saltation {

/// Grains in `zone` appear, moved by `shift`, as ghosts in the parcel of this number.
struct Route {
  Extent zone;
  Vec3l shift;
  Index parcel;
};

struct alignas(16) Export {
  Vec3<std::uint32_t> shift;
  Index grain;

  [[nodiscard]] SALTATION_HD Body ghost(Body body) const {
    body.place.low += shift;
    body.spin.tag = body.spin.tag.as_ghost();
    return body;
  }
};

/// The ghosts that a rank has of its own grains. Each grain renews its own as it moves.
struct Images {
  const Export* exports;  ///< Those of one grain lie together.
  const Index* slots;
  Index count;
  Index* first_of;  ///< For each grain that has images.

  /// Stores the body that `step` will read, and its images.
  SALTATION_HD void write(const Grains& grains, Index i, Step step, const Body& body) const {
    grains.set_body(grains.at(step) + i, body);
    if (!body.spin.tag.any(Tag::has_images)) return;
    for (Index k = first_of[i]; k < count; ++k) {
      const Export image = exports[k];
      const Index slot = slots[k];
      if (image.grain != i) break;
      grains.set_body(grains.at(step) + slot, image.ghost(body));
    }
  }
};

/// Counts each parcel's ghosts or, given `exports` and the parcels' offsets as counts, lists them.
struct FindGhosts {
  static constexpr auto name = "rebuild.find_ghosts";

  Grains grains;
  Extent core;  ///< No route reaches into it.
  const Route* routes;
  Index route_count;
  Index* counts;
  Export* exports;
  Grain* ghosts;

  SALTATION_HD void operator()(Index i, Step step) const {
    if (!grains.tag(i, step).live()) return;
    const Vec3l position = grains.position(i, step);
    if (core.contains(position)) return;
    const Route* end = routes + route_count;
    Index images = 0;
    for (const Route* route = routes; route < end; ++route) {
      if (route->parcel == 0 && route->zone.contains(position)) ++images;
    }
    Index next_image = claim(counts, images);
    for (const Route* route = routes; route < end; ++route) {
      if (!route->zone.contains(position)) continue;
      const Index k = route->parcel == 0 ? next_image++ : claim(counts + route->parcel);
      if (exports == nullptr) continue;
      exports[k] = {route->shift.as<std::uint32_t>(), i};
      Grain ghost = grains.grain(i, step);
      set_position(ghost.body.place, ghost.label, position + route->shift);
      ghost.body.spin.tag = ghost.body.spin.tag.as_ghost();
      ghost.label.contacts = 0;
      ghosts[k] = ghost;
    }
  }
};

/// Follows exports and ghosts to their places after the sort, and marks the tiles of the rim.
struct RenumberGhosts {
  static constexpr auto name = "rebuild.renumber_ghosts";

  const Seat* seats;
  Export* exports;
  Index* slots;
  Index export_count, ghost_count;
  Index first_ghost;
  Index images;  ///< The first exports, whose ghosts stay on this rank.
  Index* in_rim;

  SALTATION_HD void operator()(Index k) const {
    if (k < ghost_count) slots[k] = seats[first_ghost + k].place;
    if (k >= export_count) return;
    exports[k].grain = seats[exports[k].grain].place;
    if (k >= images) atomic_max(in_rim + exports[k].grain / tile_size, 1);
  }
};

/// Given the running count of rim tiles, lists those first and then the interior ones.
struct SplitTiles {
  static constexpr auto name = "rebuild.split_tiles";

  const Index* rim_before;
  Index count;
  Index* tiles;

  SALTATION_HD void operator()(Index tile) const {
    const Index before = rim_before[tile];
    tiles[rim_before[tile + 1] > before ? before : rim_before[count] + tile - before] = tile;
  }
};

struct MarkImages {
  static constexpr auto name = "rebuild.mark_images";

  Grains grains;
  Images images;

  SALTATION_HD void operator()(Index k, Step step) const {
    const Index i = images.exports[k].grain;
    if (k > 0 && images.exports[k - 1].grain == i) return;
    images.first_of[i] = k;
    grains.tag(i, step).bits |= Tag::has_images;
  }
};

/// Packs the bodies that a step has just written.
struct PackHalo {
  static constexpr auto name = "halo.pack";

  Grains grains;
  const Export* exports;
  Body* outbox;

  SALTATION_HD void operator()(Index k, Step step) const {
    outbox[k] = exports[k].ghost(grains.body(grains.at(step + 1) + exports[k].grain));
  }
};

struct UnpackHalo {
  static constexpr auto name = "halo.unpack";

  Grains grains;
  const Index* slots;
  const Body* inbox;

  SALTATION_HD void operator()(Index k, Step step) const {
    grains.set_body(grains.at(step + 1) + slots[k], inbox[k]);
  }
};

}  // namespace saltation
