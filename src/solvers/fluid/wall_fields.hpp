#pragma once

#include "solvers/grid/grid_system.hpp"
#include "solvers/grid/halo_buffer.hpp"
#include "solvers/grid/saved_cells.hpp"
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
  [[nodiscard]] Launch copy_halo(bool outgoing) const {
    return halo_buffer_.copy(outgoing, outgoing ? "fluid.pack_film" : "fluid.unpack_film",
                             even_.data(), odd_.data());
  }

  void save(State& state, Step step) const { save_cells(state, tables(step), system_, step); }

 private:
  [[nodiscard]] std::vector<CellTable> tables(Step step) const;

  const GridSystem& system_;
  Buffer<float> rises_;
  Buffer<FilmCell> even_, odd_;
  HaloBuffer halo_buffer_;
};

}  // namespace saltation::lbm
