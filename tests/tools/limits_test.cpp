// Each limit of tools/limits.h, under a cap of 4 GB on memory.
#include <zlib.h>

#include "tests/support/sanitizers.h"
#include "tests/tools/level_files.h"

namespace throng::test {
namespace {

const std::string kFloor = R"({"box": [[-500, -500, -10], [500, 500, 0]]})";

std::string repeated(const std::string& text, std::size_t times) {
  std::string all = text;
  while (all.size() < times * text.size()) all += all;
  return all.substr(0, times * text.size());
}

class Limits : public LevelFileTest {
 protected:
  void SetUp() override {
    LevelFileTest::SetUp();
    if (THRONG_IS_SANITIZED != 0) GTEST_SKIP() << "built with a sanitizer";
    cap("-v 4000000");
  }

  testing::AssertionResult refuses_keys(const std::string& members, const std::string& words) {
    return refuses_scenario(R"({"duration": 1, "level": [)" + kFloor + "], " + members + "}", words);
  }

  testing::AssertionResult refuses_bodies(const std::string& bodies, const std::string& words) {
    return refuses_scenario(R"({"duration": 5000, "level": [)" + bodies + "]}", words);
  }

  // It takes no room on the disk.
  void write_hollow(const std::string& name, std::uintmax_t size, const std::string& start = "") {
    std::filesystem::resize_file(write(name, start), size);
  }

  // Accessor 0 has 30,000 vectors of zeros.
  testing::AssertionResult refuses_gltf(const std::string& members, const std::string& words,
                                        const std::string& accessor = "") {
    write_hollow("zeros.bin", 360'000);
    return refuses_level(
        "m.gltf",
        R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "zeros.bin", "byteLength": 360000}],
      "bufferViews": [{"buffer": 0, "byteLength": 360000}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 30000, "type": "VEC3"})" +
            accessor + "], " + members + "}",
        words);
  }
};

TEST_F(Limits, OfCharacters) {
  EXPECT_TRUE(refuses("run --count 100000001", "--count: must be a whole number from 1 to 100000000"));
  EXPECT_TRUE(refuses_keys(R"("crowds": [{"count": 100000001}])",
                           "crowds[0].count: must be a whole number from 0 to 100000000"));
  EXPECT_TRUE(refuses_keys(R"("characters": [{}], "crowds": [{"count": 5e7}, {"count": 5e7}])",
                           "crowds[1].count: takes the scenario past the limit of 100,000,000 characters"));
  EXPECT_TRUE(refuses_keys(R"("sources": [{"rate": 1e9, "spawn": {}}])",
                           "sources[0].rate: must be from 0 to 100000000"));
}

