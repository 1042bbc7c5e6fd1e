#pragma once

#include "kernels/grid/edges.hpp"
#include "kernels/grid/scene.hpp"

namespace saltation {

/// Works out what each link of an edge cell meets. Both ends of a link find the same walls on it,
/// so nothing passes a wall, however thin.
struct Survey {
  static constexpr auto name = "grid.survey";

  Scene scene;
  std::uint8_t* fills;
  LinkSet* cuts;
  Edges edges;
  bool only_restless;
  bool staircase;  ///< Whether the fluid meets all walls half way, as it must between grains.

  SALTATION_HD void operator()(Index row, Step step) const {
    Edge edge = edges.rows[row];
    if (only_restless && !edge.restless) return;
    const Cell cell = scene.block.wrapped(scene.block.stored.cell(edge.cell));
    edge.solid = static_cast<std::uint8_t>(scene.solid_at(cell, step));
    edge.cuts = edge.kept = 0;
    Openings openings;
    LinkSet still = 0;
    for (int link = 0; link < link_count; ++link) {
      const Path path = follow(cell, link, edge.solid, step);
      if (path.nearest.wall < 0 && path.faces == 0) continue;
      edge.cuts |= 1U << link;
      if (edges.bridges != nullptr && link < axis_links) {
        edges.bridges[edges.at(row, link)] = bridge(cell, link, path, edge.solid, step);
      }
      if (edges.cuts == nullptr) continue;
      Cut cut = edge.solid != 0 ? Cut{0, 0, path.faces != 0 ? Cut::Rule::repeat : Cut::Rule::wall}
                                : cut_on(cell, link, path, openings);
      if (staircase) cut = straightened(row, link, cut, edge.cuts);
      edges.cuts[edges.at(row, link)] = cut;
      if (link >= axis_links && is_still(cut)) still |= resting(link);
      if (link < axis_links && !cut.opens()) openings.passable[link / 2] = 0;
      const bool looks_back =
          cut.rule == Cut::Rule::repeat || (cut.rule == Cut::Rule::wall && cut.value > 0.5F);
      edge.kept |= (edge.solid == 0 ? 1U << link : 0) | (looks_back ? 1U << opposite(link) : 0);
    }
    edges.rows[row] = edge;
    if (fills != nullptr) fills[edge.cell] = edge.solid;
    if (cuts != nullptr) cuts[edge.cell] = edge.cuts | still;
  }

 private:
  /// A wall that lies in a face of the domain is met before the face.
  static constexpr double half_way = 0.501;

  struct Hit {
    int wall = -1;
    double at = 2;
  };

  struct Path {
    Cell partner;
    Cell arrives;       ///< The link's direction there.
    LinkSet faces = 0;  ///< Those that it would leave the domain by.
    Hit nearest{};
    Hit barrier{};  ///< The nearest that does not conduct.
  };

  /// The faces straight ahead of which the cell has an inlet, and the one outlet that it obeys.
  struct Openings {
    LinkSet inlets = 0;
    int outlet = -1;
    Vec3f passable{1, 1, 1};  ///< 0 along an axis that is blocked on either side.
  };

  [[nodiscard]] SALTATION_HD bool is_still(Cut cut) const {
    return cut.rule == Cut::Rule::wall ? !scene.substances[cut.owner + 1].moves
                                       : cut.rule == Cut::Rule::bounce && cut.value == 0;
  }

  /// Where an inlet meets a still wall, the straight link brings what the slanting one would, so
  /// that the fluid can slide from the start.
  [[nodiscard]] SALTATION_HD Cut straightened(Index row, int link, Cut cut,
                                              LinkSet cut_so_far) const {
    if (link < axis_links || cut.rule != Cut::Rule::inlet) return cut;
    Cell ahead{};
    const int axis = scene.rims[cut.owner].face / 2;
    ahead[axis] = direction(link)[axis];
    const int side = link_along(direction(link) - ahead);
    if (!has(cut_so_far, side) || !is_still(edges.cuts[edges.at(row, side)])) return cut;
    edges.cuts[edges.at(row, link_along(ahead))].value += cut.value;
    return {0, 0, Cut::Rule::bounce};
  }

  SALTATION_HD void note(Path& path, int wall, double at) const {
    if (at < path.nearest.at) path.nearest = {wall, at};
    const bool conducts = scene.substances[wall + 1].heat == Substance::Heat::conducts;
    if (!conducts && at < path.barrier.at) path.barrier = {wall, at};
  }

  /// A link that leaves the domain comes back through the periodic face, or as off a mirror.
  [[nodiscard]] SALTATION_HD Path follow(Cell cell, int link, int solid, Step step) const {
    const Cell offset = direction(link);
    Path path{scene.block.wrapped(cell + offset), offset};
    for (int axis = 0; axis < 3; ++axis) {
      if (path.partner[axis] >= 0 && path.partner[axis] < scene.block.cells[axis]) continue;
      path.faces |= 1U << (2 * axis + (offset[axis] > 0 ? 1 : 0));
      path.partner[axis] = cell[axis];
      path.arrives[axis] = -offset[axis];
    }
    const bool straight = path.partner == cell + offset;
    scene.trace(cell, offset, straight ? 1 : half_way, step,
                [&](int wall, double at) { note(path, wall, at); });
    if (straight || scene.walls.count == 0 || !mirrors(cell, path)) return path;
    scene.trace(path.partner, -path.arrives, half_way, step,
                [&](int wall, double at) { note(path, wall, 1 - at); });
    const int beyond = scene.solid_at(path.partner, step);
    if (beyond != solid && path.nearest.wall < 0)
      note(path, (beyond != 0 ? beyond : solid) - 1, 0.5);
    return path;
  }

