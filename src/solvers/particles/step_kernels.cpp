#include "solvers/particles/step_kernels.hpp"

#include "base/vector_of.hpp"

namespace saltation::dem {

StepKernels::StepKernels(const GrainSystem& system, StopFlag stop_flag)
    : system_(system),
      stop_flag_(stop_flag),
      densities_(
          system.machine.device,
          vector_of(system.setup.materials, [&](auto& one) { return system.scale.density(one); })),
      general_(general_kernels({system, stop_flag, densities()})) {
  if (!system.setup.execution.general_kernel)
    tuned_ = tuned_kernels({system, stop_flag, densities()});
  if (system.setup.grains_carry_heat()) heat_.emplace(system, stop_flag);
}

void StepKernels::add_tasks(StepGraph& step, const StepTotals& totals, double range) const {
  using namespace data;
  const std::size_t first = step.tasks.size();
  step.run(kernels().touch_walls(totals.walls, {}),
           {.reads = bodies | poses, .writes = wall_contacts});
  step.run(
      kernels().advance(system_.halo.all(system_.search.view().rows), totals, range),
      {.reads = bodies | wall_contacts | outside_loads, .writes = next_bodies | contacts | outbox},
      offers_of_advance(totals, range));
  const Launch conduction = heat_ ? heat_->conduct() : Launch::of(ConductGrains{}, 0, 0);
  if (heat_) {
    step.run(conduction, {.reads = bodies | contacts | wall_contacts | outside_loads | temperatures,
                          .writes = next_temperatures | outbox});
  }
  const Launch drive = system_.walls.drive(system_.machine.ranks);
  if (drive.items > 0) step.run(drive, {.reads = wall_contacts, .writes = poses});
  const auto [loop, phase] = kernels().resident(totals, range);
  step.offer_loop(loop, first, {phase, conduction, drive});
  // Lists wear out on one rank and are made anew on all, so all must halt at the same step.
  if (system_.machine.transport)
    system_.halo.add_exchange(step, system_.grains(), &stop_flag_.clock->halt);
  explain_forms(step);
}

Offers StepKernels::offers_of_advance(const StepTotals& totals, double range) const {
  Offers offers;
  if (system_.machine.transport) {
    offers.parts = {kernels().advance(system_.halo.rim(), totals, range),
                    kernels().advance(system_.halo.interior(), totals, range), data::outbox};
    offers.parts->rim.kernel.name = "particles.advance_rim";
  }
  if (system_.setup.walls.empty()) return offers;
  offers.fused = kernels().fused(totals, range);
  offers.staggers = system_.machine.device.info().staggers && !system_.setup.execution.variant;
  return offers;
}

void StepKernels::explain_forms(StepGraph& step) const {
  const auto untuned_or = [&](const char* otherwise) {
    if (!tuned_) return "the contacts take the general kernel";
    return system_.setup.execution.variant ? "block_size, one_wave or a cache key is set"
                                           : otherwise;
  };
  step.why_not_offered = {{Form::fused, system_.setup.walls.empty() ? "there are no walls"
                                                                    : untuned_or("it needs a GPU")},
                          {Form::cooperative, untuned_or("it needs a GPU")}};
}

void StepKernels::observe_walls(Step step, ExactSums wall_forces,
                                ContactStatistics statistics) const {
  Launch walls = general_->touch_walls(wall_forces, statistics);
  walls.kernel.name = "output.touch_walls";
  system_.machine.launcher.run(walls, step);
}

void StepKernels::observe(Step step, ExactSums wall_forces, ContactStatistics statistics) const {
  observe_walls(step, wall_forces, statistics);
  system_.machine.launcher.run(general_->observe(statistics), step);
}

void StepKernels::inspect(Step step, ExactSums scratch, ContactStatistics statistics,
                          const Inspection& wanted) const {
  if (statistics.moments != nullptr) observe_walls(step, scratch, statistics);
  system_.machine.launcher.run(general_->inspect(wanted), step);
}

}  // namespace saltation::dem
