// The mass of a free wall, and what a fluid sees of it.

#include "base/error.hpp"
#include "case/derived/free_walls.hpp"
#include "case/derived/shapes.hpp"
#include "case/grain_shapes/mesh_body.hpp"
#include "case/read/sections.hpp"

namespace saltation {
namespace {

/// Calls `visit(point, area)` at the middles of the sides, which gives second moments exactly.
template <class Visit>
void each_point_of(const std::vector<Triangle>& surface, Visit visit) {
  for (const auto& [a, b, c] : surface) {
    for (const Vec3d middle : {0.5 * (a + b), 0.5 * (b + c), 0.5 * (c + a)})
      visit(middle, cross(b - a, c - a) / 6.0);
  }
}

/// Of a free wall and those that follow it. A thin one is wet on both sides.
Wetted wetted_of(std::size_t index, Vec3d fulcrum, const Case& setup) {
  Wetted sums{};
  for (const Wall& wall : setup.walls) {
    if (!setup.carries(index, wall) || !wall.acts_on_grid) continue;
    each_point_of(triangles_of(wall.shape), [&](Vec3d point, Vec3d area) {
      if (area == Vec3d{}) return;
      const Vec3d normal = normalized(area);
      const Vec3d across = perpendicular(normal);
      for (const Vec3d way : {normal, across, cross(normal, across)}) {
        const double weight = (wall.solid ? 1 : 2) * length(area) / (way == normal ? 1 : 3);
        const Vec3d lever = cross(point - fulcrum, way);
        sums.linear += weight * dyad(way, way);
        sums.angular += weight * dyad(lever, lever);
      }
    });
  }
  return sums;
}

/// Sums bodies or surfaces of a unit of density.
class Bulk {
 public:
  explicit Bulk(Vec3d near) : origin_(near) {}

  void add(const MassProperties& part) {
    const Vec3d arm = part.center - origin_;
    Symmetric<double> spread = -1.0 * part.inertia;
    spread.diagonal += part.inertia.trace() / 2 * Vec3d{1, 1, 1};
    sums_.add_point(arm, part.volume);
    sums_.second += part.volume * spread;
  }
  void add(const std::vector<Triangle>& surface) {
    each_point_of(surface,
                  [&](Vec3d point, Vec3d area) { sums_.add_point(point - origin_, length(area)); });
  }

  [[nodiscard]] double size() const { return sums_.volume; }
  [[nodiscard]] Vec3d center() const {
    return origin_ + (size() > 0 ? sums_.first / size() : Vec3d{});
  }
  /// About that centre, over the mass.
  [[nodiscard]] Symmetric<double> inertia() const { return sums_.properties().inertia; }

 private:
  Vec3d origin_;
  VolumeIntegrals sums_;
};

/// Nothing for a shape that is open.
std::optional<MassProperties> volume_within(const Shape& shape) {
  if (is_flat(shape)) return std::nullopt;
  try {
    return MeshBody({std::make_shared<const std::vector<Triangle>>(triangles_of(shape))}).mass;
  } catch (const Error&) {
    return std::nullopt;
  }
}

/// Whether the case pours or places grains in a wall.
bool holds_grains(const Wall& wall, Draft& draft) {
  const Shells shells(wall.shape);
  const auto inside = [&](Vec3d point) { return shells.fills(wall.start.unmoved(point)); };
  return std::ranges::any_of(draft.root["particles"].children, [&](const Node& group) {
    if (group["lattice"].valid) return inside(group["lattice"]["origin"].vector());
    if (group["list"].valid && !group["list"].children.empty())
      return inside(group["list"].children.front()["position"].vector());
    const Node& region = group[group["fill"].given() ? "fill" : "stream"]["region"];
    if (region["inside"].given()) return region["inside"].text == wall.name;
    Problems repeated;
    Draft aside{draft.root, repeated};
    const std::optional<Region> found = read_region(region, aside);
    if (!found) return false;
    const Box box = bounds(*found);
    return std::ranges::all_of(corners(box), [&](Vec3d corner) {
      return inside(0.25 * (box.min + box.max) + 0.5 * corner);
    });
  });
}

/// A free wall with those that follow it.
struct Assembly {
  Bulk closed, solids, skins, displaced;
  bool has_plane = false, all_solid = true;

  /// Of the followers, those that are there at `time`.
  Assembly(std::size_t index, Vec3d near, double time, Draft& draft)
      : closed(near), solids(near), skins(near), displaced(near) {
    for (const Wall& wall : draft.result.walls) {
      const Node& active = draft.node_of(wall)["active"];
      const bool is_there = !(active["from"].number > time) && !(active["until"].number <= time);
      if (&wall == &draft.result.walls[index] || (is_there && draft.result.carries(index, wall)))
        add(wall, draft);
    }
  }

