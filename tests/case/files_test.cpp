#include <fmt/core.h>

#include <cstring>
#include <numbers>
#include <sstream>

#include "base/text.hpp"
#include "case/grain_file.hpp"
#include "case/shapes.hpp"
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

TEST(GrainFile, EveryFormGivesTheSameGrain) {
  for (const auto* text :
       {"x,y,z,diameter\n0.001,0.0025,-3,0.004",
        "\ufeff# note\r\nRadius, Z ,Y,X\r\n\r\n,,,\r\n2e-3,-3,2.5E-3,.001\r\n",
        "Bed 7\nx;y;z;diameter;\n0,001;0,0025;-3;0,004;\n",
        "id\tx [mm]\ty (mm)\tz_m\tdiameter / µm\n7\t1\t2.5\t-3\t4000\n",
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
      {"x,y\n", "\"z\" is missing"},
      {"x,y,z,vx\n", "\"vy\" is missing"},
      {"x,y,z,X\n", "repeated"},
      {"x,y,z,radius,diameter\n", "both"},
      {"x,y,z,diamter\n", "did you mean \"diameter\""},
      {"x [kg],y,z\n", "cannot have the unit"},
      {"x,y,z\n1,5,2,3\n", "a.csv:2: the row has 4 values"},
      {"x;y;z\n0.5;1;1\n1,234;1;1\n", "a.csv:3: \"1,234\""},
      {"x,y,z\n#DIV/0!,2,3\n", "x is \"#DIV/0!\""},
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

TEST(DamagedFiles, AreReadOrRefusedByName) {
  std::mt19937 random(4);
  const Triangles triangles = random_triangles(random, 3);
  for (int i = 0; i < 300; ++i) {
    for (const auto& message :
         {stl_refusal(damaged(as_ascii(triangles), random)),
          stl_refusal(damaged(as_binary(triangles), random)),
          csv_refusal(damaged("# a\nx [mm];y;z;radius\n1,5;2;3;4\n5;6;7;8\n", random))}) {
      ASSERT_TRUE(message.empty() || message.starts_with("a.")) << message;
    }
  }
}

TEST(Shapes, ATiltedCylinderHasTightBounds) {
  const Cylinder cylinder{{0, 0, 0}, {3, 4, 0}, 1};
  EXPECT_LT(length(bounds(cylinder).min - Vec3d{-0.8, -0.6, -1}), 1e-15);
  EXPECT_LT(length(bounds(cylinder).max - Vec3d{3.8, 4.6, 1}), 1e-15);
  EXPECT_DOUBLE_EQ(volume(cylinder), 5 * std::numbers::pi);
}

}  // namespace
}  // namespace saltation
