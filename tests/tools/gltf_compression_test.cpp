// Draco and meshopt.
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "tests/support/scenes.h"
#include "tests/tools/gltf_files.h"
#include "tools/import/gltf_meshopt.h"
#include "tools/messages.h"

namespace throng::test {
namespace {

class CompressedGltf : public Gltf {
 protected:
  // Gives where they are, as a buffer view does.
  Json append(const std::string& bytes) {
    Json where{{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}};
    buffer += bytes + std::string(-bytes.size() % 4, '\0');
    root["buffers"][0]["byteLength"] = buffer.size();
    return where;
  }

  // Makes a view one that only meshopt can give.
  void compress(std::size_t view, const std::string& mode, const void* data, std::size_t count,
                std::size_t stride, const char* filter = "NONE") {
    std::vector<unsigned char> bytes(1000);
    const auto* indices = static_cast<const unsigned*>(data);
    bytes.resize(mode == "TRIANGLES" ? meshopt_encodeIndexBuffer(bytes.data(), bytes.size(), indices, count)
                 : mode == "INDICES"
                     ? meshopt_encodeIndexSequence(bytes.data(), bytes.size(), indices, count)
                     : meshopt_encodeVertexBuffer(bytes.data(), bytes.size(), data, count, stride));
    Json stream = append({bytes.begin(), bytes.end()});
    stream.update({{"mode", mode}, {"count", count}, {"byteStride", stride}, {"filter", filter}});
    root["bufferViews"][view] = {
        {"buffer", 1}, {"byteLength", count * stride}, {"extensions", {{extension, stream}}}};
    root["buffers"][1] = {{"byteLength", 1000}};
    root["extensionsRequired"] = {extension};
  }

  void add_draco_triangle() {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const std::array<float, 9> corners{0, 0, 4, 8, 0, 4, 0, 8, 4};
    const int colours = builder.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_FLOAT32);
    const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    builder.SetPerFaceAttributeValueForFace(colours, draco::FaceIndex(0), corners.data());
    builder.SetAttributeValuesForFace(positions, draco::FaceIndex(0), corners.data(), &corners[3],
                                      &corners[6]);
    draco::Encoder encoder;
    encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 14);
    draco::EncoderBuffer bytes;
    ASSERT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &bytes).ok());
    root["bufferViews"][2] = append({bytes.data(), bytes.size()});
    primitive()["extensions"]["KHR_draco_mesh_compression"] = {{"bufferView", 2},
                                                               {"attributes", {{"POSITION", positions}}}};
  }

  std::string extension = "EXT_meshopt_compression";
  const std::array<float, 12> square{0, 0, 0, 2, 0, 0, 0, 3, 0, 2, 3, 0};
};

TEST_F(CompressedGltf, DecodesDracoUnlessThePlainDataIsThereToo) {
  add_draco_triangle();
  EXPECT_EQ(mesh().bounds().high, (Vec3d{1, 1, 0}));
  root["extensionsRequired"] = {"KHR_draco_mesh_compression"};
  for (Json& accessor : root["accessors"]) accessor.erase("bufferView");
  root["nodes"][0]["translation"] = {1, 0, 0};
  EXPECT_TRUE(is_near(mesh().bounds().high, {9, 8, 4}, 1e-3));
  EXPECT_TRUE(is_near(mesh().area_normal(0), {0, 0, 64}, 1e-2));

  primitive()["extensions"]["KHR_draco_mesh_compression"]["attributes"]["POSITION"] = 7;
  EXPECT_TRUE(refuses_level("m.glb", glb(), "meshes[0]: its Draco data has no positions with the id 7"));
  root["bufferViews"][2]["byteLength"] = 20;
  EXPECT_TRUE(refuses_level("m.glb", glb(), "meshes[0]: its Draco data is damaged or cut short"));
}

TEST_F(CompressedGltf, DecodesEachMeshoptModeUnderEitherName) {
  const std::array<unsigned, 3> corners{1, 3, 2};
  for (const char* name : tools::kMeshoptExtensions) {
    for (const char* mode : {"TRIANGLES", "INDICES"}) {
      extension = name;
      compress(0, "ATTRIBUTES", square.data(), 4, 12);
      compress(1, mode, corners.data(), 3, 2);
      EXPECT_THAT(mesh().triangle(0),
                  testing::UnorderedElementsAre(Vec3d{2, 0, 0}, Vec3d{2, 3, 0}, Vec3d{0, 3, 0}));
      EXPECT_EQ(mesh().area_normal(0), (Vec3d{0, 0, 6}));
    }
  }
}

