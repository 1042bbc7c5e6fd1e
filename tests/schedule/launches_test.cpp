// What a GPU is given for each kind of case and form. A join that goes missing is a race, which no
// run on the CPU shows.

#include <gtest/gtest.h>

#include "case/load.hpp"
#include "solvers/simulation.hpp"
#include "stand_ins.hpp"

namespace saltation {
namespace {

using Keys = std::vector<std::string>;

Keys operator+(Keys keys, const Keys& more) {
  keys.insert(keys.end(), more.begin(), more.end());
  return keys;
}

const Keys ranks{"execution.transport=mpi"};
const Keys unfused{"execution.fuse=false"};
const Keys overlapped = ranks + Keys{"execution.overlap=true"};
const Keys in_turn = ranks + Keys{"execution.overlap=false"};
const Keys general{"execution.general_kernel=true"};
const Keys warm{"materials.soft.conductivity=1", "materials.soft.heat_capacity=1",
                "materials.hard.conductivity=1", "materials.hard.heat_capacity=1",
                "particles.large.temperature=400"};
const Keys gated{
    "probes=[{name: gate, flow: {point: [0, 0, 9 mm], normal: [0, 0, 1], radius: 5 mm}}]"};
const Keys cold{"heat=null", "walls.slug.temperature=null"};
const Keys still{"walls.paddle.motion=null", "walls.slug.motion=null", "walls.gate=null"};
const Keys with_interior{"domain.max=[256 mm, 20 mm, 24 mm]"};
const Keys tall{"domain.periodic=[z]"};
const Keys wall_law{"fluid.turbulence=smagorinsky"};
const Keys no_fluid{"fluid=null", "heat.density=1000"};
const Keys cold_bed{"heat=null", "particles.bed.temperature=null", "walls.tube.temperature=null",
                    "walls.vane.temperature=null"};
const Keys lubricated{"coupling.lubrication=true"};

constexpr auto grains = "tests/runs/inputs/mixed.yaml";
constexpr auto stirred = "tests/runs/inputs/stirred.yaml";
constexpr auto slab = "tests/runs/inputs/slab.yaml";
constexpr auto unresolved = "tests/runs/inputs/coupled.yaml";
constexpr auto resolved = "configs/validation/resolved-box/case.yaml";

/// Those of the first steps, in the first form that `auto` tries.
std::string launches(const char* file, const Keys& keys, Step steps = 1) {
  Case setup = CaseFile(std::filesystem::path(SALTATION_SOURCE_DIR) / file,
                        keys + Keys{"execution.schedule=streams", "execution.steps_per_pass=1",
                                    "execution.child_launches=false"})
                   .read();
  const auto transport = std::exchange(setup.execution.transport, TransportChoice::automatic);
  const Ranks alone(MPI_COMM_SELF);
  StandInGpu gpu;
  Machine machine(alone, gpu, setup.execution);
  std::vector<Exchange> done;
  if (transport == TransportChoice::mpi) machine.transport = std::make_unique<Loopback>(done, &gpu);
  Simulation simulation(setup, machine);
  gpu.trace.emplace();
  simulation.advance(steps);
  return *gpu.trace;
}

TEST(Launches, OfGrains) {
  EXPECT_EQ(launches(grains, unfused), "walls.touch particles.advance");
  EXPECT_EQ(launches(grains, {}), "particles.advance");
  EXPECT_EQ(launches(grains, general), "walls.touch:leads particles.advance:follows");
  EXPECT_EQ(launches(grains, {"walls=null"}), "particles.advance");
  EXPECT_EQ(launches(grains, warm),
            "walls.touch:leads particles.advance:follows particles.conduct");
  EXPECT_EQ(launches(grains, warm + Keys{"walls=null"}), "particles.advance");
  EXPECT_EQ(launches(grains, warm + Keys{"execution.fuse=true"}),
            "particles.advance particles.conduct");
  EXPECT_EQ(launches(grains, warm + gated + unfused),
            "walls.touch particles.advance particles.conduct probes.count_crossings");
  EXPECT_EQ(launches(grains, gated + general),
            "walls.touch:leads particles.advance:follows probes.count_crossings");
}

TEST(Launches, OfGrainsOnRanks) {
  EXPECT_EQ(launches(grains, in_turn + unfused),
            "walls.touch particles.advance SEND+AGREE clock.mark");
  EXPECT_EQ(launches(grains, in_turn), "particles.advance SEND+AGREE clock.mark");
  EXPECT_EQ(launches(grains, in_turn + general + warm),
            "walls.touch:leads particles.advance:follows particles.conduct SEND+AGREE "
            "halo.unpack_warmth");
  EXPECT_EQ(launches(grains, overlapped + with_interior),
            "walls.touch FORK particles.advance_rim aside:particles.advance SEND clock.mark JOIN "
            "clock.mark AGREE clock.mark");
  EXPECT_EQ(launches(grains, overlapped + with_interior + gated),
            "walls.touch FORK particles.advance_rim aside:particles.advance SEND clock.mark JOIN "
            "clock.mark AGREE clock.mark probes.count_crossings");
  EXPECT_EQ(launches(grains, overlapped + Keys{"walls=null"}),
            "FORK particles.advance_rim aside:particles.advance SEND clock.mark JOIN clock.mark "
            "AGREE clock.mark");
  EXPECT_EQ(
      launches(grains, overlapped + warm + gated),
      "walls.touch:leads particles.advance:follows particles.conduct SEND+AGREE halo.unpack_warmth "
      "probes.count_crossings");
}

TEST(Launches, OfAFluid) {
  EXPECT_EQ(launches(stirred, cold + still),
            "fluid.collide fluid.pack fluid.depart fluid.unpack fluid.arrive");
  EXPECT_EQ(launches(stirred, cold),
            "grid.survey fluid.collide fluid.pack fluid.depart fluid.unpack fluid.arrive");
  EXPECT_EQ(launches(stirred, cold + in_turn),
            "grid.survey fluid.collide fluid.pack SEND clock.mark fluid.depart fluid.unpack "
            "fluid.arrive");
  EXPECT_EQ(launches(stirred, cold + still + tall + overlapped),
            "FORK fluid.collide_rim aside:fluid.collide fluid.pack SEND clock.mark JOIN "
            "fluid.depart fluid.unpack fluid.arrive");
  EXPECT_EQ(launches(stirred, cold + tall + wall_law + overlapped),
            "grid.survey FORK fluid.collide_rim aside:fluid.collide fluid.pack fluid.pack_film "
            "SEND fluid.unpack_film JOIN fluid.depart fluid.unpack fluid.arrive");
}

TEST(Launches, OfAFluidWithHeat) {
  EXPECT_EQ(launches(stirred, still),
            "fluid.collide fluid.pack fluid.depart fluid.unpack fluid.arrive heat.meter_edges "
            "heat.meter_flows FORK heat.carry_edges aside:heat.carry JOIN");
  EXPECT_EQ(launches(stirred, {"execution.side_by_side=false"}),
            "grid.survey fluid.collide fluid.pack fluid.depart fluid.unpack fluid.arrive "
            "heat.meter_edges heat.meter_flows heat.carry_edges heat.carry");
  EXPECT_EQ(launches(stirred, in_turn),
            "grid.survey fluid.collide fluid.pack heat.pack SEND heat.unpack fluid.depart "
            "fluid.unpack fluid.arrive heat.meter_edges heat.meter_flows heat.post_flows SEND "
            "heat.post_flows FORK heat.carry_edges aside:heat.carry JOIN");
  EXPECT_EQ(launches(stirred, tall + wall_law + overlapped),
            "grid.survey FORK fluid.collide_rim aside:fluid.collide fluid.pack fluid.pack_film "
            "heat.pack SEND fluid.unpack_film heat.unpack JOIN fluid.depart fluid.unpack "
            "fluid.arrive heat.meter_edges heat.meter_flows heat.post_flows SEND heat.post_flows "
            "FORK heat.carry_edges aside:heat.carry JOIN");
}

TEST(Launches, OfConduction) {
  EXPECT_EQ(launches(slab, {}), "heat.conduct");
  EXPECT_EQ(launches(slab, ranks), "heat.pack SEND heat.unpack heat.conduct");
  EXPECT_EQ(launches(stirred, no_fluid + still), "heat.carry_edges heat.carry");
  EXPECT_EQ(launches(stirred, no_fluid + still + ranks),
            "heat.pack SEND heat.unpack heat.carry_edges heat.carry");
}

TEST(Launches, OfUnresolvedGrains) {
  EXPECT_EQ(launches(unresolved, lubricated, 4),
            "clock.begin_cycle grid.survey coupling.offer coupling.smooth coupling.smooth "
            "coupling.immerse coupling.spread coupling.spread_room coupling.collect "
            "coupling.smooth coupling.smooth coupling.settle FORK aside:grid.survey "
            "aside:fluid.collide_in_pores aside:fluid.pack aside:fluid.depart aside:fluid.unpack "
            "aside:fluid.arrive aside:heat.meter_edges aside:heat.meter_flows "
            "aside:heat.carry_edges aside:heat.carry coupling.lubricate walls.touch:leads "
            "particles.advance:follows particles.conduct JOIN");
  EXPECT_EQ(launches(unresolved, cold_bed + overlapped + lubricated),
            "clock.begin_cycle grid.survey coupling.offer coupling.post_planes SEND "
            "coupling.post_planes coupling.smooth coupling.post_planes SEND coupling.post_planes "
            "coupling.smooth coupling.post_planes SEND coupling.post_planes coupling.immerse "
            "coupling.spread coupling.spread_room coupling.post_sums SEND coupling.post_sums "
            "coupling.collect coupling.post_planes SEND coupling.post_planes coupling.smooth "
            "coupling.post_planes SEND coupling.post_planes coupling.smooth coupling.settle "
            "grid.survey fluid.collide_in_pores coupling.post_density SEND coupling.post_density "
            "fluid.pack fluid.pack_film SEND fluid.unpack_film fluid.depart fluid.unpack "
            "fluid.arrive coupling.lubricate "
            "walls.touch FORK particles.advance_rim SEND clock.mark JOIN clock.mark AGREE "
            "clock.mark");
}

TEST(Launches, OfResolvedGrains) {
  EXPECT_EQ(launches(resolved, {}),
            "clock.begin_cycle coupling.cover fluid.collide coupling.gather coupling.join_takings "
            "coupling.load FORK aside:coupling.uncover aside:heat.meter_flows aside:heat.carry "
            "coupling.lubricate particles.advance JOIN");
  EXPECT_EQ(launches(resolved, ranks),
            "clock.begin_cycle coupling.cover fluid.collide coupling.gather SEND "
            "coupling.join_takings coupling.load coupling.uncover fluid.pack heat.pack SEND "
            "heat.unpack fluid.unpack heat.meter_flows heat.post_flows SEND heat.post_flows "
            "heat.carry coupling.lubricate particles.advance clock.mark SEND+AGREE "
            "halo.unpack_warmth");
}

}  // namespace
}  // namespace saltation
