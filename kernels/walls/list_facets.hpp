#pragma once

#include "kernels/particles/stash.hpp"
#include "kernels/walls/walls.hpp"

namespace saltation {

/// Gives a row to each grain with a facet within the skin, or with wall contacts to remember.
struct ListFacets {
  static constexpr auto name = "rebuild.list_facets";

  Grains grains;
  Walls walls;
  NearWalls near;
  Stash stash;
  Space space;
  std::uint32_t skin;
  /// Rows in the high half and candidates in the low. Either may pass its capacity.
  std::uint64_t* used;

  SALTATION_HD void operator()(Index i, Step step) const {
    Tag& tag = grains.tag(i, step);
    if (tag.any(Tag::ghost)) return;
    const Place place = grains.place[grains.at(step) + i];
    const Label label = grains.label[i];
    Index count = 0;
    each_facet(place, label, step, [&](Index /*facet*/, double /*distance*/) { ++count; });
    // Wall contacts come last in a grain's part of the stash.
    const Index end = label.first_contact + label.contacts;
    Index old = end;
    while (old > label.first_contact && stash.keys[old - 1] >= Contact::with_wall) --old;
    if (count == 0 && old == end) return;

    const std::uint64_t ticket = claim(used, std::uint64_t{1} << 32 | count);
    const auto row = static_cast<Index>(ticket >> 32);
    const auto first = static_cast<Index>(ticket);
    if (row >= near.row_capacity || first + count > near.candidate_capacity) return;
    tag.bits |= Tag::near_wall;
    near.row_of[i] = row;
    near.rows[row] = {i, first, count};
    for (Index k = 0; k < NearWalls::memory_slots && old + k <= end; ++k) {
      near.memory(row, k, step) = old + k < end ? stash[old + k] : Contact{};
    }

    // In rising order, so that those that touch come in an order that no rebuild changes.
    Index listed = first;
    each_facet(place, label, step, [&](Index facet, double distance) {
      Index k = listed++;
      for (; k > first && near.candidates[k - 1].facet > facet; --k) {
        near.candidates[k] = near.candidates[k - 1];
      }
      near.candidates[k] = {facet, static_cast<float>(distance - 1.001 * place.radius)};
    });
  }

 private:
  /// A facet comes once for each periodic image of the grain that is near it.
  template <class Visit>
  SALTATION_HD void each_facet(const Place& place, const Label& label, Step step,
                               Visit visit) const {
    const Vec3l position = position_of(place, label);
    space.each_image(position, place.radius + skin / 2, [&](Vec3<std::int8_t> shift) {
      walls.each_near(space.image(position, shift), place.radius + skin, step, visit);
    });
  }
};

}  // namespace saltation