  /// Whether all the faces on a path slip, at both its ends.
  [[nodiscard]] SALTATION_HD bool mirrors(Cell cell, const Path& path) const {
    bool all = true;
    each_link(path.faces, [&](int face) {
      all = all && rim_of(face, cell).flow == FlowRule::slip &&
            rim_of(face, path.partner).flow == FlowRule::slip;
    });
    return all;
  }

  [[nodiscard]] SALTATION_HD const Rim& rim_of(int face, Cell cell) const {
    return scene.rims[scene.rim_at(face, test_point(cell))];
  }

  /// Axis links come first, and fill `openings` for the others. At a corner an inlet goes before
  /// all else, so that it gives its whole flow; then come walls, and last outlets.
  [[nodiscard]] SALTATION_HD Cut cut_on(Cell cell, int link, const Path& path,
                                        Openings& openings) const {
    const bool straight_on = link < axis_links && path.nearest.wall < 0;
    Cut found{0, 0, Cut::Rule::repeat};
    bool walled = false;
    float carried = 0;
    each_link(path.faces, [&](int face) {
      if (found.rule == Cut::Rule::inlet) return;
      const auto owner = static_cast<std::uint16_t>(scene.rim_at(face, test_point(cell)));
      const Rim& rim = scene.rims[owner];
      if (straight_on && rim.flow == FlowRule::inlet) openings.inlets |= 1U << face;
      if (straight_on && rim.flow == FlowRule::outlet && openings.outlet < 0)
        openings.outlet = face;
      if (has(openings.inlets, face)) {
        found = {inflow(cell, link, path, owner), owner, Cut::Rule::inlet};
      } else if (rim.flow == FlowRule::outlet && openings.outlet >= 0) {
        if (found.rule == Cut::Rule::outlet) return;
        found = {0, owner, face == openings.outlet ? Cut::Rule::outlet : Cut::Rule::repeat};
      } else if (rim.flow != FlowRule::slip || path.faces == 1U << face) {
        walled = true;
        // A face that drove the cell at its end into the corner would soon make it diverge.
        if (rim.flow == FlowRule::wall)
          carried += carried_along(link, times(openings.passable, rim.velocity));
      }
    });
    if (found.rule == Cut::Rule::inlet) return found;
    if (path.nearest.wall >= 0) {
      return {staircase ? 0.5F : static_cast<float>(path.nearest.at),
              static_cast<std::uint16_t>(path.nearest.wall), Cut::Rule::wall};
    }
    if (mirrors(cell, path)) {
      const Cell both = direction(link) + path.arrives;
      return {0, 0, Cut::Rule::mirrored, static_cast<std::uint8_t>(link_along(both / 2))};
    }
    return walled ? Cut{carried, 0, Cut::Rule::bounce} : found;
  }

  /// A slanting link crosses the face between two cells, and takes the mean of their speeds.
  [[nodiscard]] SALTATION_HD float inflow(Cell cell, int link, const Path& path, int owner) const {
    const Rim& rim = scene.rims[owner];
    const Cell other =
        scene.rim_at(rim.face, test_point(path.partner)) == owner ? path.partner : cell;
    const double share = 0.5 * (rim.profile(centre_of(cell)) + rim.profile(centre_of(other)));
    return static_cast<float>(share) * carried_along(link, rim.velocity);
  }

  [[nodiscard]] SALTATION_HD Bridge bridge(Cell cell, int link, const Path& path, int solid,
                                           Step step) const {
    const auto bridge_to = [](Bridge::To to, int owner, float conductance) {
      return Bridge{conductance, static_cast<std::int16_t>(owner), to};
    };
    const float own = scene.substances[solid].conductance;
    const auto [wall, at] = path.barrier;
    if (wall >= 0 && scene.substances[wall + 1].heat == Substance::Heat::fixed) {
      return bridge_to(Bridge::To::wall, wall, own / static_cast<float>(greater(at, 0.01)));
    }
    if (path.faces != 0 && at > 1 - half_way) {
      const int rim = scene.rim_at(facing(link), test_point(cell));
      return bridge_to(Bridge::To::rim, rim,
                       scene.rims[rim].heat == HeatRule::temperature ? 2 * own : 0);
    }
    if (path.faces != 0) return {};
    const int beyond = scene.solid_at(path.partner, step);
    const Substance& other = scene.substances[beyond];
    if (wall >= 0) return bridge_to(Bridge::To::nothing, beyond - 1, 0);
    if (other.heat == Substance::Heat::fixed)
      return bridge_to(Bridge::To::wall, beyond - 1, 2 * own);
    const float sum = own + other.conductance;
    return bridge_to(Bridge::To::neighbour, beyond - 1,
                     sum > 0 ? 2 * (own * other.conductance) / sum : 0);
  }
};

}  // namespace saltation
