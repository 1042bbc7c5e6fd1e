#include "solvers/particles/step_kernels.hpp"

#include "kernels/measure/observe.hpp"
#include "kernels/particles/advance_in_lanes.hpp"
#include "kernels/walls/touch_walls.hpp"
#include "solvers/particles/pairings.hpp"

namespace saltation {
namespace {

std::vector<double> densities_of(const GrainSystem& system) {
  std::vector<double> densities;
  densities.reserve(system.setup.materials.size());
  for (const Material& material : system.setup.materials) {
    densities.push_back(system.scale.density(material));
  }
  return densities;
}

}  // namespace

StepKernels::StepKernels(const GrainSystem& system, Brake brake)
    : system_(system),
      brake_(brake),
      pairings_(system.machine.device, make_pairings(system.setup, system.scale)),
      densities_(system.machine.device, densities_of(system)) {}

template <class Rule>
Forces<Rule> StepKernels::forces() const {
  const Scale& scale = system_.scale;
  const NearWalls near = system_.walls.near();
  return {system_.grains(),
          system_.search.view(),
          pairings_.data(),
          static_cast<Index>(system_.setup.materials.size()),
          near.row_of,
          near.loads,
          scale.velocity(scale.seconds * system_.setup.gravity).as<float>()};
}

template <class Rule>
Launch StepKernels::touch_walls(Tally wall_sums, Census census) const {
  const WallSet& walls = system_.walls;
  const TouchWalls<Rule> touch{system_.grains(),
                               walls.view(),
                               walls.near(),
                               pairings_.data(),
                               static_cast<Index>(system_.setup.materials.size()),
                               system_.scale.space,
                               brake_,
                               wall_sums,
                               census};
  return Launch::of(touch, walls.rows(), walls.bytes_per_row());
}

void StepKernels::add_tasks(StepGraph& step, Tally wall_totals, Tally departures,
                            double range) const {
  with_rule(system_.setup.contacts, [&]<class Rule>() {
    const auto advance = [&](Halo::Part part) {
      const Advance<Rule> functor{forces<Rule>(),
                                  part.tiles,
                                  part.items,
                                  system_.halo.ghosting(),
                                  {system_.scale.space, departures, densities()},
                                  brake_,
                                  static_cast<float>(range)};
      return Launch::of(functor, part.items,
                        2 * (sizeof(Body) + sizeof(Remainder)) + system_.search.bytes_per_grain());
    };
    const Launch walls = touch_walls<Rule>(wall_totals, {});
    const auto whole = step.run(advance({nullptr, system_.store.count()}), step.run(walls));
    if (!system_.machine.transport) return step.fuse(loop_of<TouchWalls<Rule>, Advance<Rule>>());
    system_.halo.add_exchange(step, system_.grains(), whole);

    StepGraph& overlapped = step.overlapped();
    const auto ready = overlapped.run(walls);
    Launch rim = advance(system_.halo.rim());
    rim.kernel.name = "particles.advance_rim";
    const auto rim_done = overlapped.run(std::move(rim), ready);
    overlapped.run(advance(system_.halo.interior()), ready);
    system_.halo.add_exchange(overlapped, system_.grains(), rim_done);
  });
}

void StepKernels::observe(Step step, Tally wall_forces, Census census) const {
  Launcher& launcher = system_.machine.launcher;
  with_rule(system_.setup.contacts, [&]<class Rule>() {
    Launch ready = touch_walls<Rule>(wall_forces, census);
    ready.kernel.name = "output.touch_walls";
    launcher.run(ready, step);
    launcher.run(Observe<Rule>{forces<Rule>(), census, brake_}, system_.store.count(), step,
                 2 * sizeof(Body) + system_.search.bytes_per_grain() / 2);
  });
}

}  // namespace saltation