TEST_F(CompressedGltf, UndoesMeshoptsFiltersAndLeavesColoursAlone) {
  std::array<std::uint32_t, 12> filtered{};
  meshopt_encodeFilterExp(filtered.data(), 4, 12, 15, square.data());
  compress(0, "ATTRIBUTES", filtered.data(), 4, 12, "EXPONENTIAL");
  const std::array<float, 4> half_turn{0, 0, 1, 0};
  meshopt_encodeFilterQuat(filtered.data(), 1, 8, 16, half_turn.data());
  compress(2, "ATTRIBUTES", filtered.data(), 1, 8, "QUATERNION");
  const std::array<float, 4> down{0, 0, -1, 0};
  meshopt_encodeFilterOct(filtered.data(), 1, 8, 16, down.data());
  compress(3, "ATTRIBUTES", filtered.data(), 1, 8, "OCTAHEDRAL");
  compress(4, "ATTRIBUTES", filtered.data(), 4, 4, "COLOR");
  for (const auto& [view, type] : {std::pair{2, "VEC4"}, {3, "VEC3"}, {4, "VEC4"}}) {
    root["accessors"].push_back(
        {{"bufferView", view}, {"componentType", 5122}, {"normalized", true}, {"count", 1}, {"type", type}});
  }
  primitive()["attributes"]["COLOR_0"] = 4;
  root["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {{"ROTATION", 2},
                                                                             {"TRANSLATION", 3}};
  EXPECT_TRUE(is_near(mesh().bounds().low, {-2, -3, -1}, 1e-3));
}

TEST_F(CompressedGltf, RefusesMeshoptThatItCannotDecode) {
  compress(0, "ATTRIBUTES", square.data(), 4, 12);
  const Json sound = root;
  for (const auto& [key, value, words] :
       {std::tuple<const char*, Json, const char*>{"byteLength", 40, "damaged or cut short"},
        {"byteLength", 4000, "reaches past the end"},
        {"byteStride", 6, "does not suit"},
        {"filter", "QUATERNION", "does not suit"},
        {"count", 1'000'000, "too short for its count"},
        {"count", "4", "a whole number as \"count\""},
        {"mode", "ZIP", "not a meshopt mode"}}) {
    root = sound;
    root["bufferViews"][0]["extensions"][extension][key] = value;
    EXPECT_TRUE(refuses_level("m.glb", glb(), words));
  }
}

// meshoptimizer 1.1 encoded the elements below as these bytes. They span two blocks, and have each kind of
// delta.
TEST(Meshopt, DecodesVersionOneOfTheAttributeStream) {
  const std::string hex =
      "a18088a20a000000008080808080000005000000feff4ade8d069ad13d56ea8112a6c531621f00f6751eb2b9070000000666"
      "6666666666661f00060606060605000000feffb4b4b4b4b4b4b4b4b4b4b4b4b4b4b41f00b4b4b4b4b405000000feffb4b4b4"
      "b4b4b4b4b4b4b4b4b4b4b4b41f00b4b4b4b4b405000000feff0b270f13231f171b3b373f03332f071f002b2b072f339d77ae"
      "01c080808009604ade8d069ad13d56ea8112a6c502f666666666666600770fb4b4b4b4b4b4b4b4b4b4b4b4b40001000e0fb4"
      "b4b4b4b4b4b4b4b4b4b4b4b40001000e300b270f13231f171b3b373f033300000000000000000000000000c800c800000000"
      "00000132";
  std::vector<unsigned char> bytes;
  for (std::size_t i = 0; i < hex.size(); i += 2)
    bytes.push_back(static_cast<unsigned char>(std::stoi(hex.substr(i, 2), nullptr, 16)));
  std::string expected;
  for (std::uint32_t i = 0; i < 270; ++i) {
    const std::uint32_t k = i < 256 ? std::min(i, 20U) : i - 256;
    expected += binary<std::uint32_t>(
        {k / 4 + k * k * 37 % 256 * 0x100 + 3 * k * 0x10000, (200 + 90 * k) * 0x10001, k * k * 11 % 64 * 32});
  }
  const auto decode = [&] {
    const std::vector<unsigned char> plain =
        tools::decode_meshopt({bytes, 270, 12, "ATTRIBUTES", "NONE"}, "");
    return std::string(plain.begin(), plain.end());
  };
  EXPECT_EQ(decode(), expected);
  constexpr std::ptrdiff_t kTail = 24;
  bytes.insert(bytes.end() - kTail, 0);
  EXPECT_THROW(decode(), tools::BadInput) << "a byte is left over";
  bytes.erase(bytes.begin() + 100, bytes.end() - kTail);
  EXPECT_THROW(decode(), tools::BadInput) << "it is cut short";
}

}  // namespace
}  // namespace throng::test
