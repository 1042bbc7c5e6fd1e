#pragma once

#include "solvers/grid/grid_system.hpp"
#include "solvers/grid/mail.hpp"
#include "solvers/start.hpp"

namespace saltation {

/// What the wall law keeps from step to step.
class WallFields {
 public:
  WallFields(const GridSystem& system, const Start& start);

  /// See Turbulence; null without a wall law.
  [[nodiscard]] float* rises() const { return rises_.data(); }
  /// See WallFilm; null unless the fluid slips along walls.
  [[nodiscard]] std::array<float*, 2> film() const { return {even_.data(), odd_.data()}; }

  /// The halo of the film.
  [[nodiscard]] const Mail& mail() const { return mail_; }
  [[nodiscard]] Launch pack() const { return post<true>(mail_.outgoing()); }
  [[nodiscard]] Launch unpack() const { return post<false>(mail_.incoming()); }

  void save(State& state, Step step) const;

 private:
  template <bool Outgoing>
  [[nodiscard]] Launch post(Mail::Side side) const {
    Launch launch = Launch::of(PostCells<Outgoing>{system_.block.stored,
                                                   {even_.data(), odd_.data()},
                                                   side.parcels,
                                                   static_cast<float*>(mail_.box())},
                               side.items, 2 * sizeof(float));
    launch.kernel.name = Outgoing ? "fluid.pack_film" : "fluid.unpack_film";
    return launch;
  }
  template <class Use>
  void each_shelf(Step step, bool saving, Use use) const;

  const GridSystem& system_;
  Buffer<float> rises_, even_, odd_;
  Mail mail_;
};

}  // namespace saltation
