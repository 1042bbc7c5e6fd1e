#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <numbers>
#include <sstream>

#include "base/text.hpp"
#include "base/units.hpp"
#include "case/grain_file.hpp"
#include "case/obj.hpp"
#include "case/shapes.hpp"
#include "case/sieve_file.hpp"
#include "case/stl.hpp"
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
  return read_sieves(input, "a.csv");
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
        read_stl(shared_data + ("stl/" + std::string(trimmed(cells[1])))))};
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

TEST(GrainFile, WhatIsAmbiguousIsRefusedWithItsLine) {
  const std::vector<std::array<const char*, 2>> cases{
      {"1,2,3\n", "a.csv:1: no header"},
      {"Points:0,Points:1\n1,2\n", "\"Points:0,Points:1\" does not"},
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

constexpr auto laboratory_sheet =
    "Sieve analysis, percent passing\n12.03.2024\n\n"
    "Sieve No.;Opening (mm);Mass retained (g);% Retained;Cumulative % retained;% Finer\r\n"
    "No. 5;4;0;0;0;100\r\nNo. 10;2;187,5;37,5;37,5;62,5\r\nNo. 18;1;262,5;52,5;90;10\r\n"
    "Pan;-;50;10;100;\r\nTotal;;500;100;;\r\n";

TEST(SieveFile, EveryFormGivesTheSameCurve) {
  for (const auto& text : std::vector<std::string>{
           "opening,passing\n0.001,0.1\n0.002,0.625\n0.004,1\n", laboratory_sheet,
           as_utf16("PASSING\tSize [um]\n100\t4000\n\n62.5\t2000\n10\t1000\n"),
           "sieve,fraction passing\n1000 µm,10%\n2mm,62.5 %\n4 mm,100%\n",
           "d [mm];passing\n4.000;100\n2.000;62.5\n1.000;10\n",
           "# opening_mm retained\n4 0\n2 0.375\n1 0.525\n0 0.1\n",
           "Aperture in mm,Retained [g]\n4,0\n2,75\n1,105\npan,20\n",
           "d/mm;retained [%]\n4;0\n2;37,5\n1;90\n0;100\n",
           "Sieve #,mm,Passing\n5/32\",4,100\n#10,2,62.5\n# a comment\n#18,1,10\n",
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
  expect_refusals(sieves_of,
                  {{"1,0\n2,100\n", "a.csv:1: no header"},
                   {"opening [mm],share\n1,0\n2,100\n", "passing [%]"},
                   {"opening,passing\n1,0\n2,100\n", "a.csv:2: the opening \"1\" would"},
                   {"opening,passing A,passing B\n", "either of the columns"},
                   {"size [mm],retained\n4,0\n2,30\n1,50\n", "adds up to 80"},
                   {"size [mm],passing\n1,0\n2,\n", "a.csv:3: \"passing\" is empty"},
                   {"size [mm],passing\n1,0,5\n", "has 3 values"},
                   {"size,passing\n1 kg,0\n", "is a mass"},
                   {"Size [µm];Passing\n4.000;100\n500;0\n", "a.csv:2: \"4.000\" leaves it open"},
                   {"Size [µm]\tPassing\n4.000\t100\n2.000\t0\n", "thousands"},
                   {"Size [µm]\tPassing\n4,000\t100\n2,000\t0\n", "thousands"},
                   {"size,passing\n", "no sieves"}});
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
  for (const auto& bytes : {table, as_utf16(table), dump}) {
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
