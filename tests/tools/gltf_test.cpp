#include "tests/support/scenes.h"
#include "tests/tools/gltf_files.h"

namespace throng::test {
namespace {

TEST_F(Gltf, ReadsTheSameFromAGlbAndFromTextWithItsBufferBesideIt) {
  const Corners expected{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
  EXPECT_EQ(mesh().triangle(0), expected);
  write("é f/my data.bin", buffer);
  root["buffers"][0]["uri"] = "my%20data.bin";
  for (const std::string& text : savings_of(root.dump(1)))
    EXPECT_EQ(import("é f/M.GLTF", text).shape.mesh.triangle(0), expected);
}

TEST_F(Gltf, FindsABufferHoweverItsNameIsWrittenAndIgnoresItsSpareBytes) {
  for (const auto& [uri, name] : {std::pair{"a+b.bin", "a+b.bin"},
                                  {"c%2Bd.bin", "c+d.bin"},
                                  {"e+f.bin", "e f.bin"},
                                  {"100%.bin", "100%.bin"},
                                  {"%C3%A9/g h.bin", "é/g h.bin"}}) {
    write(name, buffer + "spare");
    root["buffers"][0]["uri"] = uri;
    EXPECT_EQ(import("m.gltf", root.dump()).shape.mesh.triangle(0)[2], (Vec3d{0, 1, 0})) << uri;
  }
  root["bufferViews"][1]["byteLength"] = 10;
  EXPECT_TRUE(refuses_level("m.gltf", root.dump(), "reaches past the end of its buffer"));
}

TEST_F(Gltf, OpensWithARequiredExtensionThatLeavesGeometryAlone) {
  root["extensionsRequired"] = {"KHR_technique_webgl", "KHR_node_visibility", "ACME_glitter"};
  root["nodes"][0]["extensions"]["KHR_node_visibility"]["visible"] = false;
  root["materials"][0]["extensions"]["ACME_glitter"]["amount"] = 1;
  EXPECT_EQ(mesh().triangle_count(), 1U);
  primitive()["extensions"]["ACME_glitter"]["amount"] = 1;
  EXPECT_TRUE(refuses_level("m.glb", glb(), "may change the geometry"));
}

TEST_F(Gltf, ScalesThenTurnsThenMovesEachNodeInsideItsParent) {
  root["nodes"] = Json::parse(R"([
    {"matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,5,1], "children": [1]},
    {"mesh": 0, "scale": [2, 3, 1], "rotation": [0, 0, 0.70710678, 0.70710678], "translation": [10, 0, 0]}])");
  EXPECT_TRUE(is_near(mesh().triangle(0)[1], {10, 2, 5}, 1e-6));
  EXPECT_TRUE(is_near(mesh().triangle(0)[2], {7, 0, 5}, 1e-6));
}

TEST_F(Gltf, PlacesAMeshForEachNodeAndKeepsAMirroredOneFacingUp) {
  root["nodes"] =
      Json::parse(R"([{"mesh": 0, "children": [1]}, {"mesh": 0, "scale": [-1, 1, 1]}, {"mesh": 0}])");
  ASSERT_EQ(mesh().triangle_count(), 2U);
  EXPECT_EQ(mesh().bounds().low.x, -1);
  EXPECT_EQ(mesh().area_normal(1), (Vec3d{0, 0, 1}));
}

TEST_F(Gltf, PlacesGpuInstances) {
  root["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] = 0;
  EXPECT_EQ(mesh().triangle_count(), 4U);
  EXPECT_EQ(mesh().bounds().high, (Vec3d{2, 2, 0}));
}

TEST_F(Gltf, UnrollsAStripWithOneWinding) {
  primitive() = Json::parse(R"({"attributes": {"POSITION": 0}, "mode": 5})");
  ASSERT_EQ(mesh().triangle_count(), 2U);
  EXPECT_EQ(mesh().area_normal(0), mesh().area_normal(1));
}

TEST_F(Gltf, AppliesSparseAccessorsAndDefaultMorphs) {
  root["accessors"][0]["sparse"] = Json::parse(R"({"count": 1,
    "indices": {"bufferView": 1, "byteOffset": 4, "componentType": 5123},
    "values": {"bufferView": 0, "byteOffset": 36}})");
  EXPECT_EQ(mesh().triangle(0)[2], (Vec3d{1, 1, 0}));
  primitive()["targets"] = Json::parse(R"([{"POSITION": 0}])");
  root["meshes"][0]["weights"] = {0.5};
  EXPECT_EQ(mesh().triangle(0)[2], (Vec3d{1.5, 1.5, 0}));
}

TEST_F(Gltf, NeedsNoTexturesAndCountsWhatItDrops) {
  root["images"] = Json::parse(R"([{"uri": "gone.png"}, {"bufferView": 0, "mimeType": "image/ktx2"}])");
  root["extensionsRequired"] = {"KHR_texture_basisu"};
  root["meshes"][0]["primitives"].push_back(Json::parse(R"({"attributes": {"POSITION": 0}, "mode": 1})"));
  EXPECT_EQ(import("m.glb", glb()).dropped.at("sets of points or lines"), 1U);
}

TEST_F(Gltf, RefusesWhatItWouldMisread) {
  const Json sound = root;
  const auto refuses_with = [&](const char* pointer, const Json& value, const char* words) {
    root = sound;
    root[Json::json_pointer(pointer)] = value;
    return refuses_level("m.glb", glb(), words);
  };
  EXPECT_TRUE(refuses_level("m.glb", glb().substr(0, 100), "m.glb: is cut short"));
  EXPECT_TRUE(refuses_with("/extensionsRequired/0", "ACME_bend", "\"ACME_bend\" is unknown"));
  EXPECT_TRUE(refuses_with("/nodes/0/skin", 0, "m.glb: has only skinned meshes"));
  EXPECT_TRUE(refuses_with("/buffers/0/byteLength", 60, "buffers[0]: is cut short"));
  EXPECT_TRUE(refuses_with("/asset/version", "1.0", "glTF 2.0"));
  EXPECT_TRUE(refuses_with("/accessors/0/count", 5, "accessors[0]: reaches past the end"));
  EXPECT_TRUE(refuses_with("/accessors/0/count", 2, "there is no vertex 2"));
  EXPECT_TRUE(refuses_with("/nodes/0/children/0", 0, "nodes[0]: has two parents"));
  EXPECT_TRUE(refuses_with("/nodes/0/mesh", 7, "meshes[7]"));
  EXPECT_TRUE(refuses_with("/nodes/0/translation", {1, "2", 3}, "nodes[0].translation: must be 3 numbers"));
  EXPECT_TRUE(refuses_with("/buffers/0/uri", "gone.bin", "gone.bin"));
}

}  // namespace
}  // namespace throng::test