  void add(const Wall& wall, Draft& draft) {
    has_plane = has_plane || std::holds_alternative<Plane>(wall.shape);
    const std::optional<MassProperties> volume = volume_within(wall.shape);
    const bool wet = draft.root["fluid"].given() && wall.acts_on_grid;
    const bool solid =
        volume && (wet ? wall.solid
                       : wall.solidity == Solidity::inside ||
                             (wall.solidity == Solidity::automatic && !holds_grains(wall, draft)));

    all_solid = all_solid && solid;
    skins.add(triangles_of(wall.shape));
    if (volume) closed.add(*volume);
    if (solid) solids.add(*volume);
    if (solid && wet) displaced.add(*volume);
  }
};

/// Three moments along the axes; or those, and the products xy, yz and xz.
Symmetric<double> read_moments(const Node& node, const Freedom& free, Problems& problems) {
  if (node.children.size() != 3 && node.children.size() != 6) {
    problems.error(node, "has {}; write [xx, yy, zz], or [xx, yy, zz, xy, yz, xz]",
                   counted(std::ssize(node.children), "value"));
    return {};
  }
  Symmetric<double> moments{{node.item(0), node.item(1), node.item(2)}, {}};
  if (node.children.size() == 6) moments.shear = {node.item(3), node.item(4), node.item(5)};
  const auto [least, middle, greatest] = principal_axes(moments).moments;
  // A hinge feels only one of them, so the others are often left as zeros or guesses.
  if (least < -1e-9 * greatest ||
      (free.joint == Joint::loose && !(least > 0 && least + middle > 0.999 * greatest))) {
    problems.error(node,
                   "no body has the principal moments {:.4g}, {:.4g} and {:.4g} kg m2; each is "
                   "positive, and at most "
                   "the sum of the other two",
                   least, middle, greatest);
  }
  return moments;
}

void weigh(const Node& node, Freedom& free, const Wall& wall, const Assembly& parts,
           Problems& problems) {
  const bool by_density = node["density"].given();
  const Bulk& even = by_density || parts.all_solid ? parts.solids : parts.skins;
  if (by_density && !parts.all_solid) {
    return problems.error(
        node["density"],
        "needs solid bodies, and {} or a wall that follows it is {}; write \"mass\"",
        in_quotes(wall.name), parts.closed.size() > parts.solids.size() ? "a vessel" : "open");
  }
  const bool lacks_centre = parts.has_plane && !node["center"].given();
  if (free.joint != Joint::slide && (lacks_centre || (parts.has_plane && !node["inertia"].given())))
    return problems.error(
        node, "a plane has no bounds to take its \"center\" and \"inertia\" from; add both");
  const double mass = by_density ? node["density"].number * even.size() : node["mass"].number;
  free.center = node["center"].given() ? node["center"].vector() : even.center();
  free.own = {mass, {}};
  if (node["inertia"].given()) {
    free.own.moments = read_moments(node["inertia"], free, problems);
  } else if (even.size() > 0) {
    free.own.moments = mass * even.inertia();
  }
}

/// How far along its joint an earlier run has left a wall, against its leader. That cannot be told
/// if another motion of its own runs beside the joint.
double inherited_offset(const WallMotion& motion, const Wall& wall, const Case& setup) {
  const Freedom& free = *motion.free;
  const auto runs_beside = [&](const WallMotion& other) {
    return &other != &motion && other.owner == motion.owner && other.overlaps(motion);
  };
  if (free.joint == Joint::loose || std::ranges::any_of(wall.motions, runs_beside)) return 0;
  const WallPose base = wall.leader ? setup.walls[*wall.leader].start : WallPose{};
  if (free.joint == Joint::slide)
    return dot(free.direction, wall.start.moved(free.center) - base.moved(free.center));
  const Vec3d across = perpendicular(free.direction);
  const Vec3d now = wall.start.turned(base.unturned(across));
  // Rounded, as the last bits of this function differ between libraries.
  const double angle =
      static_cast<float>(std::atan2(dot(cross(across, now), free.direction), dot(across, now)));
  const double turn = 2 * std::numbers::pi;
  return angle < free.low - 1e-6 && angle + turn <= free.high + 1e-6 ? angle + turn : angle;
}

/// The pivot of a loose body is its centre, for itself and for all that follow it.
void move_origins(const WallMotion& own, const Wall& owner, Case& setup) {
  const Vec3d centre = owner.start.moved(own.free->center);
  for (Wall& wall : setup.walls) {
    for (WallMotion& motion : wall.motions) {
      if (motion.free != own.free) continue;
      motion.rotate->origin = &wall == &owner               ? own.free->center
                              : wall.carries_origin(motion) ? wall.start.unmoved(centre)
                                                            : centre;
    }
  }
}

void warn_of_slips(const Node& node, Draft& draft) {
  constexpr double least_likely_density = 20;
  if (const Node& density = node["density"];
      density.is_bare && density.number < least_likely_density)
    draft.problems.warn(
        density,
        "a bare {0:g} is in kg/m3; write \"{0:g} g/cm3\", or \"{0:g} kg/m3\" if that is meant",
        density.number);
  const auto [low, high] = *draft.domain;
  const auto warn_if_far = [&](const Node& value, double distance) {
    if (distance > 10 * length(high - low))
      draft.problems.warn(
          value, "is {:.3g} m away, over ten times across the domain; check its unit", distance);
  };
  for (const Node* point : {&node["center"], &node["hinge"]["origin"]})
    warn_if_far(*point, length(point->vector() - 0.5 * (low + high)));
  if (!node["slide"].given()) return;
  for (const Node& stop : node["limits"].children)
    warn_if_far(stop, stop.is_bare ? std::abs(stop.number) : 0);
}

void check_body(const Node& node, const Freedom& free, const Wall& wall, Problems& problems) {
  const bool hinged = free.joint == Joint::hinge;
  if (!(inertia_on_joint(free, wall) > 0) ||
      (free.joint == Joint::loose && !(least_mass(free, wall) > 0)))
    problems.error(node, "has no inertia about {}; add \"inertia\"",
                   hinged ? "its hinge" : "one of its axes");
}

void check_start(const Node& node, const Freedom& free, const Wall& wall, Problems& problems) {
  const bool hinged = free.joint == Joint::hinge;
  const double slack = 1e-6 * (hinged ? 1 : free.reach);
  const bool starts_there = wall.motions.front().free.get() == &free;
  if (starts_there && (free.offset < free.low - slack || free.offset > free.high + slack)) {
    problems.error(
        node["limits"],
        "leave out {:.4g} {}, where the wall starts; they count from where it is written",
        free.offset, hinged ? "rad" : "m");
  }
}

void read_body(const Node& node, WallMotion& motion, std::size_t index, Draft& draft) {
  const Wall& wall = draft.result.walls[index];
  Freedom& free = *motion.free;
  const auto* plane = std::get_if<Plane>(&wall.shape);
  const Box box = bounds_of_shape(wall.shape);
  const Assembly parts(
      index, plane != nullptr ? plane->point : 0.5 * (box.min + box.max),
      std::max({draft.begins, motion.from, draft.node_of(wall)["active"]["from"].number_or(0)}),
      draft);
  if (parts.has_plane && draft.result.grid && wall.acts_on_grid)
    return draft.problems.error(
        node, "a plane has no bounds, and cannot be free in a fluid; write a disc or a box");
  weigh(node, free, wall, parts, draft.problems);
  if (draft.problems.any()) return;
  free.fulcrum = free.joint == Joint::hinge ? motion.rotate->origin : free.center;
  free.reach =
      reach_of(draft.result, index, free.fulcrum,
               free.joint == Joint::hinge ? std::optional(wall.start.unturned(free.direction))
                                          : std::nullopt);
  free.displaced = parts.displaced.size();
  free.displaced_center = parts.displaced.center();
  if (draft.root["fluid"].given()) free.wetted = wetted_of(index, free.fulcrum, draft.result);
  free.offset = inherited_offset(motion, wall, draft.result);
  if (free.joint == Joint::loose) move_origins(motion, wall, draft.result);
  if (draft.earlier == nullptr) check_start(node, free, wall, draft.problems);
  check_body(node, free, wall, draft.problems);
  warn_of_slips(node, draft);
}

}  // namespace

void read_free_bodies(Draft& draft) {
  for (std::size_t index = 0; index < draft.result.walls.size() && !draft.problems.any(); ++index) {
    Wall& wall = draft.result.walls[index];
    const Node& list = draft.node_of(wall)["motion"];
    std::vector<const Node*> nodes{&list["free"]};
    for (const Node& item : list.children) nodes.push_back(&item["free"]);
    std::erase_if(nodes, [](const Node* node) { return !node->given(); });
    auto node = nodes.begin();
    for (WallMotion& motion : wall.motions) {
      // One that an earlier stage has ended is known already.
      if (motion.free && std::cmp_equal(motion.owner, index) && !motion.written.empty())
        read_body(**node++, motion, index, draft);
    }
  }
  const Node& interval = draft.root["coupling"]["interval"];
  const bool wet = std::ranges::any_of(
      draft.result.walls, [](const Wall& wall) { return wall.acts_on_grid && wall.is_driven(); });
  if (wet && interval.number > 1)
    draft.problems.error(
        interval,
        "a free wall or a servo meets the fluid at each of its steps; write 1 or \"auto\"");
}

}  // namespace saltation
