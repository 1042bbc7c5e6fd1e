#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <numbers>
#include <numeric>
#include <sstream>

#include "base/text.hpp"
#include "base/units.hpp"
#include "case/derived/shapes.hpp"
#include "case/formats/grain_file.hpp"
#include "case/formats/mesh_file.hpp"
#include "case/formats/sieves.hpp"
#include "tests/case/support.hpp"

namespace saltation {
namespace {

using Triangles = std::vector<Triangle>;

constexpr auto shared_data = SALTATION_SOURCE_DIR "/../shared/data/";

Triangles triangles_of(const std::string& bytes) {
  std::istringstream input(bytes);
  return read_stl(input, "a.stl");
}

std::vector<GrainRow> grains_of(const std::string& bytes) {
  std::istringstream input(bytes);
  std::vector<GrainRow> rows;
  for_each_grain(input, "a.csv", [&](const GrainRow& row) { rows.push_back(row); });
  return rows;
}

Triangles faces_of(const std::string& bytes) {
  std::istringstream input(bytes);
  return read_obj(input, "a.obj");
}

std::vector<Sieve> sieves_of(const std::string& bytes) {
  std::istringstream input(bytes);
  return read_sieves(input, "a.csv", true);
}

using Refusals = std::vector<std::array<std::string, 2>>;

template <class Read>
void expect_refusals(Read read, const Refusals& texts_and_causes) {
  for (const auto& each : texts_and_causes)
    EXPECT_TRUE(says(refusal_of([&] { read(each[0]); }), each[1])) << each[0];
}

/// Of ASCII text.
std::string as_utf16(const std::string& text) {
  std::string bytes = "\xff\xfe";
  for (const char c : text) bytes += {c, '\0'};
  return bytes;
}

std::string stl_refusal(const std::string& bytes) {
  return refusal_of([&] { triangles_of(bytes); });
}
std::string csv_refusal(const std::string& bytes) {
  return refusal_of([&] { grains_of(bytes); });
}

Triangles random_triangles(std::mt19937& random, std::size_t count) {
  const auto coordinate = [&] { return static_cast<double>(random() % 4096) / 64 - 32; };
  Triangles triangles(count);
  for (Triangle& triangle : triangles) {
    for (Vec3d& vertex : triangle) vertex = {coordinate(), coordinate(), coordinate()};
  }
  return triangles;
}

std::string as_ascii(const Triangles& triangles) {
  std::string text = "solid a facet\n";
  for (const Triangle& triangle : triangles) {
    text += "facet normal nan nan nan\n outer loop\n";
    for (const Vec3d v : triangle) text += fmt::format("  vertex {} {} {}\n", v.x, v.y, v.z);
    text += " endloop\nendfacet\n";
  }
  return text + "endsolid a facet\n";
}

std::string as_binary(const Triangles& triangles) {
  std::string bytes =
      fmt::format("{:80}", "solid, but binary") + std::string(4 + 50 * triangles.size(), '\0');
  const auto count = static_cast<std::uint32_t>(triangles.size());
  std::memcpy(&bytes[80], &count, sizeof count);
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    for (std::size_t k = 0; k < 3; ++k) {
      const Vec3f vertex = triangles[i][k].as<float>();
      std::memcpy(&bytes[96 + 50 * i + 12 * k], &vertex, sizeof vertex);
    }
  }
  return bytes;
}

TEST(Stl, EveryFormGivesTheSameTriangles) {
  std::mt19937 random(1);
  for (std::size_t count = 1; count < 20; ++count) {
    const Triangles triangles = random_triangles(random, count);
    const std::string text = as_ascii(triangles);
    const std::string upper =
        replaced(replaced(replaced(text, "vertex", "VERTEX"), "solid", "SOLID"), "facet", "Facet");
    const std::string two_solids =
        as_ascii({triangles[0]}) + as_ascii({triangles.begin() + 1, triangles.end()});
    for (const auto& bytes :
         {text, as_binary(triangles), upper, two_solids, replaced(text, "\n", "\r\n"),
          "\ufeff" + text, replaced(text, ".", ",")}) {
      ASSERT_TRUE(triangles_of(bytes) == triangles) << bytes;
    }
  }
}

TEST(Stl, AFileCutAnywhereIsRefused) {
  std::mt19937 random(2);
  const Triangles triangles = random_triangles(random, 2);
  const std::string text = as_ascii(triangles);
  for (const auto& bytes : {text.substr(0, text.find("endsolid")), as_binary(triangles)}) {
    for (std::size_t size = 0; size < bytes.size(); ++size)
      ASSERT_TRUE(says(stl_refusal(bytes.substr(0, size)), "a.stl")) << size;
  }
  EXPECT_TRUE(says(stl_refusal(as_binary(triangles).substr(0, 150)),
                   "promises 2 triangles but the file holds 1"));
  EXPECT_TRUE(says(stl_refusal(as_binary(triangles).replace(83, 1, "\x10")), "50 million"));
}

TEST(Stl, AVertexThatIsNotANumberIsRefused) {
  Triangles triangles(2);
  triangles[1][0].y = std::numeric_limits<double>::quiet_NaN();
  EXPECT_TRUE(says(stl_refusal(as_binary(triangles)), "triangle 2"));
  EXPECT_TRUE(says(stl_refusal(as_ascii(triangles)), "a.stl:11: found \"nan\""));
}

TEST(Stl, MeshesOfOtherCodesMatchTheirIndex) {
  std::ifstream index(std::string(shared_data) + "stl/INDEX.md");
  if (!index) GTEST_SKIP() << "the meshes in " << shared_data << " are not here";
  int meshes = 0;
  for (std::string line; std::getline(index, line);) {
    if (line.find(".stl |") == std::string::npos) continue;
    std::istringstream row(line);
    std::array<std::string, 6> cells;
    for (auto& cell : cells) std::getline(row, cell, '|');
    const Mesh mesh{std::make_shared<Triangles>(
        read_mesh_file(shared_data + ("stl/" + std::string(trimmed(cells[1])))))};
    EXPECT_EQ(mesh.triangles->size(), std::stoul(cells[4])) << cells[1];
    const auto [low, high] = bounds(mesh);
    EXPECT_EQ(fmt::format(" ({:g}, {:g}, {:g}) to ({:g}, {:g}, {:g}) ", low.x, low.y, low.z + 0.0,
                          high.x, high.y, high.z),
              cells[5]);
    ++meshes;
  }
  EXPECT_GE(meshes, 9);
}

constexpr auto square_obj = "v 0 0 0\nv 1.5 0 0\nv 1.5 1 0\nv 0 1 0\n";

TEST(Obj, EveryFormGivesTheSameTriangles) {
  const std::string corners = square_obj;
  const Triangles expected{{{{0, 0, 0}, {1.5, 0, 0}, {1.5, 1, 0}}},
                           {{{0, 0, 0}, {1.5, 1, 0}, {0, 1, 0}}}};
  for (const auto& text :
       {corners + "f 1 2 3\nf 1 3 4", corners + "f 1 2 3 4\n", corners + "f -4 -3 -2 -1 -4\n",
        "# made by hand\nmtllib a.mtl\no lid\n" + corners +
            "vn 0 0 1\nvt 0 0\ns off\nl 1 2\n\nf 1/1/1 2//1 \\\r\n\t3/1 4 # a quad\n",
        replaced(corners, "\n", " 0.2 0.4 0.6\r\n") + "F 1 2 3 4",
        as_utf16(replaced(corners, ".", ",") + "f 1 2 3 4\n")}) {
    EXPECT_TRUE(faces_of(text) == expected) << text;
  }
}

TEST(Obj, AConcaveFaceIsCoveredExactlyOnce) {
  // A comb of three teeth on a bar, with a corner in the middle of an edge: 5 + 3 x 2 squares.
  const std::vector<std::array<int, 2>> comb{{0, 0}, {2, 0}, {5, 0}, {5, 3}, {4, 3}, {4, 1}, {3, 1},
                                             {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}};
  std::string corners;
  for (const auto& [x, y] : comb) corners += fmt::format("v {} 7 {}\n", x, y);
  for (std::size_t start = 0; start < 2 * comb.size(); ++start) {
    const std::size_t stride = start < comb.size() ? 1 : comb.size() - 1;
    std::string face = "f";
    for (std::size_t i = 0; i < comb.size(); ++i)
      face += fmt::format(" {}", (start + i * stride) % comb.size() + 1);
    double area = 0;
    for (const auto& [a, b, c] : faces_of(corners + face)) area += length(cross(b - a, c - a)) / 2;
    EXPECT_EQ(area, 11) << face;
  }
}

TEST(Obj, WhatCannotBeASurfaceIsRefusedWithItsLine) {
  const std::string corners = square_obj;
  expect_refusals(faces_of, {{corners, "a.obj: holds no faces"},
                             {corners + "f 1 2 5", "a.obj:5: \"5\" names none of the 4"},
                             {corners + "f 0 1 2", "count from 1"},
                             {corners + "f 1 2 -5", "\"-5\""},
                             {corners + "f 1 2 3x", "\"3x\""},
                             {corners + "f 1 2", "three corners"},
                             {corners + "surf 0 1 0 1 1 2 3 4", "free-form"},
                             {"v 1 2\n", "three coordinates"},
                             {"v 1 nan 2\n", "finite"},
                             {"solid a\n", "no meaning in OBJ"}});
}

TEST(MeshFile, AFormatThatIsNotReadIsNamed) {
  const ScratchFolder folder;
  const std::string noise(200, '\1');
  const std::vector<std::array<std::string, 3>> files{
      {"a.stl.gz", "\x1f\x8b\x08" + noise, "gunzip"},
      {"a.ply", "\x1f\x8b\x08" + noise, "gunzip"},
      {"a.3MF", "PK\3\4" + noise, "a 3MF model, which is not read; export it as STL or OBJ"},
      {"a.stl", "PK\3\4" + noise, "a zip archive"},
      {"a.stl", "ply\nformat binary_little_endian 1.0\nend_header\n" + noise, "a PLY mesh"},
      {"a.obj", "ply\nformat ascii 1.0\n", "a PLY mesh"},
      {"a", "ISO-10303-21;\nHEADER;\n", "a STEP model"},
      {"a.igs", fmt::format("{:72}S0000001\n", ""), "an IGES model"},
      {"a.SLDPRT", noise, "a SolidWorks model"},
      {"a.stl", "version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
      {"a.stl", std::string(square_obj) + "f 1 2 3\n", "this is OBJ"},
      {"a.obj", as_ascii(Triangles(1)), "this is STL"},
      {"a.stl", as_binary(Triangles(2)).substr(0, 150), "promises 2 triangles"}};
  for (const auto& [name, bytes, cause] : files) {
    folder.write(name, bytes);
    const auto path = folder.path / name;
    EXPECT_TRUE(says(refusal_of([&] { read_mesh_file(path); }), cause));
  }
}

TEST(MeshFile, AnStlFileIsReadWhateverItsNameAndItsHeader) {
  const ScratchFolder folder;
  folder.write("a.ply", as_binary(Triangles(2)).replace(0, 7, "BLENDER"));
  EXPECT_EQ(read_mesh_file(folder.path / "a.ply").size(), 2U);
}

TEST(GrainFile, EveryFormGivesTheSameGrain) {
  for (const auto* text :
       {"x,y,z,diameter\n0.001,0.0025,-3,0.004",
        "\ufeff# note\r\nRadius, Z ,Y,X\r\n\r\n,,,\r\n2e-3,-3,2.5E-3,.001\r\n",
        "Bed 7\nx;y;z;diameter;\n0,001;0,0025;-3;0,004;\n",
        "id\tx [mm]\ty (mm)\tz_m\tdiameter / µm\n7\t1\t2.5\t-3\t4000\n",
        "2024-03-12\nThe x y and z of bed 7\n\nx [mm] y [mm] z radius (mm)\n1 2.5 -3 2\n",
        "# id,x,y,z,radius\n# in metres\nfirst,0.001,0.0025,-3,0.002\n",
        "x,y,z,radius,Remarks\n#9,9,9,9\n0.001,0.0025,-3,0.002,\"seen, twice\"\n",
        "id;x;y [mm];z;radius\n-;mm;mm;;[µm]\n7;1;2,5;-3;2000\n",
        "x y z radius\n(mm) (mm) (m) (mm)\n1 2.5 -3 2\n",
        "x,y,z,r\n0.001,0.0025,-3,0.002\n",
        "X [mm];Y [mm];Z;D [mm]\n1;2,5;-3;4\n",
        "\"id\",\"radius\",\"Points:0\",\"Points:1\",\"Points:2\"\n7,0.002,0.001,0.0025,-3\n",
        "Point ID,Points_0,Points_1,Points_2,Points_Magnitude,radius\n0,0.001,0.0025,-3,3,0.002\n",
        "Position X (mm),position_y_mm,pos.z,dia\n1,2.5,-3,0.004\n",
        "id,x,y,z,r\nD10,0.001,0.0025,-3,0.002\nMean,1,1,1,1\n25%,1,1,1,1\nGrand total,,\n",
        "name,x,y,z,r\nthe mean one,0.001,0.0025,-3,0.002\nTotal,1,1,1,1\nMade on 2024-03-12,,,,\n",
        "\"x\n[mm]\",y,z,r,note\n1,0.0025,-3,0.002,\"seen\n\n\"\"twice\"\"\"\n",
        "\"Bed 7\nx,y,z,r\n0.001,0.0025,-3,0.002\n",
        "# x y z radius\n0.001  0.0025 -3 0.002\n",
        "\"\",\"x\",\"y\",\"z\",\"radius\"\n\"1\",\"0.001\",0.0025,-3,0.002 # last\n"}) {
    const auto rows = grains_of(text);
    ASSERT_EQ(rows.size(), 1U) << text;
    EXPECT_TRUE((rows[0].position == Vec3d{0.001, 0.0025, -3} && rows[0].diameter == 0.004 &&
                 !rows[0].velocity))
        << text;
  }
}

TEST(GrainFile, RandomRowsComeBackToTheBit) {
  std::mt19937_64 random(3);
  std::normal_distribution<double> normal;
  for (int i = 0; i < 200; ++i) {
    const Vec3d a{normal(random), normal(random), 1e-9 * normal(random)};
    const auto row =
        grains_of(
            fmt::format("wz,x,y,z,vx_m_s,vy [m/s],vz,wx,wy\n{0},{0},{1},{2},{2},{0},{1},{1},{2}",
                        a.x, a.y, a.z))
            .at(0);
    ASSERT_TRUE((row.position == a && row.velocity == Vec3d{a.z, a.x, a.y} &&
                 row.spin == Vec3d{a.y, a.z, a.x}));
  }
}

TEST(GrainFile, ParaViewsVectorsAreReadAndItsOtherArraysNamed) {
  std::istringstream input(
      "TimeStep,Time,f:0,f:1,f:2,spin:0,spin:1,spin:2,mass,velocity:0,velocity:1,velocity:2,"
      "Points:0,Points:1,Points:2\n3,0.5,0,0,0,7,8,9,0,4,5,6,1,2,3\n");
  GrainRow grain;
  const Remarks remarks = for_each_grain(input, "a.csv", [&](const GrainRow& row) { grain = row; });
  EXPECT_TRUE((grain.position == Vec3d{1, 2, 3} && grain.velocity == Vec3d{4, 5, 6} &&
               grain.spin == Vec3d{7, 8, 9}));
  EXPECT_EQ(remarks, Remarks{"nothing is taken from f or mass"});
}

TEST(GrainFile, AGrainInTheMiddleOfAPatternIsNoSummary) {
  EXPECT_EQ(grains_of("id,x,y,z,r\n1,0,0,0,1\n2,4,4,4,1\n3,2,2,2,1\n").size(), 3U);
  EXPECT_EQ(grains_of("x,y,z\n1,0,0\n0,1,0\n1,1,0\n").size(), 3U);
}

TEST(GrainFile, WhatIsAmbiguousIsRefusedWithItsLine) {
  const std::vector<std::array<const char*, 2>> cases{
      {"1,2,3\n", "a.csv:1: no header"},
      {"east,north\n1,2\n", "\"east,north\" does not"},
      {"x,y,z,r,g,b\n", "unknown column \"g\""},
      {"x,y,z,note\n1,2,3,\n3,4,5,\n2,3,4,Mean\n", "a.csv:4: \"Mean\" may mark a summary"},
      {"x,y,z,r\n1,2,3,1\n3,4,5,1\n4,6,8,2\n", "a.csv:4: the last row is the sum"},
      {"id,x,y,z\n1,1,2,3\n2,3,4,5\n,2,3,4\n", "a.csv:4: the last row is the sum or the mean"},
      {"Time,Points:0,Points:1,Points:2\n0,1,2,3\n0.5,1,2,2\n", "a.csv:3: another time step"},
      {"name,x,y,z\nMean of two,1,2\n", "has 3 values"},
      {"name,x,y,z\ngrain 1 2 3\n", "has 1 value"},
      {"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\3", "workbook"},
      {"x [mm];y;z\n1;1;1\n1.250;2;3\n", "a.csv:3: \"1.250\" leaves it open"},
      {"x,y\n", "\"z\" is missing"},
      {"x,y,z,vx\n", "\"vy\" is missing"},
      {"x,y,z,X\n", "repeated"},
      {"x,y,z,radius,diameter\n", "both"},
      {"x,y,z,diamter\n", "did you mean \"diameter\""},
      {"x [mm],y,z\nm,m,m\n1,2,3\n", "a.csv:2: the column \"x [mm]\" is given the unit \"m\""},
      {"x [kg],y,z\n", "cannot have the unit"},
      {"x,y,z\n1,5,2,3\n", "a.csv:2: the row has 4 values"},
      {"x;y;z\n0.5;1;1\n1,234;1;1\n", "a.csv:3: \"1,234\""},
      {"x,y,z\n#DIV/0!,2,3\n", "x is \"#DIV/0!\""},
      {"# x y z\n1 2 nan\n4 5 6\n", "a.csv:2: z is \"nan\""},
      {"id,x,y,z\na,1,2,3\nid,x,y,z\n", "a.csv:3: x is \"x\""},
      {"PK\3\4", "workbook"},
      {"\x1f\x8b\x08", "gunzip"},
      {"x,y,z\n1,,3\n", "y is empty"},
      {"x,y,z\n1,nan,3\n", "finite"},
      {"x,y,z,radius\n1,2,3,0\n", "positive"}};
  for (const auto& [text, part] : cases) EXPECT_TRUE(says(csv_refusal(text), part));
}

TEST(GrainFile, TheDrumOfDostaEtAlHasItsGrains) {
  const std::string file = std::string(shared_data) + "reference/dosta2024_drum_initial.csv";
  if (!std::filesystem::exists(file)) GTEST_SKIP() << file << " is not here";
  int count = 0;
  for_each_grain(file, [&](const GrainRow& row) {
    count += row.diameter == 0.002 || row.diameter == 0.004 ? 1 : 0;
  });
  EXPECT_EQ(count, 38000);
}

std::string dump_frame(const std::string& columns, const std::string& row) {
  return "ITEM: TIMESTEP\n70\nITEM: NUMBER OF ATOMS\n1\nITEM: BOX BOUNDS pp pp ff\n-2 2\n0 8\n0 4\n"
         "ITEM: ATOMS " +
         columns + "\n" + row + "\n";
}

TEST(Dump, EveryFormGivesTheSameGrain) {
  const std::string plain = dump_frame("id type x y z radius", "1 1 1 2 3 0.25");
  for (const auto& text :
       {plain, as_utf16(replaced(plain, "\n", "\r\n")), dump_frame("x y z", "0 0 0") + plain,
        "\n" + dump_frame("diameter zu element yu xu ", "0.5 3 C 2 1e0 ") + "\n",
        dump_frame("xs ys zs radius", "0.75 0.25 0.75 0.25"),
        "ITEM: UNITS\ncgs\nITEM: TIME\n0.5\n" + dump_frame("x y z radius", "100 200 300 25")}) {
    const auto rows = grains_of(text);
    ASSERT_EQ(rows.size(), 1U) << text;
    EXPECT_TRUE((rows[0].position == Vec3d{1, 2, 3} && rows[0].diameter == 0.5)) << text;
  }
}

TEST(Dump, WhatIsDamagedOrIncompleteIsRefusedWithItsLine) {
  const std::string plain = dump_frame("x y z", "1 2 3");
  expect_refusals(grains_of,
                  {{replaced(plain, "\n1\n", "\n2\n"), "a.csv:10: a frame is cut short after 1"},
                   {replaced(plain, "\n1\n", "\n2\n") + plain, "a.csv:11: a frame is cut short"},
                   {plain + "ITEM: TIMESTEP\n80\n", "the last frame is cut short"},
                   {plain + "4 5 6\n", "more rows than the 1"},
                   {dump_frame("x y z", "1 2"), "has 2 values"},
                   {dump_frame("x y z", "1 -nan 3"), "finite"},
                   {dump_frame("x y z vx", "1 2 3 4"), "vx, vy and vz"},
                   {dump_frame("id type", "1 1"), "no positions"},
                   {dump_frame("x y z radius", "1 2 3 0"), "no size"},
                   {replaced(dump_frame("xs ys zs", "0 0 0"), "0 8", "0 8 1"), "orthogonal"},
                   {replaced(plain, "OF ATOMS", "OF ENTRIES"), "not part of a dump of atoms"},
                   {"ITEM: UNITS\nmetal\n" + plain, "\"metal\""}});
}

constexpr auto data_file =
    "# id type x y z\n\n2 atoms\n1 atom types\n0 8 xlo xhi\n0 8 ylo yhi\n0 8 zlo zhi\n\n"
    "Atoms # sphere\n\n7 1 0.5 2500 1 2 3 0 0 0\n4 1 0.25 2500 3 2 1 0 0 0\n\n"
    "Velocities\n\n4 0 0 0 0 0 0\n7 4 5 6 7 8 9\n";

TEST(DataFile, EveryFormGivesTheSameGrains) {
  const std::string in_cgs =
      replaced(replaced(replaced(data_file, "# id type x y z", "timestep = 0, units = cgs"),
                        "0.5 2500 1 2 3", "50 2.5 100 200 300"),
               "7 4 5 6", "7 400 500 600");
  for (const auto& text : std::vector<std::string>{
           data_file, replaced(data_file, " # sphere", ""), in_cgs,
           replaced(data_file, "3 0 0 0", "3 # first"), as_utf16(replaced(data_file, "\n", "\r\n")),
           replaced(data_file, "Atoms", "Pair Coeffs\n\n1 2 3\n\nAtoms")}) {
    const auto rows = grains_of(text);
    ASSERT_EQ(rows.size(), 2U) << text;
    EXPECT_TRUE((rows[0].position == Vec3d{1, 2, 3} && rows[0].diameter == 0.5 &&
                 rows[0].velocity == Vec3d{4, 5, 6} && rows[0].spin == Vec3d{7, 8, 9}))
        << text;
  }
}

TEST(DataFile, OtherStylesAndDamageAreRefused) {
  expect_refusals(
      grains_of,
      {{replaced(data_file, "sphere", "full"), "a.csv:9: the atom style \"full\""},
       {replaced(data_file, "Atoms # sphere", "Masses\n\n1 1\n\nAtoms"), "does not name its style"},
       {replaced(data_file, "2 atoms", "3 atoms"), "counts 3 atoms"},
       {replaced(data_file, "7 4 5 6 7 8 9\n", ""), "\"Velocities\" has 1 row"},
       {replaced(data_file, "4 1 0.25", "7 1 0.25"), "repeated"},
       {replaced(data_file, "7 4 5", "8 4 5"), "\"8\" is the id of no atom"},
       {replaced(data_file, "0.25", "0"), "no size"},
       {replaced(data_file, "3 0 0 0", "3 0"), "has 8 values"},
       {replaced(data_file, "# id type x y z", "units = real"), "\"real\""}});
}

constexpr auto laboratory_sheet =
    "Sieve analysis, percent passing\n12.03.2024\n\n"
    "Sieve No.;Opening (mm);Mass retained (g);% Retained;Cumulative % retained;% Finer\r\n"
    "No. 5;4;0;0;0;100\r\nNo. 10;2;187,5;37,5;37,5;62,5\r\nNo. 18;1;262,5;52,5;90;10\r\n"
    "Pan;-;50;10;100;\r\nTotal;;500;100;;\r\n";

constexpr auto weighed_with_sieves =
    "No.,mm,Sieve + retained [g],Retained [g]\n5,4,9,0\n10,2,84,75\nSubtotal,,,75\n18,1,114,105\n"
    "Pan and loss,,29,20\nMean,2.3,59,50\nD50 [mm],1.76\nSieved by hand\n";
constexpr auto volume_under_and_over =
    "Dv (50),1760\nSize (µm),% Volume In,% Volume Under,% Volume Over\n1000,52.5,10,90\n"
    "2000,37.5,62.5,37.5\n4000,0,100,0\n";
constexpr auto iso_9276_columns =
    "x0/µm;Q3/%;q3 "
    "[%/mm];Q0/%;xm/µm\n1000;10;1;90;707\n2000;62,5;5;99;1414\n4000;100;2;100;2828\n";
constexpr auto lower_edges =
    "Channel Diameter (Lower)\tDiff.\tDiff.\num\tVolume\tNumber\n\t%\t%\n0\t10\t90\n"
    "1000\t52.5\t9\n2000\t37.5\t1\n4000\n";
constexpr auto markdown_table =
    "| SIZE [\u039cM] | PASSING |\n|:--|--:|\n| 1000 | 10 |\n| 2000 | 62.5 |\n| 4000 | 100 "
    "|\n";

TEST(SieveFile, EveryFormGivesTheSameCurve) {
  for (const auto& text : std::vector<std::string>{
           "opening,passing\n0.001,0.1\n0.002,0.625\n0.004,1\n",
           laboratory_sheet,
           as_utf16("PASSING\tSize [um]\n100\t4000\n\n62.5\t2000\n10\t1000\n"),
           "sieve,fraction passing\n1000 µm,10%\n2mm,62.5 %\n4 mm,100%\n",
           "d [mm];passing\n4.000;100\n2.000;62.5\n1.000;10\n",
           "# opening_mm retained\n4 0\n2 0.375\n1 0.525\n0 0.1\n",
           "Aperture in mm,Retained [g]\n4,0\n2,75\n1,105\npan,20\n",
           "d/mm;retained [%]\n4;0\n2;37,5\n1;90\n0;100\n",
           "Sieve #,mm,Passing\n5/32\",4,100\n#10,2,62.5\n# a comment\n#18,1,10\n",
           "Sieve [mm],Accumulated retained [g]\n4,0\n2,75\n1,180\npan,200\nTotal,202\n",
           "Sieve [mm],Retained (g) cumulative\n4,0\n2,7.5\n1,18\n0,20\n",
           "Sieve [mm],\"Cumulative\nretained [g]\"\n4,0\n2,75\n1,180\nPan,200\n",
           "Sieve [mm];Mass passing (g)\n4;200\n2;125\n1;20\n",
           weighed_with_sieves,
           "Sample,Size [mm],Passing\nAverage of 3,4,100\nAverage of 3,2,62.5\nAverage of 3,1,10\n",
           volume_under_and_over,
           "Size (µm)\t% Volume Over\n1000\t90\n2000\t37.5\n4000\t0\n",
           iso_9276_columns,
           "Diameter (µm),Cumulative volume (%)\n1000,10\n2000,62.5\n4000,100\n",
           lower_edges,
           "Size from [mm],Size to [mm],p3 [%],Q3 [%]\n0,1,10,10\n1,2,52.5,62.5\n2,4,37.5,100\n",
           markdown_table,
           "Sieve [mm];Retained [g]\n4;\n2;75\n1;105\n<1;20\n",
           "Sieve [mm]\tRetained [%]\n4\n2\t37.5\n1\t52.5\n< 1 mm\t10\n",
           "Sieve [mm],Cumulative retained [g]\n<1,200\n1,180\n2,75\n4,\n",
           "Sieve [mm],Retained [g]\n>4,0\n2,75\n1,105\n<1,20\n",
           "Sieve [mm],Passing\n4,100\n2,62.5\n1,10\n<1,\n",
           "Upper size [mm],Volume %\n<1,10\n2,52.5\n4,37.5\n,0\n",
           "Upper size [mm],Volume %\n1,10\n2,52.5\n4,37.5\n",
           "size (mm),cumulative retained\n4,0\n2,37.5\n1,90\n"}) {
    auto sieves = sieves_of(text);
    std::erase_if(sieves, [](Sieve sieve) { return sieve.opening == 0; });
    const std::array<Sieve, 3> expected{{{0.001, 0.1}, {0.002, 0.625}, {0.004, 1}}};
    ASSERT_EQ(sieves.size(), expected.size()) << text;
    for (std::size_t i = 0; i < expected.size(); ++i) {
      EXPECT_EQ(sieves[i].opening, expected[i].opening) << text;
      EXPECT_NEAR(sieves[i].passing, expected[i].passing, 1e-15) << text;
    }
  }
}

TEST(SieveFile, WhatIsAmbiguousIsRefused) {
  expect_refusals(
      sieves_of,
      {{"1,0\n2,100\n", "a.csv:1: no header"},
       {"opening [mm],share\n1,0\n2,100\n", "passing [%]"},
       {"opening,passing\n1,0\n2,100\n", "a.csv:2: the opening \"1\" would"},
       {"opening,passing A,passing B\n", "either of the columns"},
       {"size [mm],retained\n4,0\n2,30\n1,50\n", "adds up to 80"},
       {"size [mm],passing\n1,0\n2,\n", "a.csv:3: \"passing\" is empty"},
       {"size [mm],retained [g]\n4,0\n2,\n1,5\n", "a.csv:3: \"retained [g]\" is empty"},
       {"size [mm],passing\n4,\n2,60\n1,5\n", "a.csv:2: \"passing\" is empty"},
       {"size [mm],retained [g]\n4,0\n2,9\n<1,5\n", "a.csv:4: a row with \"<\" is the pan"},
       {"upper size [mm],volume %\n1,10\n2,80\n,10\n", "a.csv:4: the opening"},
       {"size [mm],passing\n1,0,5\n", "has 3 values"},
       {"size,passing\n1 kg,0\n", "is a mass"},
       {"Size [µm];Passing\n4.000;100\n500;0\n", "a.csv:2: \"4.000\" leaves it open"},
       {"Size [µm]\tPassing\n4.000\t100\n2.000\t0\n", "thousands"},
       {"Size [µm]\tPassing\n4,000\t100\n2,000\t0\n", "thousands"},
       {"size [mm],total retained [g]\n4,0\n2,40\n1,130\n", "may be cumulative"},
       {",Cumulative\nsize [mm],retained [g]\n4,0\n2,40\n1,130\n", "may be cumulative"},
       {"size [mm],retained [g]\n4,0\n2,40\n1,130\nsum,130\n", "it is \"cumulative\""},
       {"size [mm],retained [g]\n4,0\n2,40\n1,30\ntotal,80\n", "such as the pan"},
       {"size [mm],cumulative mass retained\n4,0\n2,40\n1,80\n", "masses or shares"},
       {"Size (µm),% Volume In\n1,40\n2,60\n4,0\n", "does not say where the class lies"},
       {"Mean size [mm],retained [g]\n3,1\n", "the middle of a class"},
       {"Size (µm),% Number Under\n1,0\n2,100\n", "by: number"},
       {"Size (µm),Undersize by area\n1,0\n2,100\n", "neither by volume"},
       {"Radius [mm],passing\n1,0\n2,100\n", "no header"},
       {"size [mm],passing,size [mm],passing\n", "is repeated"},
       {"from [mm],to [mm],passing\n", "to which the shares belong"},
       {"size [mm] mass retained [g] sum [g]\n4 0 0\n", "commas or tabs"},
       {"size [mm],retained [g]\n4,0\n2,40\nPan 20 g\n", "has 1 value"},
       {"size,passing\n", "no sieves"}});
}

TEST(SieveFile, AllPassesABlankSieveAboveOneThatAllPasses) {
  const auto sieves = sieves_of("size [mm],passing\n8,\n4,100\n2,40\n");
  ASSERT_EQ(sieves.size(), 3);
  EXPECT_EQ(sieves[2].opening, 0.008);
  EXPECT_EQ(sieves[2].passing, 1);
}

TEST(SieveFile, SharesByNumberAreReadIfTheCaseAsksForThem) {
  std::istringstream input("x [mm],Q3 [%],Q0 [%]\n1,10,80\n2,100,100\n");
  EXPECT_EQ(read_sieves(input, "a.csv", false).at(0).passing, 0.8);
}

TEST(SieveFile, AnyColumnsOfARandomAnalysisGiveItsCurve) {
  const std::array<std::string, 8> headings{
      "Individual retained [g]",  "Retained [%]", "Cum. retained [g]",
      "Accumulated retained [%]", "Passing [g]",  "% Finer",
      "% Volume Under",           "1-Q3 [%]"};
  std::mt19937 random(5);
  for (int round = 0; round < 300; ++round) {
    // From the pan up.
    std::vector<double> masses(3 + random() % 6);
    for (double& mass : masses) mass = 1 + static_cast<double>(random() % 90);
    masses.back() = 0;
    const double total = std::accumulate(masses.begin(), masses.end(), 0.0);
    std::vector<int> columns{0, 1, 2, 3, 4, 5, 6, 7};
    std::ranges::shuffle(columns, random);
    columns.resize(1 + random() % 4);

    std::vector<std::string> rows;
    std::vector<double> passing;
    double finer = 0;
    for (const double mass : masses) {
      const double percent = 100 / total;
      const std::array values{mass,  mass * percent,  total - finer,   (total - finer) * percent,
                              finer, finer * percent, finer * percent, (total - finer) * percent};
      std::string row = rows.empty() ? "Pan" : std::to_string(rows.size());
      for (const int column : columns) row += fmt::format(";{:.9f}", values[column]);
      rows.push_back(row + "\n");
      passing.push_back(finer / total);
      finer += mass;
    }
    std::ranges::shuffle(rows, random);
    std::string text = "Sieve [mm]";
    for (const int column : columns) text += ";" + headings[column];
    text = std::accumulate(rows.begin(), rows.end(), text + "\n");
    if (round % 2 == 0) text = replaced(text + "Mean;1\n", ".", ",");

    const auto sieves = sieves_of(text);
    ASSERT_GE(sieves.size(), masses.size() - 1) << text;
    for (const auto [opening, share] : sieves)
      ASSERT_NEAR(share, passing.at(std::lround(1000 * opening)), 1e-9) << text;
  }
}

/// Damages a file in many ways, and in new ones for each round of `--gtest_repeat`.
template <class Read>
void fuzz(const std::string& bytes, Read read) {
  static std::mt19937 random(4);
  int refused = 0;
  constexpr int rounds = 1000;
  for (int i = 0; i < rounds; ++i) {
    std::string text = damaged(bytes, random);
    if (i % 4 == 1 && !text.empty()) text[random() % text.size()] = static_cast<char>(random());
    if (i % 8 == 2) text.resize(random() % (text.size() + 1));
    const std::string message = refusal_of([&] { read(text); });
    ASSERT_TRUE(message.empty() || message.starts_with("a.") || message.starts_with('"')) << text;
    refused += message.empty() ? 0 : 1;
  }
  EXPECT_GT(refused, 0) << bytes;
  EXPECT_LT(refused, rounds) << bytes;
}

bool is_finite(Vec3d v) { return std::isfinite(dot(v, v)); }

TEST(DamagedFiles, GiveFiniteTrianglesOrAreRefusedByName) {
  const auto with = [](auto read) {
    return [read](const std::string& text) {
      for (const Triangle& triangle : read(text))
        ASSERT_TRUE(std::ranges::all_of(triangle, is_finite)) << text;
    };
  };
  std::mt19937 random(4);
  const Triangles triangles = random_triangles(random, 3);
  fuzz(as_ascii(triangles), with(triangles_of));
  fuzz(as_binary(triangles), with(triangles_of));
  fuzz(std::string(square_obj) + "v 1 0.5 0\nf 2 3 4 5 1\nf -1/1 -2//2 \\\n-3\n", with(faces_of));
}

TEST(DamagedFiles, GiveFiniteGrainsOrAreRefusedByName) {
  const std::string table = "# a\nx [mm];y;z;radius\n1,5;2;3;4\n5;6;7;8\n";
  const std::string dump = "ITEM: UNITS\ncgs\n" + dump_frame("x y z", "1 2 3") +
                           dump_frame("type xs ys zs vx vy vz radius", "1 .1 .2 .3 4 5 6 7e-3");
  for (const auto& bytes : {table, as_utf16(table), dump, std::string(data_file)}) {
    fuzz(bytes, [](const std::string& text) {
      for (const GrainRow& row : grains_of(text))
        ASSERT_TRUE(is_finite(row.position) && row.diameter.value_or(1) > 0) << text;
    });
  }
}

TEST(DamagedFiles, GiveFiniteSievesAndQuantitiesOrAreRefused) {
  for (const auto* bytes : {laboratory_sheet, "size,retained\n4 mm,0\n2 mm,75%\npan,25%\n"}) {
    fuzz(bytes, [](const std::string& text) {
      for (const auto& [opening, passing] : sieves_of(text))
        ASSERT_TRUE(opening >= 0 && std::isfinite(passing)) << text;
    });
  }
  fuzz("-1_234.567e-12 µg/(cm^2 mm)", [](const std::string& text) {
    ASSERT_TRUE(std::isfinite(parse_quantity(text, dimension::density))) << text;
  });
}

TEST(Shapes, ATiltedCylinderHasTightBounds) {
  const Cylinder cylinder{{0, 0, 0}, {3, 4, 0}, 1};
  EXPECT_LT(length(bounds(cylinder).min - Vec3d{-0.8, -0.6, -1}), 1e-15);
  EXPECT_LT(length(bounds(cylinder).max - Vec3d{3.8, 4.6, 1}), 1e-15);
  EXPECT_DOUBLE_EQ(volume(cylinder), 5 * std::numbers::pi);
}

}  // namespace
}  // namespace saltation
