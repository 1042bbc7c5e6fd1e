#include <fmt/core.h>

#include <algorithm>
#include <numbers>

#include "base/text.hpp"
#include "case/derived/lattice_numbers.hpp"
#include "case/derived/shapes.hpp"
#include "case/derived/shells.hpp"
#include "case/fingerprint.hpp"
#include "case/load.hpp"
#include "tests/case/support.hpp"

namespace saltation::on_a_grid {
namespace {

using Settings = std::vector<std::string>;
using Table = std::vector<std::pair<Settings, std::string>>;

constexpr auto duct = R"(domain: {min: [0, 0, 0], max: [0.4, 0.1, 0.1], periodic: [z]}
gravity: [0, -9.81, 0]
time: {end: 1 s}
grid: {cell: 2 mm}
fluid:
  density: 1000
  viscosity: 10 cP
  speed: 0.1
  faces:
    x_min: {inlet: {velocity: [4 cm/s, 0, 0], profile: parabolic, ramp: 2 s}}
    x_max: {outlet: {pressure: 1 Pa}}
    y_max: slip
  patches:
    - {name: vent, face: y_min, region: {sphere: {center: [0.3, 0, 0.05], radius: 0.02}}, outlet: {}}
heat:
  conductivity: 0.5 W/m/K
  heat_capacity: 4 kJ/(kg K)
  initial: {sine: {amplitude: 5 degC, waves: [1, 0, 0.5]}}
  sources: [{power: -2 W}]
  faces: {y_min: {flux: 1 kW/m2}, x_min: {temperature: 30 degC}}
materials:
  glass: {density: 2500, conductivity: 1, heat_capacity: 800}
walls:
  - name: rod
    material: glass
    cylinder: {from: [0.1, 0.05, -1], to: [0.1, 0.05, 1], radius: 1 cm, caps: both}
probes:
  - {name: wake, point: [0.2, 0.05, 0.1]}
  - {name: across, line: {from: [0.2, 0, 0], to: [0.2, 0.1, 0]}}
)";

constexpr auto grains = R"(domain: {min: [0, 0, 0], max: [1, 1, 1]}
time: {end: 1 s}
materials:
  sand: {density: 2500, young: 10 MPa, poisson: 0.3}
  steel: {density: 7800, young: 10 MPa, poisson: 0.3}
particles: [{name: a, material: sand, diameter: 4 mm, list: [{position: [0.5, 0.5, 0.1]}]}]
)";

const Settings slab{"fluid=null", "heat.density=1000"};
const Settings closed{"fluid.faces=null", "fluid.patches=null"};

Settings operator+(Settings first, const Settings& more) {
  first.insert(first.end(), more.begin(), more.end());
  return first;
}

Case load(const Settings& settings = {}) { return parse_case(duct, "duct.yaml", settings); }
std::string refusal(const Settings& settings) {
  return refusal_of([&] { load(settings); });
}
std::string warnings(const Settings& settings) {
  std::string text;
  for (const auto& line : load(settings).warnings) text += (text.empty() ? "" : "\n") + line;
  return text;
}
std::string word_after(const std::string& message, const std::string& lead) {
  const auto start = message.find(lead) + lead.size();
  return message.substr(start, message.find(' ', start) - start);
}

/// A sphere, with triangles of no area at its poles.
std::vector<Triangle> globe(int rings) {
  const auto vertex = [&](int ring, int step) {
    const double polar = std::numbers::pi * ring / rings;
    const double round = 2 * std::numbers::pi * (step % rings) / rings;
    const double radius = ring % rings == 0 ? 0 : std::sin(polar);
    return Vec3d{radius * std::cos(round), radius * std::sin(round), std::cos(polar)};
  };
  std::vector<Triangle> triangles;
  for (int i = 0; i < rings; ++i) {
    for (int j = 0; j < rings; ++j) {
      triangles.push_back({vertex(i, j), vertex(i + 1, j), vertex(i + 1, j + 1)});
      triangles.push_back({vertex(i, j), vertex(i + 1, j + 1), vertex(i, j + 1)});
    }
  }
  return triangles;
}

