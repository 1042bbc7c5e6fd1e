#include "case/load.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

#include "base/text.hpp"
#include "case/derived/shapes.hpp"
#include "tests/case/support.hpp"

namespace saltation {
namespace {

using Settings = std::vector<std::string>;

constexpr auto bed = R"(domain: {min: [0, 0, 0], max: [0.1, 0.1, 100 mm]}
time: {end: 1 s}
materials:
  sand: &sand {density: 2500, young: 10 MPa, poisson: 0.3}
  steel: *sand
contacts:
  pairs:
    - &pair {between: [sand, sand], restitution: 0.5, friction: 0.3}
    - {<<: *pair, between: [steel, sand]}
particles:
  - name: bed
    material: sand
    diameter: 4 mm
    fill: {region: {box: {min: [0, 0, 0], max: [0.1, 0.1, 0.1]}}, count: 1e3}
walls:
  - {name: floor, material: steel, plane: {point: [0, 0, 10 mm], normal: [0, 0, 2]}}
)";

constexpr auto triangle_stl =
    "solid\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 100 0 0\nvertex 0 50 "
    "0\nendloop\nendfacet\nendsolid\n";

Case load(const Settings& settings = {}) { return parse_case(bed, "bed.yaml", settings); }
std::string refusal(const Settings& settings) {
  return refusal_of([&] { load(settings); });
}
std::string text_refusal(const std::string& yaml) {
  return refusal_of([&] { parse_case(yaml, "bed.yaml"); });
}

std::vector<Step> due_steps(const Cadence& cadence, Step last) {
  std::vector<Step> steps;
  for (Step step = cadence.next(-1, last); step != never; step = cadence.next(step, last))
    steps.push_back(step);
  for (Step step = 0; step <= last + 1; ++step) {
    EXPECT_EQ(cadence.due(step, last), std::binary_search(steps.begin(), steps.end(), step));
  }
  return steps;
}

TEST(Case, IsInSiWithItsDefaults) {
  const Case c = load();
  EXPECT_EQ(c.name, "bed");
  EXPECT_EQ(c.particles(), 1000);
  EXPECT_EQ(c.groups[0].origin, "bed.yaml:11:5: particles.bed");
  EXPECT_EQ(c.groups[0].diameter.max, 4e-3);
  EXPECT_EQ(c.contacts.pairs[1].friction, 0.3);
  EXPECT_EQ(std::get<Plane>(c.walls[0].shape).normal.z, 1);
  EXPECT_EQ(due_steps(c.output.snapshots, c.steps).size(), 101U);
  EXPECT_EQ(due_steps(c.output.series, c.steps).size(), 1001U);
  EXPECT_EQ(c.output.fields.size(), 5U);
  EXPECT_EQ(c.output.checkpoints.wall_seconds, 900);
  EXPECT_TRUE(c.warnings.empty());
}

TEST(Case, NeedsNoGrains) {
  const Case c = parse_case(
      "domain: {min: [0, 0, 0], max: [1, 1, 1]}\ntime: {end: 1}\nparticles:\n", "a.yaml");
  EXPECT_EQ(c.particles(), 0);
  EXPECT_EQ(c.steps, 1000);
}

TEST(Case, ReadsTheSameHoweverItWasSaved) {
  std::string utf16 = "\xff\xfe";
  for (const char c : std::string_view(bed)) utf16 += {c, '\0'};
  for (const auto& yaml :
       {utf16, "\ufeff" + replaced(bed, "\n", "\r\n"), replaced(bed, " ", "\u00a0"),
        replaced(bed, ": ", ":\t"), replaced(bed, "\n  ", "\n\t"),
        replaced(bed, "4 mm", "4000 \xb5m"), replaced(bed, "\n", " # it's \"[\n"),
        "---\n" + std::string(bed) + "...\n"}) {
    EXPECT_EQ(parse_case(yaml, "bed.yaml").resolved_yaml, load().resolved_yaml);
  }
}

TEST(Case, ValidYamlMeansWhatYamlSays) {
  const std::vector<std::array<std::string, 2>> names{{"|-\n  run #3", "run #3"},
                                                      {"| # [\n  \"a [b", "\"a [b"},
                                                      {">\n  it's {\n  'two", "it's { 'two"},
                                                      {"\"first\n  run\"", "first run"},
                                                      {"'first # [\n  run''s'", "first # [ run's"},
                                                      {"\"one\\\n  two\"", "onetwo"},
                                                      {"first\n  \"run [", "first \"run ["},
                                                      {"\"a\u00a0b\"", "a\u00a0b"},
                                                      {R"("à\_b")", "à\u00a0b"},
                                                      {"‘t Hooft", "‘t Hooft"}};
  for (const auto& [yaml, name] : names)
    EXPECT_EQ(parse_case("name: " + yaml + "\n" + bed, "bed.yaml").name, name);
  EXPECT_TRUE(says(load({"name=“bed”"}).warnings.at(0), "a curly quote"));
}

TEST(Case, RandomTextInABlockOrInQuotesIsKeptAndHidesNoSlip) {
  const Words pieces = split_words("a # #b : - [ ] { } , \" ' & * ! | > ? % “");
  std::mt19937 random(2);
  for (int round = 0; round < 100; ++round) {
    std::array<std::string, 2> lines{"x", "y"};
    for (std::string& line : lines) {
      for (int n = 0; n < 6; ++n)
        line.insert(0, std::string(pieces[random() % pieces.size()]) + (random() % 2 ? " " : ""));
    }
    const std::string text = lines[0] + "\n  " + lines[1];
    for (const auto& value : {">-\n  " + text, "'" + replaced(text, "'", "''") + "'",
                              '"' + replaced(text, "\"", "\\\"") + '"'}) {
      const std::string yaml = "name: " + value + "\n" + bed;
      ASSERT_EQ(parse_case(yaml, "bed.yaml").name, lines[0] + " " + lines[1]) << yaml;
      ASSERT_TRUE(says(text_refusal(replaced(yaml, "1 s}", "1 s")), ":7: this bracket")) << yaml;
    }
  }
}

TEST(Case, TakesNumbersAndPathsAsPeopleTypeThem) {
  const ScratchFolder folder;
  std::filesystem::create_directory(folder.path / "tables");
  folder.write("tables/new.csv", "opening [mm],passing\n2,0\n4,1\n");
  const auto resolved = [&](const std::string& diameter, const std::string& count) {
    return parse_case(replaced(replaced(bed, "4 mm", diameter), "1e3", count),
                      folder.path / "bed.yaml")
        .resolved_yaml;
  };
  for (const auto* diameter : {"4E-3", "4.e-3", "4_000 µm", "4\u00a0mm", "\t4\tmm\t"}) {
    for (const auto* count : {"1.e3", "1E+3", "1_000"})
      EXPECT_EQ(resolved(diameter, count), resolved("0.004", "1000")) << diameter << count;
  }
  for (const auto* path : {R"({sieve: tables\new.csv})", R"({sieve: '.\tables\new.csv'})"})
    EXPECT_EQ(resolved(path, "1000"), resolved("{sieve: tables/new.csv}", "1000")) << path;
}

TEST(Errors, ComeAllAtOnceInTheOrderOfTheFile) {
  const auto yaml = replaced(replaced(replaced(bed, "4 mm", "4 kg"), "young", "yuong"),
                             "material: steel", "material: stel");
  EXPECT_EQ(text_refusal(yaml),
            R"(bed.yaml:4:31: materials.sand.yuong: unknown key; did you mean "young"?
bed.yaml:13:15: particles.bed.diameter: "4 kg" is a mass; expected a length, such as "4 mm"
bed.yaml:16:29: walls.floor.material: there is no material "stel"; did you mean "steel"?)");
}

TEST(Errors, OneSlipInTheTextGivesOneLine) {
  const std::vector<std::array<const char*, 3>> slips{
      {"materials:", "material:", "did you mean \"materials\""},
      {"contacts:", "contact:", "did you mean \"contacts\""},
      {"domain:", "Domain:", "did you mean \"domain\""},
      {"fill:", "fil:", "did you mean \"fill\""},
      {"end: 1 s", "end: 1 s, end: 2 s", ":2:18: time.end: repeated key"},
      {"end: 1 s", "end: 1 s, steps: 5", "cannot go with \"end\""},
      {"end: 1 s", "end:1", "a space after the colon"},
      {"end: 1 s}", "end: 1 s", ":2:7: this bracket is never closed"},
      {"name: bed", "name: \"bed", ":11:11: this quote is not closed"},
      {"2]}}\n", "2]}}\nname: 'bed\n", ":17:7: this quote is not closed"},
      {"time:", "name: \"pipe\ngravity: [0, 0, -1] # 4\"\ntime:", ":2:7: this quote is not closed"},
      {"name: bed", "name: “a: b”", ":11:11: a curly quote"},
      {"walls:", "# \4\nwalls:", ":15:3: a control character"},
      {"10 mm]", "10,5 mm]", "decimals take a point"},
      {"    material: sand", "\tmaterial: sand", ":12:1: a tab"},
      {"    material: sand", "   material: sand", "not valid YAML"},
      {"    diameter: 4 mm\n", "", "\"diameter\" is missing"},
      {"4 mm", "", ":13:5: particles.bed.diameter"},
      {"4 mm", "!mm 4", "the tag"},
      {"2500", ".nan", "is not a number"},
      {"2500", "*sand", "cycle"},
      {"*pair", "*pear", "define it"},
      {"walls:", "---\nwalls:", "one document"},
      {"time:", "format: 2\nnovelty: 1\ntime:", "newer"}};
  for (const auto& [from, to, part] : slips)
    EXPECT_TRUE(says_only(text_refusal(replaced(bed, from, to)), part));
}

TEST(Errors, OneWrongSettingGivesOneLine) {
  const std::vector<std::array<const char*, 2>> slips{
      {"time.end=2 kg", "--set time.end=2 kg: time.end: \"2 kg\" is a mass"},
      {"time.end", "--set time.end: a key or a value is missing"},
      {"time.ned=null", "unknown key"},
      {"walls.flor.name=a", "did you mean \"floor\""},
      {"gravity=[0, 0", "never closed"},
      {"gravity=[0, -9.81]", "a list of 2"},
      {"name=../up", "cannot name a folder"},
      {"seed=-1", "out of range"},
      {"seed=18446744073709551616", "out of range"},
      {"domain.max.2=0", "not above"},
      {"materials=7", "found \"7\""},
      {"contacts.pairs.0.restitution=1.1", "from 0 to 1"},
      {"contacts.pairs.1=null", "sand and steel can meet"},
      {"contacts.pairs.0=null", "sand and sand can meet"},
      {"contacts.pairs.1.between=[sand, sand, sand]", "a list of 3"},
      {"contacts.pairs.2={between: [sand, steel], restitution: 1, friction: 0}", "earlier entry"},
      {"particles.bed.fill.count=1.5", "whole number"},
      {"particles.bed.fill.fraction=0.6", "at most 1477"},
      {"particles.bed.fill.mass=1 mg", "less than one grain"},
      {"particles.bed.fill.region.box.max.0=0.2", "inside the domain"},
      {"particles.bed.fill.region.box.max.0=3 mm", "too narrow"},
      {"particles.bed.diameter={uniform: [4 mm, 3 mm]}", "backwards"},
      {"particles.bed.diameter={uniform: [1 um, 3 mm]}", "ratio"},
      {"particles.bed.diameter={sieve: [[1 mm, 0], [2 mm, 90%]]}", "90% passes the coarsest"},
      {"particles.bed.diameter={sieve: [[1 mm, 1], [2 mm, 0]]}", "passing or retained"},
      {"particles.bed.diameter={sieve: [[1 mm, 0], [1 mm, 1]]}", "repeated"},
      {"particles.bed.diameter={sieve: [[1 mm, 0,5]]}", "a length and a share"},
      {"particles.bed.diameter={sieve: [[0, 1]]}", "only the pan"},
      {"particles.bed.diameter={sieve: none.csv}", "no file"},
      {"particles.bed.diameter={mix: [[1 mm, 0]]}", "all shares are 0"},
      {"particles.bed.diameter={mix: [[0.5, 1 mm]]}", "is a length"},
      {"particles.bed.diameter={mix: 1 mm}", "expected rows"},
      {"particles.bed.diameter={lognormal: {median: 2 mm, sigma: 0.2, limits: [1, 4]}}", "span"},
      {R"(particles.bed.file="data\new.csv")", "a backslash is an escape"},
      {"domain.max.0=1e7", "1e9"},
      {"particles.bed.list=[{position: [0, 0, 1]}]", "outside the domain"},
      {"particles.bed.list=[{position: [0, 0, 0]}]", "behind the plane \"floor\""},
      {"particles.bed.list=[{position: [0, 0, 0.1]}, {position: [0, 0, 10 cm]}]",
       "also the centre of particles.bed.list.0"},
      {"particles.bed.lattice={origin: [0, 0, 0.05], spacing: 1 cm, counts: [12, 1, 1]}",
       "outside"},
      {"particles.bed.file=none.csv", "no file"},
      {"walls.floor.plane.normal=[0, 0, 0]", "no direction"},
      {"walls.floor.disc={center: [0, 0, 0], normal: [0, 0, 1], radius: 1, hole: 1}", "nothing of"},
      {"walls.floor.motion.translate.velocity={table: []}", "[[time, value], ...]"},
      {"walls.floor.motion.translate.velocity={tabel: [[0, [0, 0, 0]]]}", "{table: "},
      {"walls.floor.motion.translate.velocity={table: [[0, 1, 0, 0]]}", "expected [time, value]"},
      {"walls.floor.motion.conveyor.velocity={table: [[0, 1]]}", "[x, y, z]"},
      {"walls.floor.motion.rotate={axis: [0, 0, 1], rate: {table: [[1, 0], [1, 2]]}}", "rising"},
      {"walls.floor.motion.rotate={axis: [0, 0, 1], rate: {table: [[1, 2 kg]]}}", "is a mass"},
      {"walls.floor.motion.oscillate={amplitude: [1, 0, 0], frequency: 3 rpm}", "a frequency"},
      {"walls.floor.motion=[{}, {from: 2, until: 1}]", "comes before"},
      {"particles.bed.coarse_grain=0.5", "from 1 to 1000"},
      {"particles.1={name: a, material: sand, diameter: 1 mm, coarse_grain: 2, list: []}",
       "needs a \"fill\""},
      {"walls.floor.active={from: 2, until: 1}", "comes before"},
      {"walls.1={name: floor, material: sand, box: {min: [0, 0, 0], max: [1, 1, 1]}}", "is taken"},
      {"probes=[{name: floor, particles: {}}]", "a wall is also named"},
      {"probes=[{name: a, particles: {group: bde}}]", "did you mean \"bed\""},
      {"probes=[{name: a, repose: {}}]", "has none; add \"gravity\""},
      {"probes=[{name: a, bulk: {region: {sphere: {center: [0, 0, 0], radius: 1 cm}}}}]",
       "keep it inside the domain"},
      {"time.stop_when={column: kinetic_enrgy, below: 1}", "did you mean \"kinetic_energy\""},
      {"time.stop_when={column: floor.fz, above: 2 kg}", "is a mass; expected a force"},
      {"time.stop_when={column: contacts}", "add below or above"},
      {"execution.schedule=grpah", "did you mean \"graph\""}};
  for (const auto& [setting, part] : slips) EXPECT_TRUE(says_only(refusal({setting}), part));
}

TEST(Errors, ProbesAndConditionsThatCannotWorkAreRefused) {
  const std::string down = "gravity=[0, 0, -1]";
  const std::vector<std::pair<Settings, const char*>> slips{
      {{down, "probes=[{name: a, repose: {shape: slope}}]"}, "\"axis\" is missing"},
      {{down, "probes=[{name: a, repose: {axis: [0, 1, 0]}}]"}, "a cone stands along gravity"},
      {{down, "probes=[{name: a, repose: {shape: ridge, axis: [0, 0, 1]}}]"}, "far from level"},
      {{"domain.periodic=[x]", "probes=[{name: a, flow: {point: [0, 0, 0], normal: [1, 1, 0]}}]"},
       "periodic axis x"},
      {{"output.series=none", "time.stop_when={column: time, above: 1}"}, "series is none"}};
  for (const auto& [settings, part] : slips) EXPECT_TRUE(says_only(refusal(settings), part));
}

TEST(Errors, WhatThisVersionLacksIsNamed) {
  EXPECT_TRUE(says_only(refusal({"execution.split=auto"}), "not available in this version"));
}

TEST(Limits, AreNamedInTheRefusal) {
  std::string bomb = "a0: &a0 [x, x]\n";
  std::string tower = bomb;
  for (int i = 1; i < 70; ++i) {
    bomb += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", i, i - 1);
    tower += fmt::format("a{0}: &a{0} [*a{1}]\n", i, i - 1);
  }
  EXPECT_TRUE(says(text_refusal(bomb), "two million nodes"));
  EXPECT_TRUE(says(text_refusal(tower), "64 levels"));
  EXPECT_TRUE(says(text_refusal(std::string(100'000, '[')), "64 levels"));
  EXPECT_TRUE(says(text_refusal(std::string((16 << 20) + 1, '#')), "16 MiB"));
}

TEST(Overrides, DisplaceRivalsAndLeaveAliasesAlone) {
  const Case c =
      load({"time.steps=010", "materials.sand.density=1 g/cm3", "contacts.pairs.0.friction=0",
            "seed=18446744073709551615", "walls.floor.name=a.b",
            "walls.a.b.motion.rotate={axis: [0, 1, 0], rate: 30 rpm}", "output.series=none",
            "output.series.every_steps=3"});
  EXPECT_EQ(c.steps, 10);
  EXPECT_EQ(c.materials[0].density, 1000);
  EXPECT_EQ(c.materials[1].density, 2500);
  EXPECT_EQ(c.contacts.pairs[1].friction, 0.3);
  EXPECT_EQ(c.seed, ~std::uint64_t{0});
  EXPECT_DOUBLE_EQ(c.walls[0].own_rotation()->rate.at(0), std::numbers::pi);
  EXPECT_EQ(c.output.series.interval, 3);
}

TEST(Fill, CountsByTheMeanVolume) {
  // By quadrature, 2 to 4 mm have mean volumes of 15.70796 mm3 by number and 11.17011 by mass.
  const std::string sizes = "particles.bed.diameter={uniform: [2 mm, 4 mm]}";
  const std::string most = "particles.bed.fill.fraction=55%";
  EXPECT_EQ(load({sizes, most, "walls.floor=null"}).particles(), 35014);
  // The floor hides a tenth of the region.
  EXPECT_NEAR(load({sizes, most}).particles(), 0.9 * 35014, 20);
  EXPECT_EQ(
      load({sizes, "particles.bed.diameter.by=mass", "particles.bed.fill.mass=1 kg"}).particles(),
      35810);
}

TEST(Sizes, WhatIsAssumedOrCannotBeMetGivesAWarning) {
  const auto warnings = [](const std::string& law) {
    std::string text;
    for (const auto& warning : load({"particles.bed.diameter=" + law}).warnings) text += warning;
    return text;
  };
  EXPECT_EQ(warnings("{sieve: [[2 mm, 0], [3 mm, 40], [4 mm, 100]]}"), "");
  EXPECT_TRUE(says(warnings("{sieve: [[3 mm, 0.4], [4 mm, 1]]}"), "sizes from 0.0015 m up"));
  EXPECT_TRUE(says(warnings("{mix: [[3 mm, 1], [4 mm, 2]]}"), "add up to 3"));
  // Of 1,000 grains 15.4 should be of 4 mm, which 15 come near to; but 0.24 of 8 mm.
  EXPECT_EQ(warnings("{mix: [[1 mm, 0.5], [4 mm, 0.5]]}"), "");
  EXPECT_TRUE(says(warnings("{mix: [[0.5 mm, 0.5], [8 mm, 0.5]]}"), "about 307275 are enough"));
  EXPECT_TRUE(says(warnings("{lognormal: {median: 3 mm, sigma: 1.5, limits: [2 mm, 4 mm]}}"),
                   "write 0.405"));
}

TEST(Sizes, ALognormalLawReachesThreeSigmaAndHasItsMeanVolume) {
  const std::string law = "particles.bed.diameter={lognormal: {median: 1 mm, sigma: 0.2}}";
  EXPECT_NEAR(load({law}).groups[0].diameter.max, 1e-3 * std::exp(0.6), 1e-15);
  // Hatch and Choate: the mean of d^3 is the mass median cubed, times exp(-4.5 sigma^2).
  const double count = 0.1 / (2500 * std::numbers::pi / 6 * 1e-9 * std::exp(-4.5 * 0.04));
  const Case wide = load({law, "particles.bed.diameter.lognormal.limits=[1 um, 1 m]",
                          "particles.bed.fill.mass=0.1 kg"});
  EXPECT_NEAR(static_cast<double>(wide.particles()), count, 0.002 * count);
}

TEST(PeriodicAxes, WrapCentresButNotOntoOneAnother) {
  const std::string periodic = "domain.periodic=[x]";
  const std::string lattice =
      "particles.bed.lattice={origin: [0.05, 0, 0.05], spacing: 1 cm, counts: [10, 1, 1]}";
  EXPECT_EQ(refusal({periodic, lattice}), "");
  EXPECT_TRUE(
      says_only(refusal({periodic, lattice, "particles.bed.lattice.counts.0=11"}), "at most 10"));
  EXPECT_TRUE(
      says_only(refusal({periodic, lattice, "particles.bed.diameter=0.1"}), "touch itself"));
}

TEST(TimeStep, AutoIsAFifthOfTheRayleighTimeRoundedDown) {
  const Case c = load();
  EXPECT_NEAR(c.rayleigh_time, 1.7308e-4, 1e-8);
  EXPECT_EQ(c.time_step, 3.4e-5);
  EXPECT_EQ(c.steps, 29412);
  EXPECT_EQ(load({"time.end=7.7", "output.series.every=1 us"}).time_step, c.time_step);
}

TEST(TimeStep, AutoResolvesTheFastestImpact) {
  // Chung and Ooi 2011, test 1, lasts 40.3 us.
  EXPECT_EQ(load({"materials.sand={density: 2800, young: 48 GPa, poisson: 0.2}",
                  "particles.bed.diameter=20 mm", "particles.bed.fill.count=2",
                  "particles.bed.velocity=[10, 0, 0]"})
                .time_step,
            2e-6);
  EXPECT_EQ(load({"walls.floor.motion.translate.velocity=[0, 0, 190]"}).time_step, 1e-6);
  EXPECT_LT(load({"gravity=[0, 0, -9.81]"}).time_step, load().time_step);
}

TEST(TimeStep, AutoFollowsTheStifferLinearSpring) {
  // Half of 8.378e-5 kg on 1 kN/m swings for 6.43e-4 s.
  Settings settings{"contacts.model=linear", "contacts.pairs.0.stiffness=1 kN/m",
                    "contacts.pairs.1.stiffness=1 kN/m"};
  EXPECT_EQ(load(settings).time_step, 1.2e-5);
  settings.emplace_back("contacts.pairs.0.tangential_stiffness=1 kN/m");
  EXPECT_EQ(load(settings).time_step, 6.8e-6);
}

TEST(TimeStep, OneTooLongIsOnlyAWarning) {
  const Case c = load({"time.step=1 ms", "walls.floor.active={from: 7 ms, until: 0.0101}"});
  EXPECT_TRUE(says(c.warnings.at(0), "Rayleigh"));
  EXPECT_EQ(c.steps, 1000);
  EXPECT_EQ(c.walls[0].active_from, 7);
  EXPECT_EQ(c.walls[0].active_until, 11);
}

TEST(Cadence, TakesTheNearestStepsAndBothEnds) {
  EXPECT_EQ(due_steps({2.4}, 11), (std::vector<Step>{0, 2, 5, 7, 10, 11}));
  EXPECT_EQ(due_steps({4, 3, 9}, 20), (std::vector<Step>{3, 4, 8, 9}));
  EXPECT_EQ(due_steps({1e40}, 5), (std::vector<Step>{0, 5}));
  EXPECT_EQ(due_steps({1}, 0), std::vector<Step>{0});
  EXPECT_TRUE(due_steps({}, 5).empty());
  EXPECT_TRUE(due_steps({1, 6}, 5).empty());
}

TEST(Mesh, IsScaledTurnedAndMovedInThatOrder) {
  const ScratchFolder folder;
  folder.write("a.stl", triangle_stl);
  folder.write("bed.yaml", bed);
  const auto file = folder.path / "bed.yaml";
  EXPECT_TRUE(
      says_only(refusal_of([&] { return CaseFile(file, {"walls.floor.mesh.file=a.stl"}).read(); }),
                "walls.floor: a.stl spans 100 m but the domain spans 0.1 m; add \"unit: mm\""));
  const Case c =
      CaseFile(
          file,
          {R"(walls.floor.mesh={file: .\a.stl, unit: mm, translate: [0, 0, 1], rotate: {origin: [0.1, 0, 0], axis: [0, 0, 3], angle: 90°}})"})
          .read();
  const Box box = bounds(std::get<Mesh>(c.walls[0].shape));
  EXPECT_LT(length(box.min - Vec3d{0.05, -0.1, 1}) + length(box.max - Vec3d{0.1, 0, 1}), 1e-15);
}

TEST(ResolvedCase, GivesTheSameBitsFromAnyFolder) {
  const ScratchFolder folder;
  folder.write("a.stl", triangle_stl);
  folder.write("a \"b\".csv", "x,y,z,radius [mm]\n0,0,0.05,1\n0,0.05,0.05,3\n");
  const Case first = parse_case(
      bed, folder.path / "bed.yaml",
      {R"(name='null: "a" #µ')", "materials.7={density: 1, young: 1, poisson: 0}",
       "gravity=[0, 0, -9.81]", "particles.1={name: '[x', material: sand, file: 'a \"b\".csv'}",
       "walls.floor.mesh={file: a.stl, unit: in, rotate: {axis: [1, 2, 3], angle: 10 deg}}",
       "walls.floor.motion.rotate={axis: [0.1, 0.7, 0.3], rate: 7 rpm}",
       "probes=[{name: '~', particles: }]"});
  const Case second = parse_case(first.resolved_yaml, "/elsewhere/resolved.yaml");
  EXPECT_EQ(second.resolved_yaml, first.resolved_yaml);
  EXPECT_EQ(second.name, "null: \"a\" #µ");
  EXPECT_EQ(second.time_step, first.time_step);
  EXPECT_EQ(second.steps, first.steps);
  EXPECT_EQ(second.output.series.interval, first.output.series.interval);
  EXPECT_EQ(second.groups[1].count, 2);
  EXPECT_EQ(second.groups[1].diameter.max, 6e-3);
  const Rotation turn = *first.walls[0].own_rotation();
  const Rotation again = *second.walls[0].own_rotation();
  EXPECT_TRUE(again.axis == turn.axis && again.rate.at(0) == turn.rate.at(0));
  EXPECT_TRUE(*std::get<Mesh>(second.walls[0].shape).triangles ==
              *std::get<Mesh>(first.walls[0].shape).triangles);
}

TEST(DamagedCases, AreRefusedWithAPlaceOrResolveStably) {
  std::mt19937 random(1);
  for (int i = 0; i < 400; ++i) {
    const std::string yaml = damaged(bed, random);
    std::string resolved;
    const auto message = refusal_of([&] { resolved = parse_case(yaml, "bed.yaml").resolved_yaml; });
    ASSERT_TRUE(message.empty() ? parse_case(resolved, "a.yaml").resolved_yaml == resolved
                                : message.starts_with("bed.yaml:"))
        << yaml;
  }
}

}  // namespace
}  // namespace saltation
