#pragma once

#include "kernels/grid/scene.hpp"

namespace saltation::lbm {

/// The film at one cell.
struct alignas(8) FilmCell {
  /// In place of the mass of a cell that is at no wall.
  static constexpr float absent = 0;

  float mass;
  std::int8_t flow[4];  ///< Along each axis, in `WallFilm::unit`.
};

/// A fluid that slips along a slanting wall leaves the cells at one step of their staircase, and
/// comes back at another. Along any wall, the links that are cut carry none of their cells' flow.
/// The film stands for the fluid between the cells and the wall. It carries that flow, keeps count
/// of that mass, spreads it along the wall, and lets what is over seep back, so that none is lost.
struct WallFilm {
  static constexpr float spreading = 1.0F / 8;
  static constexpr float seeping = 1.0F / 512;

  FilmCell* cells[2];  ///< For each stored cell, before even and odd steps; null if there is none.
  float unit;

  [[nodiscard]] SALTATION_HD FilmCell at(std::size_t index, Step step) const {
    return cells[0] == nullptr ? FilmCell{} : cells[step & 1][index];
  }

  [[nodiscard]] SALTATION_HD bool is_beside(const Site& site, LinkSet cuts, Step step) const {
    bool any = false;
    each_link(~cuts & axis_set, [&](int link) {
      any = any || at(site.beside(direction(link)), step).mass != FilmCell::absent;
    });
    return any;
  }

  /// The velocity with which the film seeps out of the wall.
  [[nodiscard]] SALTATION_HD float seepage(std::size_t index, Step step) const {
    return seeping * at(index, step).mass;
  }

  /// Along an axis link that leads through an outlet.
  [[nodiscard]] SALTATION_HD float discharged(FilmCell here, int link) const {
    return std::fma(spreading, here.mass, carried(here, link));
  }

  /// Along an axis link that is not cut.
  [[nodiscard]] SALTATION_HD float passed(FilmCell here, FilmCell there, int link) const {
    if (here.mass == FilmCell::absent || there.mass == FilmCell::absent) return 0;
    return std::fma(spreading, here.mass - there.mass,
                    0.5F * (carried(here, link) + carried(there, link)));
  }
  [[nodiscard]] SALTATION_HD float passed(const Site& site, int link, Step step) const {
    const FilmCell here = at(site.index, step);
    return here.mass == FilmCell::absent
               ? 0
               : passed(here, at(site.beside(direction(link)), step), link);
  }

  /// How far along a cut link the film carries what slips into it: half of it, and more or less for
  /// the gap to the wall. Beside a wall along the grid, a third of the links stand for that gap.
  [[nodiscard]] SALTATION_HD static float reach(CutLink cut, Vec3f normal) {
    const Vec3f squares = times(normal, normal);
    return std::fma(3 * greater(squares.x, greater(squares.y, squares.z)), cut.length() - 0.5F,
                    0.5F);
  }

  /// What the cut links of a cell leave to the film in a step.
  struct Intake {
    float mass = 0;
    Vec3f heading{};
    float flow = 0;                ///< Along that heading.
    LinkSet open = 0, outlet = 0;  ///< The links that lead to a face that is no wall; to an outlet.
  };

  /// The flow is shared among the open links and those along which the film goes on. As far as the
  /// fluid `sticks`, the film's mass may come back at rest, and that is returned.
  [[nodiscard]] SALTATION_HD float take(Intake intake, const Site& site, LinkSet cuts, float sticks,
                                        Step step) const {
    const FilmCell here = at(site.index, step);
    const float seeped = sticks * seepage(site.index, step);
    intake.mass -= seeped;
    float breadth = 0;
    for (int link = 0; link < axis_links; ++link) {
      const FilmCell there = has(cuts, link) ? FilmCell{} : at(site.beside(direction(link)), step);
      intake.mass -= has(intake.outlet, link) ? discharged(here, link) : passed(here, there, link);
      if (has(intake.open, link) || there.mass != FilmCell::absent)
        breadth = std::fma(0.5F * intake.heading[link / 2], intake.heading[link / 2], breadth);
    }
    const Vec3f flow = (intake.flow / (unit * greater(breadth, 0.25F))) * intake.heading;
    const auto counted = [](float units) {
      return static_cast<std::int8_t>(nearest(clamped(units, -127.0F, 127.0F)));
    };
    const float mass = here.mass + intake.mass;
    cells[(step + 1) & 1][site.index] = {mass == FilmCell::absent ? 1e-30F : mass,
                                         {counted(flow.x), counted(flow.y), counted(flow.z)}};
    return seeped;
  }

 private:
  [[nodiscard]] SALTATION_HD float carried(const FilmCell& cell, int link) const {
    const std::int8_t along = link < 2 ? cell.flow[0] : link < 4 ? cell.flow[1] : cell.flow[2];
    return (link % 2 == 0 ? unit : -unit) * static_cast<float>(along);
  }
};

}  // namespace saltation::lbm