std::string stl_of(const std::vector<Triangle>& triangles) {
  std::string text = "solid\n";
  for (const Triangle& triangle : triangles) {
    text += "facet normal 0 0 0\nouter loop\n";
    for (const Vec3d v : triangle) text += fmt::format("vertex {} {} {}\n", v.x, v.y, v.z);
    text += "endloop\nendfacet\n";
  }
  return text + "endsolid\n";
}

TEST(Grid, IsInSiWithItsDefaults) {
  const Case c = load();
  const Grid& grid = *c.grid;
  EXPECT_EQ(grid.cells, (Vec3<int>{200, 50, 50}));
  EXPECT_EQ(grid.fluid->viscosity, 0.01);
  EXPECT_EQ(grid.fluid->collision, Collision::regularized);
  EXPECT_EQ(grid.fluid->smagorinsky, 0);
  EXPECT_EQ(grid.fluid->pressure, 0.5);
  EXPECT_EQ(grid.heat->density, 1000);
  EXPECT_EQ(grid.heat->heat_capacity, 4000);
  EXPECT_EQ(grid.heat->temperature, 293.15);
  EXPECT_EQ(grid.heat->amplitude, 5);
  EXPECT_EQ(grid.heat->sources.at(0).power, -2);
  EXPECT_EQ(grid.lines.at(0).samples, 100);
  EXPECT_EQ(grid.points.at(0).name, "wake");
  EXPECT_TRUE(c.probes.empty());
  EXPECT_EQ(warnings({}), "");
  EXPECT_EQ(load({"fluid.turbulence=smagorinsky"}).grid->fluid->smagorinsky, 0.1);
  EXPECT_EQ(load({"walls.rod.material=null"}).walls[0].material, -1);
  EXPECT_EQ(load({"execution.steps_per_pass=3"}).execution.steps_per_pass, 3);
}

TEST(Grid, ListsItsFacesAndThenItsPatches) {
  const auto borders = load().grid->borders;
  ASSERT_EQ(borders.size(), 7U);
  EXPECT_EQ(borders[0].origin, "duct.yaml:10:12: fluid.faces.x_min");
  EXPECT_TRUE(borders[0].flow == FlowRule::inlet && borders[0].parabolic && borders[0].ramp == 2);
  EXPECT_DOUBLE_EQ(borders[0].temperature, 303.15);
  EXPECT_EQ(borders[2].flow, FlowRule::wall);
  EXPECT_EQ(borders[3].flow, FlowRule::slip);
  EXPECT_EQ(borders[5].name, "z_max");
  EXPECT_TRUE(borders[6].face == 2 && borders[6].heat == HeatRule::flux && borders[6].flux == 1000);
  const Border hot = load({"fluid.patches.vent.temperature=350"}).grid->borders[6];
  EXPECT_TRUE(hot.heat == HeatRule::temperature && hot.temperature == 350 && hot.flux == 0);
}

TEST(Grid, WritesTheFieldsThatItHas) {
  EXPECT_EQ(load().output.fields,
            (Settings{"velocity", "pressure", "temperature", "solid_fraction"}));
  EXPECT_EQ(load(slab + Settings{"walls=[]", "output.snapshots=none"}).output.fields,
            Settings{"temperature"});
  EXPECT_EQ(load({"output.snapshots.fields=[pressure]"}).output.fields, Settings{"pressure"});
}

