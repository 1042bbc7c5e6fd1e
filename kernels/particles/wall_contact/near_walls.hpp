#pragma once

#include "kernels/core/region.hpp"
#include "kernels/particles/contact/forces.hpp"
#include "kernels/particles/wall_contact/map_elements.hpp"
#include "kernels/walls/drive_sums.hpp"

namespace saltation::dem {

/// A wall contact is known by its normal, so that its history follows it from facet to facet.
SALTATION_HD std::uint64_t wall_key(Vec3f normal) {
  const auto field = [](float x) {
    return std::uint64_t{bits_as<std::uint32_t>(std::fma(x, 0.25F, 1.5F)) >> 3 & 0xfffff};
  };
  return ContactRows::with_wall | field(normal.x) << 40 | field(normal.y) << 20 | field(normal.z);
}

SALTATION_HD Vec3f normal_of(std::uint64_t key) {
  const auto component = [](std::uint64_t field) {
    const auto bits = 0x3f800000U | static_cast<std::uint32_t>(field & 0xfffff) << 3;
    return std::fma(bits_as<float>(bits), 4.0F, -6.0F);
  };
  return {component(key >> 40), component(key >> 20), component(key)};
}

struct alignas(16) WallRow {
  Index grain;
  Index first_candidate, candidates;
  Index first;        ///< Of its slots, of which it has one for each facet of each candidate.
  Index touches = 0;  ///< How many the last step found.
};

/// A facet or, in a case with a mesh, a run of small ones.
struct alignas(16) Candidate {
  static constexpr Index most_facets = 8;

  Index facet;
  float gap;  ///< To the grain's surface when it was listed, or a little less.
  Index slot;
  Index anchor : 28;
  Index count : 4;
};

/// Where a periodic image of a grain was, in a wall's own frame, when it was listed.
struct alignas(16) Anchor {
  Vec3d point;
  Index wall;
  Vec3<std::int8_t> shift;
};

/// A plane with a facet wholly behind it: after a move m from the anchor, the gap between the facet
/// and the grain is at least `gap + normal . m`.
struct alignas(16) SeparatingPlane {
  Vec3f normal;
  float gap;
};

struct alignas(16) FacetTouch {
  enum Role : std::uint8_t { hidden, waiting, visible };

  Vec3f normal;
  float overlap;
  Index wall, facet;
  Vec3<std::int8_t> shift;  ///< To the periodic image of the grain that touches.
  Role role = visible;
  /// Of a visible one: its share of the force of a whole contact. Where several facets meet in a
  /// point, one may take back what the others have too much.
  float weight = 1;

  /// On the facet.
  [[nodiscard]] SALTATION_HD Vec3d point(const Space& space, Vec3l center, float radius) const {
    return scale_add(double{overlap - radius}, normal.as<double>(), space.image(center, shift));
  }
};

/// What a shaped grain keeps with each FacetTouch of its bound. Lengths are over that bound.
struct FacetNote {
  float setback;

  float deepest;  ///< Of its parts' overlaps, where a wall may have appeared.
  float conductance;
  bool needs_edges;  ///< See TouchConvex.
};

/// Walls lie flush if they are closer than this share of a grain's radius, which is what rounding
/// does to a mesh.
inline constexpr float flush_gap = 1e-4F;

/// One less the cosine of the angle between two unit vectors.
SALTATION_HD float bend_between(Vec3f a, Vec3f b) { return 0.5F * dot(a - b, a - b); }

/// A touch on or behind the tangent plane of a deeper one belongs to the same flat or convex
/// surface. That needs no topology, so seams, T-junctions and repeated triangles push once.
SALTATION_HD bool shadowed(const FacetTouch* touches, Index count, Index k, float radius) {
  const FacetTouch& own = touches[k];
  for (Index other = 0; other < count; ++other) {
    if (other == k) continue;
    const FacetTouch& rival = touches[other];
    const bool deeper = rival.overlap > own.overlap || (rival.overlap == own.overlap && other < k);
    const float height = std::fma(radius - own.overlap, bend_between(own.normal, rival.normal),
                                  own.overlap - rival.overlap);
    if (deeper && height < 2e-6F * radius) return true;
  }
  return false;
}

/// The grains that may touch a wall before the next rebuild: one row for each.
struct NearWalls {
  /// The springs that a grain keeps with walls.
  static constexpr Index memory_slots = 24;
  /// The cosine of the angle within which contacts share one of those, if there are too many.
  static constexpr float closeness = 0.94F;
  /// The cosine of the angle by which the normal of a contact may turn in a step.
  static constexpr float likeness = 0.866F;

  Index* row_of;
  WallRow* rows;
  Candidate* candidates;
  FacetTouch* touches;  ///< Scratch in the slots.
  WallLoad* loads;
  ContactRows memories;  ///< Twice over, as bodies are; a key of zero ends a row's.
  Index row_capacity, candidate_capacity;
  Step listed_at;
  float wall_stride;           ///< The most that any wall moves in a step.
  bool walls_appear;           ///< Whether any may do so inside a grain.
  std::uint64_t first_new_id;  ///< Grains before it come from another run.

  // Zero or null in a case without a mesh.
  Index team_bits;  ///< Each row has two to this power of threads.
  Anchor* anchors;
  SeparatingPlane* planes;  ///< In the slots.
  Index* shortlist;         ///< Scratch in the slots.

  DriveSums drives;
  MapElements elements;
  WallContactRecord* contact_records;  ///< Scratch in the slots; null if no wall is mapped.
  FacetNote* notes;                    ///< Scratch in the slots; null if all grains are spheres.

  /// Its place in `memories`.
  [[nodiscard]] SALTATION_HD std::size_t memory(Index row, Index slot, Step step) const {
    return (static_cast<std::size_t>(step & 1) * memory_slots + slot) * row_capacity + row;
  }
  [[nodiscard]] SALTATION_HD std::uint64_t key(Index row, Index slot, Step step) const {
    return memories.key(memory(row, slot, step));
  }

  [[nodiscard]] SALTATION_HD Index remembered(Index row, Step step) const {
    Index count = 0;
    while (count < memory_slots && key(row, count, step) != 0) ++count;
    return count;
  }

  /// The memory of the last step's contact with the nearest normal; no_index for a new contact.
  [[nodiscard]] SALTATION_HD Index predecessor(Index row, Step step, Vec3f normal) const {
    return predecessor(row, step, normal, [](Index /*slot*/) { return true; });
  }
  template <class Admits>
  [[nodiscard]] SALTATION_HD Index predecessor(Index row, Step step, Vec3f normal,
                                               Admits admits) const {
    Index found = no_index;
    float best = likeness;
    for (Index k = 0; k < memory_slots; ++k) {
      const std::uint64_t kept = key(row, k, step);
      if (kept == 0) break;
      const float cosine = dot(normal_of(kept), normal);
      if (cosine <= best || (kept & ContactRows::set_back) != 0 || !admits(k)) continue;
      best = cosine;
      found = k;
    }
    return found;
  }
};

}  // namespace saltation::dem
