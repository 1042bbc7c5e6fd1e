// Walls that follow others, and the motions that one wall may have at once.

#include "case/derived/free_walls.hpp"
#include "case/read/sections.hpp"

namespace saltation {
namespace {

void find_leader(Wall& wall, Draft& draft) {
  const Node& name = draft.node_of(wall)["follows"];
  const int leader = look_up(name, draft.root["walls"], "wall", draft.problems);
  if (leader == unknown_index) return;
  const auto index = static_cast<std::size_t>(&wall - draft.result.walls.data());
  if (draft.result.carries(index, draft.result.walls[leader])) {
    return draft.problems.error(name, "{} would follow itself; let one of these walls lead",
                                in_quotes(wall.name));
  }
  wall.leader = leader;
}

void check_leader_stays(const Wall& wall, Draft& draft) {
  const auto index = static_cast<std::size_t>(&wall - draft.result.walls.data());
  if (draft.earlier == nullptr || index >= draft.earlier->walls.size() ||
      draft.earlier->walls[index].leader == wall.leader)
    return;
  draft.problems.error(
      draft.node_of(wall),
      "a stage cannot change which wall it follows; remove it, and add one of another name");
}

/// A new wall is written as it sits on its leader, wherever an earlier run has left that.
void inherit_leaders_pose(Wall& wall, const Case& setup) {
  if (!setup.prior_run) return;
  const Wall* link = &wall;
  while (link->leader && !setup.prior_run->walls.contains(link->name))
    link = &setup.walls[*link->leader];
  wall.start = link->start;
}

/// The origins stay where they are in the world.
void add_motions_of(const Wall& leader, int index, Wall& wall) {
  for (const WallMotion& motion : leader.motions) {
    if (motion.owner != index) continue;
    WallMotion& carried = wall.motions.emplace_back(motion);
    if (!carried.rotate) continue;
    const Vec3d origin = leader.origin_at_start(motion);
    carried.rotate->origin = wall.carries_origin(carried) ? wall.start.unmoved(origin) : origin;
  }
}

void check_drives(const Wall& wall, Draft& draft) {
  const Node& node = draft.node_of(wall)["motion"];
  const auto index = static_cast<int>(&wall - draft.result.walls.data());
  for (const WallMotion& one : wall.motions) {
    if (one.owner != index) break;
    for (const WallMotion& other : wall.motions) {
      if (&other == &one || !one.overlaps(other)) continue;
      if (one.servo && other.servo && other.owner == index) {
        return draft.problems.error(
            node,
            "a wall can have one servo at a time; to change its load, write its force as "
            "{{table: [[time, force], ...]}}");
      }
      if (one.is_driven() && other.is_driven()) {
        return draft.problems.error(node,
                                    "a wall can have one \"free\" or \"servo\" at a time, counting "
                                    "those of the walls that it "
                                    "follows; prescribe the other motion");
      }
      if (one.free && one.free->joint == Joint::loose) {
        return draft.problems.error(
            node,
            "a wall that is free in every way has no other motion, and follows no wall; give it a "
            "\"hinge\" or a \"slide\"");
      }
    }
    if (one.servo && !wall.acts_on_grains)
      return draft.problems.error(draft.node_of(wall)["acts_on"],
                                  "a servo feels only grains; write \"both\"");
    if (one.servo && draft.result.grid && !draft.root["coupling"].given())
      return draft.problems.error(
          node, "a servo feels only grains, and there are none; write \"translate\" or \"free\"");
  }
}

}  // namespace

void read_followers(Draft& draft) {
  std::vector<Wall>& walls = draft.result.walls;
  for (Wall& wall : walls) {
    find_leader(wall, draft);
    check_leader_stays(wall, draft);
  }
  for (Wall& wall : walls) {
    inherit_leaders_pose(wall, draft.result);
    for (auto leader = wall.leader; leader; leader = walls[*leader].leader)
      add_motions_of(walls[*leader], *leader, wall);
  }
  for (const Wall& wall : walls) check_drives(wall, draft);
}

}  // namespace saltation