TEST(Grid, OneSlipGivesOneError) {
  const std::string spin =
      "walls.rod.motion.rotate={origin: [0.1, 0.05, 0], axis: [0, 0, 1], rate: 1}";
  const Table slips{
      {{"grid=null"}, "fluid: needs a grid"},
      {{"fluid=null", "heat=null"}, "nothing to solve"},
      {{"grid.cell=3 mm"},
       "write 0.00294117647 m or 0.00303030303 m, or make domain.max [0.399, 0.099, 0.099]"},
      {{"grid.cell=5"}, "does not divide"},
      {{"grid.cell=0.1 um"}, "past the limit of 2^20"},
      {{"grid.cell=1 um"}, "2^47 in all"},
      {{"coupling.model=resolved"}, "add \"particles\", or remove it"},
      {{"domain.max=[0.4, 0, 0.1]"}, "is not above"},
      {{"fluid.viscosity=1e-6 m2/s"}, "multiply it by the density; expected a dynamic viscosity"},
      {{"fluid.sped=1", "fluid.speed=null"}, "did you mean \"speed\""},
      {closed + Settings{"fluid.speed=null"}, "\"speed\" is missing"},
      {{"fluid.speed=0.01"}, "less than the 0.06 m/s of x_min"},
      {{"walls.rod.motion.conveyor.velocity=[0.01, 0, 0]"}, "carries only grains"},
      {{"fluid.viscosity=0.1 cP"}, "cannot be stable"},
      {{"fluid.viscosity=2 cP", "fluid.collision=bgk"},
       R"("collision: regularized" or "turbulence)"},
      {{"fluid.faces.z_min=wall"}, "z_min is periodic"},
      {{"heat.faces.z_max=insulated"}, "z_max is periodic"},
      {{"fluid.faces.y_min={wall: {velocity: [0, 1 mm/s, 0]}}"}, "make the y component 0"},
      {{"fluid.faces.x_max=outlt"}, "did you mean \"outlet\""},
      {{"fluid.faces.x_min=inlet"}, "\"velocity\" is missing"},
      {{"fluid.faces.y_max={slip: {velocity: 1}}"}, "takes none"},
      {{"fluid.faces.x_max=wall", "fluid.patches=[]"}, "no outlet"},
      {closed + Settings{"fluid.patches=[{name: a, face: x_min, inlet: {velocity: [0.01, 0, 0]}, "
                         "region: {sphere: {center: [0, 0, 0], radius: 1}}}]"},
       "no outlet"},
      {{"fluid.patches.vent.face=z_min"}, "z_min is periodic"},
      {{"fluid.patches.vent.face=y_max"}, "does not meet y_max"},
      {{"fluid.patches.vent.region.box={min: [1, -1, 0], max: [2, 1, 1]}"}, "does not meet"},
      {{"fluid.patches.vent.outlet=null"}, "its rule is missing"},
      {{"fluid.patches.vent.name=x_min"}, "a face is also named"},
      {{"fluid.patches.vent.name=rod"}, "a wall is also named"},
      {{"fluid.patches.vent.name=wake"}, "a probe is also named"},
      {{"walls.rod.name=heat"}, "the heat is also named"},
      {{"heat=null", "fluid.patches.vent.temperature=300"}, "needs the heat solver"},
      {{"heat=null", "walls.rod.temperature=300"}, "needs the heat solver"},
      {{"fluid=null"}, "\"density\" is missing"},
      {{"heat.density=999"}, "not the fluid's density"},
      {slab + Settings{"heat.expansion=2e-4 1/K"}, "buoyancy needs a fluid"},
      {{"heat.initial=-10"}, "a bare number is in kelvin"},
      {{"heat.sources.0={power: 1, power_density: 1}"}, "cannot go with"},
      {{"heat.faces.y_min.flux=5 W"}, "is a power; expected a heat flux"},
      {slab + Settings{spin}, "only through a fluid"},
      {{"materials.glass.heat_capacity=null"}, "materials.glass: \"heat_capacity\" is missing"},
      {{"walls.rod.solid=true", "walls.rod.cylinder.caps=from"}, "its \"to\" end is open"},
      {{"walls.rod.solid=true", "walls.rod.disc={center: [0, 0, 0], normal: [1, 0, 0], radius: 1}"},
       "no inside"},
      {{"walls.rod.solid=false", "walls.rod.plane={point: [0, 0, 0], normal: [0, 1, 0]}"},
       "always solid"},
      {{"probes.wake.point=[0.5, 0, 0]"}, "outside the domain"},
      {{"probes.across.line.to=[0.2, 0, 0]"}, "the same point"},
      {{"probes.across.line.samples=1"}, "from 2 to a million"},
      {{"probes.across.name=a/b"}, "cannot name a file"},
      {{"probes.wake.particles={}"}, "has no grains"},
      {{"output.snapshots.fields=[spin]"}, "this case has no \"spin\""},
      {slab + Settings{"output.snapshots.fields=[velocity]"},
       "write temperature or solid_fraction"},
      {{"time.step=4 ms"},
       "a Mach number of 0.346, above 0.3; write \"auto\", which gives 0.001 s"},
      {slab + Settings{"time.step=1.4 s"}, "a Fourier number of 0.175, above 1/6"},
      {{"materials.glass.conductivity=640", "time.step=1 ms"}, "above 1/13"},
  };
  for (const auto& [settings, words] : slips) EXPECT_TRUE(says_only(refusal(settings), words));
}