TEST_F(Limits, OfGoals) {
  const std::string goal = R"({"point": [0, 0, 0]})";
  EXPECT_TRUE(refuses_keys(R"("characters": [{"goals": [)" + repeated(goal + ",", 10'000) + goal + "]}]",
                           "characters[0].goals: goes past the limit of 10,000 goals"));
}

TEST_F(Limits, OfTrianglesThatAHeaderCounts) {
  const std::string past = "past the limit of 100,000,000 triangles";
  const std::string ply = "ply\nformat binary_little_endian 1.0\n";
  EXPECT_TRUE(
      refuses_level("m.ply", ply + "element face 100000001\n", "element face: 100,000,001 is " + past));
  EXPECT_TRUE(refuses_level("m.ply", ply + "element vertex 5000000000\n",
                            "element vertex: 5,000,000,000 is past the limit of 300,000,000 vertices"));
  EXPECT_TRUE(refuses_level("m.stl", std::string(80, '\0') + binary<std::uint32_t>({100'000'001}),
                            "its header counts 100,000,001, " + past));
}

TEST_F(Limits, OfTrianglesInPolygons) {
  const std::string past = "goes past the limit of 100,000,000 triangles";
  EXPECT_TRUE(refuses_level("m.obj", "v 0 0 0\n" + repeated("f" + repeated(" 1", 4002) + "\n", 25'001),
                            "line 25002: " + past));
  EXPECT_TRUE(refuses_level("m.ply",
                            "ply\nformat binary_little_endian 1.0\nelement vertex 1\nproperty char "
                            "x\nproperty char y\nproperty char z\n"
                            "element face 25001\nproperty list ushort uchar vertex_indices\nend_header\n123" +
                                repeated(binary<std::uint16_t>({4002}) + std::string(4002, '\0'), 25'001),
                            "\"face\" 25001 of 25001: " + past));
  EXPECT_TRUE(refuses_level("m.obj", "v 0 0 0\nf" + repeated(" 1", 4097),
                            "line 2: a face needs from 3 to 4096 corners"));
}

TEST_F(Limits, OfTrianglesInBodiesThatShareAMesh) {
  write("m.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\n" + repeated("f 1 2 3\n", 20'000));
  EXPECT_TRUE(refuses_bodies(repeated(R"({"mesh": "m.obj"}, )", 5000) + kFloor,
                             "level[5000]: takes the level past the limit of 100,000,000 triangles"));
}

TEST_F(Limits, OfTrianglesThatAreSplit) {
  write("m.obj", "v 0 0 0\nv 0 0 9000\nv 9000 0 0\n" + repeated("f 1 2 3\n", 2000));
  EXPECT_TRUE(refuses_bodies(R"({"mesh": "m.obj"})", "pieces"));
}

TEST_F(Limits, OfAGltfThatMultipliesItself) {
  const std::string past = "takes the level past the limit of ";
  const std::string mesh = R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], )";
  EXPECT_TRUE(refuses_gltf(mesh + R"("nodes": [)" + repeated(R"({"mesh": 0}, )", 10'001) + "{}]",
                           "nodes[10000]: " + past + "100,000,000 triangles"));
  EXPECT_TRUE(refuses_gltf(
      mesh +
          R"("nodes": [{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 0}}}}])",
      "nodes[0]: " + past + "100,000,000 triangles"));
  EXPECT_TRUE(refuses_gltf(
      R"("nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "targets": [)" +
          repeated(R"({"POSITION": 0}, )", 10'000) + "{}]}]}]",
      "meshes[0]: " + past + "300,000,000 vertices"));
}

TEST_F(Limits, OfAGltfAccessor) {
  const auto refuses_count = [&](const std::string& count, const std::string& words) {
    return refuses_gltf(
        R"("nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 1}}]}])", words,
        R"(, {"componentType": 5126, "type": "VEC3", "count": )" + count + "}");
  };
  EXPECT_TRUE(refuses_count("300000001", "accessors[1].count: 300,000,001 is past the limit of 300,000,000"));
  EXPECT_TRUE(refuses_count("300000000", "accessors[1]: has no bufferView, and more elements than"));
}

