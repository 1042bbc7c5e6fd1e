#pragma once

#include "kernels/particles/search/history_table.hpp"
#include "kernels/walls/walls.hpp"

namespace saltation::dem {

/// Gives a row to each grain with a facet within the skin, or with wall contacts to remember.
struct ListFacets {
  static constexpr auto name = "rebuild.list_facets";
  static constexpr int min_blocks = 4;
  static constexpr Index most_held = 32;  ///< A grain with more candidates searches twice.

  Grains grains;
  Walls walls;
  NearWalls near;
  HistoryTable histories;
  Space space;
  std::uint32_t skin;
  bool meshes;  ///< Whether candidates get anchors, and may be runs of facets.
  /// Rows in the high half and candidates in the low, and then the slots of a case with meshes. Any
  /// may pass its capacity.
  std::uint64_t* used;

  SALTATION_HD void operator()(Index i, Step step) const {
    Tag& tag = grains.tag(i, step);
    if (tag.any(Tag::ghost)) return;
    const Position local = grains.position(grains.at(step) + i);
    const Identity identity = grains.identity[i];
    Index count = 0;
    Index slots = 0;
    const Vec3l position = absolute_position(local, identity);
    Find held[most_held];
    each_find(position, Sphere::bound(local), step, [&](Find find) {
      if (count < most_held) held[count] = find;
      ++count;
      slots += find.count;
    });
    // Wall contacts come last in a grain's part of the history table.
    const Index end = identity.first_contact + identity.contacts;
    Index old = end;
    while (old > identity.first_contact && histories.key(old - 1) >= ContactRows::with_wall) --old;
    if (count == 0 && old == end) return;

    const std::uint64_t ticket = claim(used, std::uint64_t{1} << 32 | count);
    const auto row = static_cast<Index>(ticket >> 32);
    const auto first = static_cast<Index>(ticket);
    const Index first_slot = meshes ? static_cast<Index>(claim(used + 1, slots)) : first;
    if (row >= near.row_capacity || first + count > near.candidate_capacity) return;
    tag.bits |= Tag::near_wall;
    near.row_of[i] = row;
    near.loads[row].publish({}, WallLoad::unmarked);
    near.rows[row] = {i, first, count, first_slot};
    for (Index k = 0; k < NearWalls::memory_slots && old + k <= end; ++k) {
      const std::size_t memory = near.memory(row, k, step);
      old + k < end ? near.memories.copy(memory, histories, old + k)
                    : near.memories.set_key(memory, 0);
    }

    Lister list{*this, position, step, first, first_slot};
    if (count > most_held) return each_find(position, Sphere::bound(local), step, list);
    for (Index k = 0; k < count; ++k) list(held[k]);
  }

 private:
  struct alignas(16) Find {
    Index number;  ///< Of a facet or, in a case with meshes, of a node.
    float gap;
    Index wall;
    Vec3<std::int8_t> shift;
    std::uint8_t count;
  };

  /// Enters a row's candidates in rising order, so that those that touch come in an order that no
  /// rebuild changes.
  struct Lister {
    const ListFacets& kernel;
    Vec3l position;
    Step step;
    Index first, slot;
    Index listed = first, anchored = first, highest = 0;
    Find last{.wall = no_index};

    SALTATION_HD void operator()(Find find) {
      if (kernel.meshes && (find.wall != last.wall || find.shift != last.shift))
        kernel.near.anchors[anchored = listed] = kernel.anchor(find, position, step);
      last = find;
      Candidate* const candidates = kernel.near.candidates;
      Index k = listed++;
      for (; find.number < highest && k > first && candidates[k - 1].facet > find.number; --k)
        candidates[k] = candidates[k - 1];
      candidates[k] = {find.number, find.gap, slot, anchored, find.count};
      highest = greater(highest, find.number);
      slot += find.count;
    }
  };

  [[nodiscard]] SALTATION_HD Anchor anchor(Find find, Vec3l position, Step step) const {
    const Vec3d seen = space.image(walls.seen_by(find.wall, step, space, position), find.shift);
    return {walls.pose(find.wall, step).to_local(seen), find.wall, find.shift};
  }

  /// Each comes once for each periodic image of the grain that is near it. A twig of the tree that
  /// is no larger than the grain is taken whole: SeparateFacets measures its facets later.
  template <class Visit>
  SALTATION_HD void each_find(Vec3l position, std::uint32_t bound, Step step, Visit visit) const {
    const double reach = bound + skin;
    walls.each_tree(step, [&](Index wall, Index root) {
      const Vec3l inside = walls.in_window(wall, step, space, position);
      space.each_image(
          inside, bound + (walls.travelling ? skin : skin / 2), [&](Vec3<std::int8_t> shift) {
            const Vec3d local =
                walls.pose(wall, step)
                    .to_local(space.image(inside + walls.window(wall, step), shift));
            walls.descend(root, local, reach, [&](Index at) {
              const TreeNode& node = walls.nodes[at];
              const Index count = (node.after - at + 1) / 2;
              const Vec3d size = node.max - node.min;
              const bool twig =
                  meshes && count <= Candidate::most_facets && dot(size, size) < 9 * reach * reach;
              if (!twig && count > 1) return true;
              Clearance found{};
              if (!twig && !walls.facets[node.facet].near(local, reach, found)) return false;
              const double gap = meshes ? -1.0 * bound : found.distance - 1.001 * bound;
              visit(Find{meshes ? at : node.facet, static_cast<float>(gap), wall, shift,
                         static_cast<std::uint8_t>(count)});
              return false;
            });
          });
    });
  }
};

}  // namespace saltation::dem