TEST(Grid, RefusesMoreWallsAndPatchesThanItCanName) {
  const auto many = [](std::size_t count, const std::string& keys) {
    std::string list = "[";
    for (std::size_t i = 0; i < count; ++i) list += fmt::format("{{name: n{}, {}}}, ", i, keys);
    return list + "]";
  };
  const std::string box = "box: {min: [0, 0, 0], max: [0.01, 0.01, 0.01]}";
  EXPECT_EQ(refusal({"walls=" + many(most_grid_walls, box)}), "");
  EXPECT_TRUE(says_only(refusal({"walls=" + many(most_grid_walls + 1, box)}), "limit of 254"));
  const auto patches = many(most_patches + 1, "face: y_min, slip: true, region: {" + box + "}");
  EXPECT_TRUE(says_only(refusal({"fluid.patches=" + patches}), "limit of 1000"));
}

TEST(Grid, WarnsOfWhatIsLikelyASlip) {
  const Table slips{
      {{"fluid.speed=0.05"}, "less than the 0.06 m/s of x_min"},
      {{"fluid.viscosity=2 cP"}, "unresolved"},
      {{"fluid.faces.x_min.inlet.velocity=[-0.01, 0, 0]"}, "sucks"},
      {{"heat.expansion=2e-4", "gravity=null"}, "without gravity"},
      {{"heat.faces.x_min.temperature=80"}, "\"80 degC\""},
      {{"heat.sources.0.region.sphere={center: [9, 0, 0], radius: 1}"}, "misses the domain"},
      {{"time.step=1.5 ms"}, "The limit is a Mach number of 0.1"},
  };
  for (const auto& [settings, words] : slips) EXPECT_TRUE(says_only(warnings(settings), words));
  const std::vector<Settings> meant{
      {"fluid.speed=0.06"},
      {"fluid.viscosity=0.01 cP", "fluid.turbulence=smagorinsky"},
      {"heat.faces.x_min.temperature=77 K"},
      {"heat.faces.x_min.temperature=1", "heat.initial=0", "materials.glass.density=10"}};
  for (const Settings& settings : meant) EXPECT_EQ(warnings(settings), "");
}

TEST(Grid, NeedsNoOutletWhereWholeFacesCancel) {
  const Settings through{"fluid.patches=[]",
                         "fluid.faces.x_max.inlet={velocity: [0.04, 0, 0], ramp: 2}"};
  EXPECT_EQ(refusal(through), "");
  EXPECT_TRUE(says(refusal(through + Settings{"fluid.faces.x_max.inlet.ramp=1"}), "no outlet"));
}

TEST(Grid, TakesItsSpeedFromTheFastestThingPrescribed) {
  const std::vector<std::pair<Settings, double>> peaks{
      {{}, 1.5 * 0.04},
      {{"domain.periodic=[]"}, 2.25 * 0.04},
      {{"fluid.patches.vent.inlet={velocity: [0, 0.05, 0], profile: parabolic}"}, 2 * 0.05},
      {{"fluid.faces.x_max=wall"}, 0.04 * 0.01 / (std::numbers::pi * 0.02 * 0.02)},
      {{"fluid.faces.y_min.wall.velocity=[0.3, 0, 0.4]"}, 0.5},
      {{"fluid.initial={velocity: [0.1, 0, 0], taylor_green: {speed: 0.2}}"}, 0.3},
      {{"walls.rod.motion.rotate={origin: [0.1, 0.05, 0], axis: [0, 0, 1], rate: 20}"}, 0.2}};
  for (const auto& [settings, peak] : peaks)
    EXPECT_NEAR(load(settings + Settings{"fluid.speed=null"}).grid->fluid->speed, 1.25 * peak,
                1e-12);
}

