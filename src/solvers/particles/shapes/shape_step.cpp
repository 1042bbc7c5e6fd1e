#include "solvers/particles/shapes/shape_step.hpp"

#include "kernels/particles/bonds/show_bonds.hpp"
#include "kernels/particles/bonds/tally_bonds.hpp"
#include "kernels/particles/breakage/weaken.hpp"
#include "kernels/particles/parts/measure_parts.hpp"
#include "kernels/particles/probes/observe_shapes.hpp"
#include "kernels/particles/step/advance_shapes.hpp"

namespace saltation::dem {

void ShapeStep::add_tasks(StepGraph& step, const StepTotals& totals, double range) const {
  using namespace data;
  const GrainSystem& system = inputs.system;
  const Watch watch = inputs.watch(totals, range);
  if (system.bonds.wanted()) step.run(load_bonds(true), {.reads = bodies, .writes = contacts});
  if (system.grains().attached.bond_pull.present())
    step.run(tally_bonds({}), {.reads = bodies, .writes = contacts});
  step.run(measure(true), {.reads = bodies, .writes = contacts});
  step.run(touch_walls(totals.walls, {}), {.reads = bodies | poses, .writes = wall_contacts},
           {.aside = system.walls.rows() > 0});
  step.run(kernels.press_parts(watch.guard, thermal_table()),
           {.reads = bodies | temperatures, .writes = contacts});
  if (const Stresses stresses = inputs.stresses(); stresses.materials != nullptr) {
    step.run(Launch::of(Weaken{loads(), system.walls.near(), stresses, inputs.breakage->laws(),
                               system.setup.seed},
                        system.store.count(),
                        sizeof(Spin) + 2 * (sizeof(StressSum) + sizeof(Stressing))),
             {.reads = bodies | wall_contacts, .writes = contacts});
  }
  const Index first = system.halo.inbox().count;
  const AdvanceShapes advance{loads(),
                              first,
                              system.halo.ghosting(),
                              system.halo.orientation_outbox(),
                              watch,
                              heat ? heat->functor() : ConductGrains{},
                              system.parts.heat_sums()};
  step.run(Launch::of(advance, system.store.count() - first,
                      2 * (sizeof(Body) + sizeof(Compensation) + sizeof(Gyration) +
                           sizeof(Quaternion<float>) + sizeof(LoadSum))),
           {.reads = bodies | wall_contacts | outside_loads | temperatures,
            .writes = next_bodies | contacts | outbox | next_temperatures});
  const Launch drive = system.walls.drives().task(inputs.stop_flag);
  if (drive.items > 0) step.run(drive, {.reads = wall_contacts, .writes = poses});
  for (const Form form : {Form::fused, Form::overlapped, Form::cooperative})
    step.why_not_offered[form] = system.bonds.wanted()         ? "the grains have bonds"
                                 : system.setup.has_breakage() ? "the grains can break"
                                                               : "the grains have shapes";
}

Launch ShapeStep::touch_walls(ExactSums wall_sums, ContactStatistics statistics) const {
  return general.touch_shapes(wall_sums, statistics, thermal_table());
}

void ShapeStep::observe(Step step, ContactStatistics statistics) const {
  Launcher& launcher = inputs.system.machine.launcher;
  if (inputs.system.bonds.wanted()) launcher.run(load_bonds(false), step);
  if (inputs.system.grains().attached.bond_pull.present())
    launcher.run(tally_bonds(statistics), step);
  launcher.run(measure(false), step);
  launcher.run(general.inspect_parts(statistics, {}), step);
  inputs.system.parts.empty_queues();

  launcher.run(ObserveShapes{loads()}, inputs.system.store.count(), step,
               2 * (sizeof(Body) + sizeof(LoadSum)) + sizeof(Gyration));
}

void ShapeStep::inspect(Step step, const Inspection& wanted) const {
  const GrainSystem& system = inputs.system;
  Launcher& launcher = system.machine.launcher;
  launcher.run(measure(false), step);
  launcher.run(general.inspect_parts({}, wanted), step);
  system.parts.empty_queues();
  if (system.bonds.wanted() && wanted.moments != nullptr) {
    launcher.run(
        InspectBonds{system.bonds.forces(system.grains(), inputs.densities), system.parts.sums()},
        system.bonds.count(), step, sizeof(Bond) + sizeof(RestPose));
  }
  launcher.run(CollectMoments{system.grains(), system.parts.sums(), wanted},
               wanted.moments != nullptr ? system.store.count() : 0, step,
               2 * (sizeof(LoadSum) + sizeof(ForceMoment)));
}

const ThermalParameters* ShapeStep::thermal_table() const {
  return heat ? heat->functor().pair_table : nullptr;
}

Launch ShapeStep::measure(bool commits) const {
  const GrainSystem& system = inputs.system;
  const auto launch_of = [&](auto any_convex) {
    return Launch::of(
        MeasureParts<any_convex()>{system.grains(), system.parts.view(), system.neck, commits,
                                   system.bonds.offsets(), system.history.tallied},
        system.parts.count(), sizeof(PartPair) + 8 + sizeof(PartContact) / 4.0);
  };
  Launch launch =
      system.shapes.any_convex() ? launch_of(std::true_type{}) : launch_of(std::false_type{});
  if (!commits) launch.kernel.name = "output.measure_parts";
  return launch;
}

Launch ShapeStep::load_bonds(bool commits) const {
  const GrainSystem& system = inputs.system;
  return system.bonds.load(system.grains(), inputs.densities, system.parts.sums(), inputs.stop_flag,
                           commits);
}

Launch ShapeStep::tally_bonds(ContactStatistics statistics) const {
  const GrainSystem& system = inputs.system;
  Launch launch =
      Launch::of(TallyBonds{system.grains(), system.parts.sums(), inputs.densities,
                            inputs.ledger_for(statistics)},
                 system.store.count(), sizeof(Body) + sizeof(LoadSum) + 2 * sizeof(BondPull));
  if (statistics.wanted()) launch.kernel.name = "output.tally_bonds";
  return launch;
}

ShapeLoads ShapeStep::loads() const {
  const NearWalls near = inputs.system.walls.near();
  return {inputs.system.grains(), inputs.system.parts.sums(), near.row_of, near.loads,
          inputs.gravity(),       inputs.first_fixed()};
}

}  // namespace saltation::dem
