#include "solvers/fluid/fluid_solver.hpp"

#include <numbers>

#include "kernels/cells/phases.hpp"
#include "kernels/fluid/halo.hpp"
#include "kernels/fluid/saved.hpp"
#include "kernels/fluid/start.hpp"
#include "solvers/fluid/collision_launch.hpp"
#include "solvers/grid/saved_cells.hpp"

namespace saltation::lbm {

namespace {

template <class Word>
using SerializedRow = Single<std::array<Word, Populations::count>>;

/// Keeps each array aligned, and the 19 of them out of one another's way in a cache.
std::size_t stride_for(std::size_t slots) { return (slots + 1023) / 1024 * 1024 + 192; }

}  // namespace

template <class Use>
void FluidSolver::with_row(bool saving, Use use) const {
  const auto with_word = [&]<class Word>() {
    const Layout<SerializedRow<Word>> layout{"populations",
                                             {{"arriving", &SerializedRow<Word>::value}}};
    use(layout, [&](const Raster& cells, SerializedRow<Word>* rows) {
      return Launch::of(SerializePopulations<Word>{system_.block, flow().populations, cells,
                                                   reinterpret_cast<Word*>(rows), saving},
                        cells.count(), 2 * sizeof *rows);
    });
  };
  half_ ? with_word.template operator()<std::uint16_t>() : with_word.template operator()<float>();
}

FluidSolver::FluidSolver(const GridSystem& system, const Boundaries& boundaries,
                         const heat::Temperatures& temperature, const Start& start)
    : system_(system),
      boundaries_(boundaries),
      fluid_(*system.grid.fluid),
      half_(fluid_.storage == Storage::fp16),
      forcing_(forcing_of(system, temperature)),
      stride_(stride_for(PopulationField::slots_for(system.block.stored))),
      populations_(system.machine.device, stride_ * Populations::count * word_bytes()),
      at_walls_(system, start),
      halo_buffer_(system.machine,
                   link_routes(system.partition, system.machine.ranks.rank(),
                               faces_with(FlowRule::slip, system.grid)),
                   word_bytes()),
      outflows_(system, boundaries.faces_on_host(), start.resumed),
      chunks_(system.machine.device) {
  if (system.machine.transport) split_chunks();
  if (start.resumed == nullptr) {
    start_flow();
    return;
  }
  with_row(false, [&](const auto& layout, auto serialize) {
    restore_cells(*start.resumed, layout, system, start.step, serialize);
  });
}

void FluidSolver::start_flow() const {
  const Units& units = system_.units;
  const Cell cells = system_.grid.cells;
  const auto wavenumber = [](int side) { return 2 * std::numbers::pi / side; };
  const StartFlow start{
      flow(),
      units.velocity(fluid_.initial_velocity),
      units.velocity({fluid_.taylor_green, 0, 0}).x,
      {wavenumber(cells.x), wavenumber(cells.y), cells.z > 1 ? wavenumber(cells.z) : 0},
      relaxation_of(system_).tau_excess + 0.5};
  system_.machine.launcher.run(start, system_.block.owned.count(), 0,
                               Populations::count * word_bytes());
}

void FluidSolver::split_chunks() {
  const Raster& owned = system_.block.owned;
  std::vector<bool> in_rim((std::size_t{owned.count()} + cells_per_chunk - 1) / cells_per_chunk);
  const std::array<bool, 6> mirrors = faces_with(FlowRule::slip, system_.grid);
  for (const CellRoute& route :
       link_routes(system_.partition, system_.machine.ranks.rank(), mirrors)) {
    if (route.sender != system_.machine.ranks.rank()) continue;
    const Raster cells(route.from);
    for (Index item = 0; item < cells.count(); ++item)
      in_rim[owned.index(cells.cell(item)) / cells_per_chunk] = true;
  }
  std::vector<Index> chunks;
  chunks.reserve(in_rim.size());
  for (const bool rim : {true, false}) {
    rim_chunks_ = static_cast<Index>(chunks.size());
    for (Index chunk = 0; chunk < in_rim.size(); ++chunk) {
      if (in_rim[chunk] == rim) chunks.push_back(chunk);
    }
  }
  chunks_ = Buffer<Index>(system_.machine.device, chunks);
}

Flow FluidSolver::flow() const {
  PopulationField field{.word_bytes = static_cast<Index>(word_bytes())};
  for (int link = 0; link < Populations::count; ++link) {
    field.arrays[0][link] = populations_.data() + link * stride_ * word_bytes();
    field.arrays[1][link == Populations::rest ? link : opposite(link)] = field.arrays[0][link];
  }
  return {system_.block, field, boundaries_.solids(), forcing_};
}

Launch FluidSolver::collide(Part part, StopFlag stop_flag) const {
  const Index* chunks =
      part == Part::whole ? nullptr : chunks_.data() + (part == Part::rim ? 0 : rim_chunks_);
  const Index items =
      part == Part::whole
          ? system_.block.owned.count()
          : cells_per_chunk * (part == Part::rim
                                   ? rim_chunks_
                                   : static_cast<Index>(chunks_.capacity()) - rim_chunks_);
  Launch launch = collision_launch(system_, flow(), stop_flag, chunks, items, NoSolidFractions{});
  if (part == Part::rim) launch.kernel.name = "fluid.collide_rim";
  return launch;
}

Launch FluidSolver::pack() const {
  const auto [parts, items] = halo_buffer_.outgoing();
  return Launch::of(PackLinks<true>{system_.block, flow().populations, parts, halo_buffer_.box()},
                    items, 2 * word_bytes());
}

Launch FluidSolver::unpack() const {
  const auto [parts, items] = halo_buffer_.incoming();
  return Launch::of(PackLinks<false>{system_.block, flow().populations, parts, halo_buffer_.box()},
                    items, 2 * word_bytes());
}

Launch FluidSolver::depart() const {
  return Launch::of(BeginBounceBack{system_.block, flow().populations, boundaries_.nodes()},
                    boundaries_.count(), sizeof(BoundaryNode) + 5 * (word_bytes() + sizeof(float)));
}

Launch FluidSolver::arrive(ExactSums wall_totals, const LatestSums& latest) const {
  return Launch::of(BounceBack{boundaries_.scene(), flow().populations, boundaries_.nodes(),
                               outflows_.view(), wall_totals, latest, forcing_,
                               turbulence_of(system_), system_.wall_film, system_.overlay.packing},
                    boundaries_.count(),
                    sizeof(BoundaryNode) + 5 * (word_bytes() + sizeof(float) + sizeof(CutLink)));
}

const void* FluidSolver::loop() const {
  if (in_pairs(system_)) return nullptr;
  return with_collision(system_, [&]<class Stored, Model Kind>() {
    return system_.grid.heat ? loop_of<SALTATION_FLUID_PHASES(Kind), SALTATION_HEAT_PHASES>()
                             : loop_of<SALTATION_FLUID_PHASES(Kind)>();
  });
}

void FluidSolver::shift_density(float by, Step step) const {
  system_.machine.launcher.run(ShiftDensity{flow(), Moments::regular(by, {}, {}, {}).populations()},
                               system_.block.owned.count(), step,
                               2 * Populations::count * word_bytes());
}

void FluidSolver::save(State& state, Step step) const {
  with_row(true, [&](const auto& layout, auto serialize) {
    save_cells(state, layout, system_, step, serialize);
  });
  outflows_.save(state);
  at_walls_.save(state, step);
}

}  // namespace saltation::lbm