TEST(GridStep, IsTheLeastOfItsLimits) {
  constexpr double cell = 2e-3;
  const auto at_pressure = [](double pascals) { return cell * std::sqrt(0.01 * 1000 / pascals); };
  const std::vector<std::pair<Settings, double>> limits{
      {{}, 0.1 / std::sqrt(3) * cell / 0.1},
      {closed + Settings{"fluid.viscosity=10"}, cell * cell / 6 / 0.01},
      {{"fluid.faces.x_max.outlet.pressure=1 kPa"}, at_pressure(1000)},
      {{"fluid.acceleration=[0, -10, 500]"}, at_pressure(1000)},
      {{"heat.expansion=0.01"}, at_pressure(1000 * 0.01 * 15 * 9.81 * 0.1)},
      {{"fluid.viscosity=0.5", "domain.max=[40, 0.1, 0.1]"},
       at_pressure(12 * 0.5 * 0.04 * 40 / 0.01)},
      {{"materials.glass.conductivity=800"}, cell * cell / 16 / 4e-4},
      {slab, cell * cell / 8 / 5e-7},
      {slab + Settings{"walls=[]"}, cell * cell / 8 / 1.25e-7}};
  for (const auto& [settings, limit] : limits) {
    const Case c = load(settings);
    EXPECT_NEAR(grid_step_limit(c).step, limit, 1e-9 * limit);
    EXPECT_TRUE(c.time_step <= (1 + 1e-9) * limit && c.time_step >= 0.8 * limit);
    EXPECT_EQ(load(settings + Settings{"time.end=99", "output.series.every=1e-5"}).time_step,
              c.time_step);
  }
}

TEST(LatticeNumbers, RestOnTheObstacleThenTheChannelThenTheDomain) {
  const auto numbers = [](const Settings& settings) {
    return lattice_numbers(load(settings), 1e-3);
  };
  EXPECT_NEAR(numbers({}).flow->reynolds, 200, 1e-9);
  EXPECT_EQ(numbers({"walls=[]"}).flow->length, 0.1);
  EXPECT_EQ(numbers({"walls=[]", "fluid.faces.y_min=slip"}).flow->length, 0.4);
  EXPECT_NEAR(*numbers({}).heat->peclet, 200 * 80, 1e-6);
  EXPECT_NEAR(*numbers({"heat.expansion=1e-4"}).heat->rayleigh,
              9.81 * 1e-4 * 15 * 1e-3 / (1e-5 * 1.25e-7), 1);
}

TEST(Grid, AcceptsTheCellThatItsErrorsName) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const double unit = std::uniform_real_distribution(0.1, 1.0)(random);
    const auto side = [&] { return unit * static_cast<double>(1 + random() % 6); };
    const Settings tank =
        closed + Settings{"heat=null", "probes=[]", "fluid.collision=trt",
                          fmt::format("domain.max=[{}, {}, {}]", side(), side(), side())};
    const auto with_cell = [&](const std::string& cell) {
      return refusal(tank + Settings{"grid.cell=" + cell});
    };
    const std::string uneven = with_cell(fmt::format("{}", unit / (10.37 + trial % 7)));
    ASSERT_TRUE(says(uneven, "does not divide"));
    const std::string coarse = with_cell(word_after(uneven, "; write "));
    ASSERT_TRUE(says(coarse, "cannot be stable"));
    const std::string cell = word_after(coarse, "write a cell of ");
    EXPECT_EQ(with_cell(cell), "");
    EXPECT_GT(std::stod(cell), 0.9 * highest_cell_reynolds({.collision = Collision::trt}) * 1e-4);
  }
}

TEST(Grid, NamesACellWellWithinTheLimitOfTheRegularizedCollision) {
  const Settings thin{"fluid.viscosity=0.1 cP"};
  const std::string cell = word_after(refusal(thin), "write a cell of ");
  EXPECT_LE(cell_reynolds(*load(thin + Settings{"grid.cell=" + cell}).grid), 100.001);
}

