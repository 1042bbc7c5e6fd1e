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
  bool meshes;  ///< Whether candidates get anchors, and may be runs of facets.
  /// Rows in the high half and candidates in the low, and then the slots of a case with meshes. Any
  /// may pass its capacity.
  std::uint64_t* used;

  SALTATION_HD void operator()(Index i, Step step) const {
    Tag& tag = grains.tag(i, step);
    if (tag.any(Tag::ghost)) return;
    const Place place = grains.place[grains.at(step) + i];
    const Label label = grains.label[i];
    Index count = 0;
    Index slots = 0;
    each_candidate(place, label, step, [&](Candidate candidate, const Anchor& /*anchor*/) {
      ++count;
      slots += candidate.count;
    });
    // Wall contacts come last in a grain's part of the stash.
    const Index end = label.first_contact + label.contacts;
    Index old = end;
    while (old > label.first_contact && stash.keys[old - 1] >= Contact::with_wall) --old;
    if (count == 0 && old == end) return;

    const std::uint64_t ticket = claim(used, std::uint64_t{1} << 32 | count);
    const auto row = static_cast<Index>(ticket >> 32);
    const auto first = static_cast<Index>(ticket);
    const Index first_slot = meshes ? static_cast<Index>(claim(used + 1, slots)) : first;
    if (row >= near.row_capacity || first + count > near.candidate_capacity) return;
    tag.bits |= Tag::near_wall;
    near.row_of[i] = row;
    near.rows[row] = {i, first, count, first_slot};
    for (Index k = 0; k < NearWalls::memory_slots && old + k <= end; ++k) {
      near.memory(row, k, step) = old + k < end ? stash[old + k] : Contact{};
    }

    // In rising order, so that those that touch come in an order that no rebuild changes.
    Index listed = first;
    Index slot = first_slot;
    Index anchored = first;
    Anchor last{.wall = no_index};
    each_candidate(place, label, step, [&](Candidate candidate, const Anchor& anchor) {
      if (meshes && (anchor.wall != last.wall || anchor.shift != last.shift)) {
        near.anchors[anchored = listed] = last = anchor;
      }
      candidate.anchor = anchored;
      candidate.slot = slot;
      slot += candidate.count;
      Index k = listed++;
      for (; k > first && near.candidates[k - 1].facet > candidate.facet; --k) {
        near.candidates[k] = near.candidates[k - 1];
      }
      near.candidates[k] = candidate;
    });
  }

 private:
  /// A candidate comes once for each periodic image of the grain that is near it. A twig of the tree
  /// that is no larger than the grain is taken whole: FenceFacets measures its facets side by side.
  template <class Visit>
  SALTATION_HD void each_candidate(const Place& place, const Label& label, Step step,
                                   Visit visit) const {
    const Vec3l position = position_of(place, label);
    const double reach = place.radius + skin;
    space.each_image(position, place.radius + skin / 2, [&](Vec3<std::int8_t> shift) {
      const auto enters = [&](Index at, Index wall, Vec3d local) {
        const TreeNode& node = walls.nodes[at];
        Candidate candidate{node.facet, -radius_of(place)};
        const Index count = (node.after - at + 1) / 2;
        if (count == 1) {
          Clearance found{};
          if (!walls.facets[node.facet].near(local, reach, found)) return false;
          if (!meshes) candidate.gap = static_cast<float>(found.distance - 1.001 * place.radius);
        } else {
          const Vec3d size = node.max - node.min;
          if (!meshes || count > Candidate::most_facets || dot(size, size) > 9 * reach * reach)
            return true;
          while (candidate.facet == no_index) candidate.facet = walls.nodes[++at].facet;
        }
        candidate.count = count;
        visit(candidate, Anchor{local, wall, shift});
        return false;
      };
      walls.descend(space.image(position, shift), reach, step, enters);
    });
  }
};

}  // namespace saltation
