#pragma once

#include "solvers/grid/grid_system.hpp"
#include "solvers/grid/halo_buffer.hpp"
#include "solvers/start.hpp"

namespace saltation::lbm {

/// What the wall law keeps from step to step.
class WallFields {
 public:
  WallFields(const GridSystem& system, const Start& start);

  /// See Turbulence; null without a wall law.
  [[nodiscard]] float* rises() const { return rises_.data(); }
  [[nodiscard]] WallFilm film() const;

  /// The halo of the film.
  [[nodiscard]] const HaloBuffer& halo_buffer() const { return halo_buffer_; }
  [[nodiscard]] Launch pack() const { return copy<true>(halo_buffer_.outgoing()); }
  [[nodiscard]] Launch unpack() const { return copy<false>(halo_buffer_.incoming()); }

  void save(State& state, Step step) const;

 private:
  template <bool Outgoing>
  [[nodiscard]] Launch copy(HaloBuffer::Side side) const {
    Launch launch =
        Launch::of(PackCells<Outgoing, FilmCell>{system_.block.stored,
                                                 {even_.data(), odd_.data()},
                                                 side.parts,
                                                 static_cast<FilmCell*>(halo_buffer_.box())},
                   side.items, 2 * sizeof(FilmCell));
    launch.kernel.name = Outgoing ? "fluid.pack_film" : "fluid.unpack_film";
    return launch;
  }
  template <class Use>
  void each_field(Step step, bool saving, Use use) const;

  const GridSystem& system_;
  Buffer<float> rises_;
  Buffer<FilmCell> even_, odd_;
  HaloBuffer halo_buffer_;
};

}  // namespace saltation::lbm