TEST(Solids, AreClosedShapesThatHoldNothing) {
  const std::string tank = "walls.rod.box={min: [0, 0.001, -1], max: [0.4, 0.099, 1]}";
  const std::vector<std::pair<Settings, bool>> shapes{
      {{}, true},
      {{"walls.rod.solid=false"}, false},
      {{"walls.rod.cylinder.caps=to"}, false},
      {{"walls.rod.cone={from: [0, 0, 0], to: [0.1, 0, 0], radii: [0, 0.01], caps: to}"}, true},
      {{"walls.rod.plane={point: [0, 0, 0], normal: [0, 1, 0]}"}, true},
      {{"walls.rod.box={min: [-1, -1, -1], max: [1, 0.01, 1]}", "fluid.patches=null"}, true},
      {{tank}, false},
      {{tank, "walls.rod.solid=true"}, true},
      {slab + Settings{tank}, true},
      {closed + Settings{tank, "heat=null", "probes=[]", "domain.periodic=[x, y, z]"}, true}};
  for (const auto& [settings, solid] : shapes) {
    const Case c = load(settings);
    EXPECT_EQ(c.walls[0].solid, solid) << testing::PrintToString(settings);
    EXPECT_TRUE(says(c.resolved_yaml, fmt::format("solid: {}", solid)));
  }
}

TEST(Solids, ConductIfTheyHaveAConductivityButNoTemperature) {
  EXPECT_TRUE(load().walls[0].conducts);
  EXPECT_TRUE(load({"walls.rod.motion.translate.velocity=[0.01, 0, 0]"}).walls[0].conducts);
  EXPECT_TRUE(
      load({"walls.rod.solid=false", "materials.glass.heat_capacity=null"}).walls[0].conducts);
  for (const auto* setting : {"heat=null", "walls.rod.temperature=300", "walls.rod.material=null",
                              "materials.glass.conductivity=null", "walls.rod.acts_on=grains"})
    EXPECT_FALSE(load({setting}).walls[0].conducts) << setting;
}

TEST(Solids, AMeshIsClosedInAnyOrderAndAMissingFacetIsAHole) {
  std::mt19937 random(2);
  for (int rings = 3; rings < 30; ++rings) {
    const auto triangles = std::make_shared<std::vector<Triangle>>(globe(rings));
    const Triangle facet = triangles->front();
    std::ranges::shuffle(*triangles, random);
    for (Triangle& triangle : *triangles) std::ranges::shuffle(triangle, random);
    const Shells whole(Mesh{triangles});
    EXPECT_EQ(whole.roots.size(), 1);
    EXPECT_EQ(whole.gap, 0);
    std::erase_if(*triangles,
                  [&](const Triangle& other) { return std::ranges::is_permutation(other, facet); });
    const Shells holed(Mesh{triangles});
    EXPECT_TRUE(holed.roots.empty() ? holed.open_edges == 3 : holed.gap > 0);
  }
}

TEST(Solids, AnOpenMeshIsThinAndCannotBeMadeSolid) {
  const ScratchFolder folder;
  auto triangles = globe(6);
  const Settings ball{
      fmt::format("walls.rod.mesh={{file: {}, unit: cm}}", (folder.path / "ball.stl").string())};
  folder.write("ball.stl", stl_of(triangles));
  EXPECT_TRUE(load(ball).walls[0].solid);
  triangles.erase(triangles.begin());
  folder.write("ball.stl", stl_of(triangles));
  EXPECT_FALSE(load(ball).walls[0].solid);
  EXPECT_TRUE(says_only(refusal(ball + Settings{"walls.rod.solid=true"}), "3 open edges"));
}

/// Each makes a case that differs from all the others.
const Settings changes{
    "grid.cell=1 mm",
    "fluid.density=900",
    "fluid.viscosity=0.02",
    "fluid.speed=null",
    "fluid.collision=trt",
    "fluid.turbulence=smagorinsky",
    "fluid.turbulence.smagorinsky=0.17",
    "fluid.storage=fp16",
    "fluid.acceleration=[0, 0, 1]",
    "fluid.initial.velocity=[0.01, 0, 0]",
    "fluid.initial.taylor_green.speed=0.01",
    "fluid.faces.y_max=wall",
    "fluid.faces.y_max=outlet",
    "fluid.faces.y_min={slip: {}}",
    "fluid.faces.y_min={outlet: {}}",
    "fluid.faces.x_min.inlet.ramp=0",
    "fluid.patches.vent.wall={}",
    "fluid.patches.vent.slip={}",
    "fluid.patches.vent.temperature=300",
    "heat.expansion=1e-4",
    "heat.initial=25 degC",
    "heat.sources=[]",
    "heat.sources.0.power_density=-2",
    "heat.faces.y_min=insulated",
    "heat.faces.y_max.flux=1",
    "heat.initial.regions=[{region: {sphere: {center: [0, 0, 0], radius: 0.1}}, temperature: 300}]",
    "materials.glass.conductivity=2",
    "walls.rod.solid=false",
    "walls.rod.acts_on=grains",
    "walls.rod.temperature=300"};