TEST_F(Limits, OfPixels) {
  const auto png_of = [](std::uint32_t columns, std::uint32_t rows) {
    const auto number = [](std::uint32_t value) { return binary({value}, std::endian::big); };
    const std::string header = "IHDR" + number(columns) + number(rows) + std::string("\x10\6\0\0\0", 5);
    const auto checksum = crc32_z(0, reinterpret_cast<const Bytef*>(header.data()), header.size());
    return "\x89PNG\r\n\x1A\n" + number(13) + header + number(static_cast<std::uint32_t>(checksum)) +
           number(9) + "IDAT";
  };
  EXPECT_TRUE(refuses_level("m.png", png_of(10'000, 5001),
                            "width by height: 50,010,000 is past the limit of 50,000,000 pixels"));
  EXPECT_TRUE(refuses_level("m.png", png_of(2'000'000'000, 2'000'000'000), "limit of 50,000,000 pixels"));
  cap("-v 350000");
  EXPECT_TRUE(refuses_level("m.png", png_of(10'000, 5000), "is cut short"));
}

TEST_F(Limits, OfCornersInAFloorPlan) {
  // Two combs, whose teeth cross.
  std::string along = "POLYGON ((999 -2, -2 -2";
  std::string across = "POLYGON ((-2 999, -2 -2";
  for (int i = 0; i < 380; ++i) {
    const std::string near = std::to_string(i);
    const std::string far = i % 2 == 0 ? "-1" : "999";
    along.append(", ").append(near).append(" ").append(far);
    across.append(", ").append(far).append(" ").append(near);
  }
  EXPECT_TRUE(refuses_level("m.wkt", along + ", 999 -2))" + across + ", -2 999))",
                            "the union of its polygons goes past the limit of 100,000 corners"));
  EXPECT_TRUE(refuses_level("m.wkt", "POLYGON ((" + repeated("0 0, ", 100'001) + "0 0))",
                            "line 1: goes past the limit of 100,000 corners"));
}

TEST_F(Limits, OfCoordinatesInAScenario) {
  const std::string range = ": must be from -1000000000 to 1000000000";
  EXPECT_TRUE(refuses_keys(R"("characters": [{"position": [0, 1000000001, 0]}])", "position[1]" + range));
  EXPECT_TRUE(refuses_bodies(R"({"box": [[0, 0, 0], [1, 1, 1e300]]})", "level[0].box[1][2]" + range));
  EXPECT_TRUE(refuses_bodies(R"({"heightfield": {"heights": [[0, 0], [0, 2e9]], "spacing": 1}})",
                             "heights[1][1]" + range));
  EXPECT_TRUE(refuses_bodies(R"({"box": [[0, 0, 0], [1, 1, 1e4]], "scale": 1e6})",
                             "level[0]: the body's farthest coordinate is 100000"));
  EXPECT_TRUE(refuses_bodies(R"({"box": [[0, 0, 0], [1, 1, 1]], "velocity": [3e5, 0, 0]})",
                             "level[0].velocity: would take the body past the limit of 1,000,000,000 cm"));
}

TEST_F(Limits, OfCoordinatesAndTravelComeBeforeABodyJoins) {
  EXPECT_TRUE(refuses_bodies(R"({"box": [[0, 0, 0], [1, 1, 1e4]], "scale": 1e6, "from": 20})",
                             "level[0]: reaches past the limit of 1,000,000,000 cm"));
  EXPECT_TRUE(
      refuses_scenario(R"({"duration": 40, "tick_rate": 0.1,
      "level": [{"box": [[0, 0, 0], [1, 1, 1]], "velocity": [1.2e5, 0, 0], "from": 20}]})",
                       "level[0].velocity: would take the body past the limit of 1,000,000 cm in a tick"));
}

TEST_F(Limits, OfNavigationTiles) {
  write("s.json", R"({"duration": 3, "level": [{"box": [[-4e5, -4e5, -10], [4e5, 4e5, 0]]}],
      "profiles": {"default": {"radius": 10}},
      "characters": [{"goals": [{"point": [900, 0, 0]}]}]})");
  EXPECT_TRUE(refuses("bake s.json --out s.nav", "s.json: the level is too large"));
  EXPECT_TRUE(refuses("inspect s.json --islands", "s.json: the level is too large"));
  EXPECT_THAT(command("run s.json").out, testing::HasSubstr("1 arrived"));
}

TEST_F(Limits, OfCoordinatesInOtherFiles) {
  const std::string past = "is past the limit of 1,000,000,000 cm";
  EXPECT_TRUE(refuses_level("m.obj", "v 0 0 0\nv 0 0 1\nv 10000001 0 0\nf 1 2 3\n",
                            "triangle 1: has a corner that is not a number, or " + past));
  EXPECT_TRUE(refuses_level("m.wkt", "POLYGON ((0 0, 1e308 0, 0 1e308, 0 0))", past));
  write("p.txt", "0 0 0\n0 0 10000001\n");
  EXPECT_TRUE(
      refuses_keys(R"("crowds": [{"count": 2, "spawn": {"file": "p.txt"}}])", "p.txt: line 2: " + past));
}

TEST_F(Limits, OfSpeeds) {
  const std::string range = ": must be from -1000000 to 1000000";
  for (const std::string key : {"velocity", "velocity_change", "launch", "request_velocity", "root_motion"})
    EXPECT_TRUE(refuses_keys(R"("characters": [{"script": [{")" + key + R"(": [1000001, 0, 0]}]}])",
                             (key + "[0]").append(range)));
  EXPECT_TRUE(
      refuses_keys(R"("profiles": {"a": {"walk_speed": 1000001}})", "walk_speed: must be from 0 to 1000000"));
  EXPECT_TRUE(refuses_keys(R"("characters": [{"speed": 1000001}])", "speed: must be from 0.001 to 1000000"));
  // Before the mesh is read.
  write("m.obj", "nonsense!");
  EXPECT_TRUE(refuses_bodies(R"({"mesh": "m.obj"}, {"mesh": "m.obj", "velocity": [0, 0, -1000001]})",
                             "level[1].velocity[2]" + range));
}

TEST_F(Limits, OfTime) {
  EXPECT_TRUE(refuses_keys(R"("tick_rate": 0.099)", "tick_rate: must be from 0.1 to 100000"));
  EXPECT_TRUE(refuses_keys(R"("tick_rate": 100001)", "tick_rate: must be from 0.1 to 100000"));
  EXPECT_TRUE(refuses("run --duration 10000001", "--duration: must be a number from 0 to 10000000"));
}

TEST_F(Limits, OfFileSize) {
  const std::string level = "2,147,483,649 is past the limit of 2,147,483,648 bytes in a level file";
  for (const std::string name : {"m.obj", "m.stl", "m.ply", "m.png", "m.glb", "m.gltf"}) {
    write_hollow(name, (2ULL << 30) + 1);
    EXPECT_TRUE(refuses("run --count 1 " + name, (name + ": ").append(level)));
  }
  const std::string gltf = R"({"asset": {"version": "2.0"}, "buffers": [)";
  EXPECT_TRUE(refuses_level("m.gltf", gltf + R"({"uri": "m.glb", "byteLength": 9}]})", "m.glb: " + level));
  EXPECT_TRUE(refuses_level(
      "m.gltf", gltf + R"({"uri": "a", "byteLength": 2147483648}, {"uri": "a", "byteLength": 1}]})",
      "buffers[1].byteLength, with those before it: " + level));
  write_hollow("m.wkt", (16 << 20) + 1);
  EXPECT_TRUE(refuses("inspect m.wkt", "m.wkt: 16,777,217 is past the limit of 16,777,216 bytes"));
  write_hollow("s.nav", (16ULL << 30) + 1);
  EXPECT_TRUE(refuses_keys(R"("navigation": "s.nav")", "s.nav: 17,179,869,185 is past the limit"));
  write_hollow("big.json", (64 << 20) + 1);
  EXPECT_TRUE(refuses("run big.json", "big.json: 67,108,865 is past the limit of 67,108,864 bytes"));
  EXPECT_TRUE(refuses_keys(R"("crowds": [{"count": 1, "spawn": {"file": "m.obj"}}])",
                           "past the limit of 1,073,741,824 bytes in a spawn file"));
  write_hollow("s.snap", (128ULL << 30) + 1, "THRONG RUN\r\n");
  EXPECT_TRUE(refuses("run --count 1 --resume s.snap", "past the limit of 137,438,953,472 bytes"));
  EXPECT_TRUE(refuses("run --count 1 --resume m.obj", "is not a file that throng run --save wrote"));
}

TEST_F(Limits, OfAFileWithNoEnd) {
  EXPECT_TRUE(refuses("run /dev/zero", "goes past the limit of 67,108,864 bytes in a scenario"));
  std::filesystem::create_symlink("/dev/zero", path("m.obj"));
  EXPECT_TRUE(refuses("inspect m.obj", "m.obj: goes past the limit of 134,217,728 bytes from a pipe"));
}

TEST_F(Limits, OfNesting) {
  const auto nested = [](std::size_t depth) { return repeated("[", depth) + repeated("]", depth); };
  const std::string past = ": is nested past the limit of 64 levels";
  EXPECT_TRUE(refuses_keys(R"("crowds": )" + nested(63), "crowds[0]: must be an object"));
  EXPECT_TRUE(refuses_keys(R"("crowds": )" + nested(64), "s.json: crowds" + past));
  EXPECT_TRUE(refuses_keys(R"("crowds": )" + nested(5'000'000), "s.json: crowds" + past));
  EXPECT_TRUE(refuses_gltf(R"("extras": )" + nested(5'000'000), "m.gltf: extras" + past));
  EXPECT_TRUE(
      refuses_level("m.wkt", repeated("GEOMETRYCOLLECTION (", 33), "line 1: is nested past the limit of 32"));
}

}  // namespace
}  // namespace throng::test