/// Slow enough for any collision.
const Settings viscous{"fluid.viscosity=0.03"};

TEST(Grid, ResumesAfterNoChangeButToItsProbesAndOutput) {
  Settings prints{fingerprint_of(load(viscous))};
  for (const std::string& change : changes) {
    const std::string print = fingerprint_of(load(viscous + Settings{change}));
    for (const auto& other : prints)
      EXPECT_NE(forbidden_changes(other, print, "duct.yaml"), "") << change;
    prints.push_back(print);
  }
  const Settings harmless{"probes=[]", "output.snapshots.fields=[pressure]",
                          "fluid.faces.y_min=wall", "execution.steps_per_pass=1",
                          "walls.rod.solid=true"};
  EXPECT_EQ(prints[0], fingerprint_of(load(viscous + harmless)));
}

TEST(Grid, ReadsTheSameFromItsResolvedFile) {
  std::mt19937 random(3);
  for (int trial = 0; trial < 100; ++trial) {
    Settings settings = viscous + Settings{"name=duct"};
    std::ranges::sample(changes, std::back_inserter(settings), trial % 8, random);
    Case first = load(settings);
    first.physics.settings.erase(first_guess_of_speed);  // The resolved file types the speed.
    const Case second = parse_case(first.resolved_yaml, "resolved.yaml");
    EXPECT_EQ(second.resolved_yaml, first.resolved_yaml);
    EXPECT_EQ(fingerprint_of(second), fingerprint_of(first));
    EXPECT_EQ(second.time_step, first.time_step);
    EXPECT_EQ(second.grid->fluid->speed, first.grid->fluid->speed);
    EXPECT_EQ(second.output.fields, first.output.fields);
  }
}

TEST(Grid, DamagedTextIsReadOrRefused) {
  std::mt19937 random(4);
  for (int trial = 0; trial < 3000; ++trial) {
    const std::string yaml = damaged(duct, random);
    refusal_of([&] { EXPECT_GT(parse_case(yaml, "duct.yaml").time_step, 0) << yaml; });
  }
}

TEST(Grains, StillNeedWhatAGridDoesNot) {
  const Table slips{
      {{"materials.steel.young=null"}, "\"young\" is missing"},
      {{"walls=[{name: a, box: {min: [0, 0, 0], max: [1, 1, 1]}}]"}, "\"material\" is missing"},
      {{"probes=[{name: a, point: [0, 0, 0]}]"}, "no \"grid\""},
      {{"output.snapshots.fields=[pressure]"}, "this case has no \"pressure\""}};
  for (const auto& slip : slips)
    EXPECT_TRUE(
        says_only(refusal_of([&] { parse_case(grains, "a.yaml", slip.first); }), slip.second));
}

TEST(Grains, IgnoreAWallThatActsOnlyOnTheFluid) {
  const Case c = parse_case(
      grains, "a.yaml",
      {"walls=[{name: a, material: steel, acts_on: fluid, plane: {point: [0, 0, 0.5], normal: "
       "[0, 0, 1]}, motion: {translate: {velocity: [900, 0, 0]}}}]"});
  EXPECT_FALSE(c.walls[0].acts_on_grains);
  EXPECT_EQ(c.time_step, parse_case(grains, "a.yaml").time_step);
}

TEST(Grains, KeepTheKeysOfAGridOutOfTheirFingerprint) {
  const std::string print = fingerprint_of(
      parse_case(grains, "a.yaml",
                 {"particles=[]",
                  "walls=[{name: a, material: steel, box: {min: [0, 0, 0], max: [1, 1, 1]}}]"}));
  for (const auto* key : {"acts_on", "solid", "conductivity", "steps_per_pass", "{}"})
    EXPECT_FALSE(says(print, key));
}

}  // namespace
}  // namespace saltation::on_a_grid
