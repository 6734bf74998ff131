// A fixture for tests that change a small glTF file.
#pragma once

#include <nlohmann/json.hpp>

#include "tests/tools/level_files.h"

namespace throng::test {

class Gltf : public LevelFileTest {
 protected:
  using Json = nlohmann::json;

  // The corners of a unit square, then the indices of half of it.
  std::string buffer =
      binary<float>({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}) + binary<std::uint16_t>({0, 1, 2, 0});
  Json root = Json::parse(R"({
    "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                  {"bufferView": 1, "componentType": 5123, "count": 3, "type": "SCALAR"}],
    "bufferViews": [{"buffer": 0, "byteLength": 48}, {"buffer": 0, "byteOffset": 48, "byteLength": 6}],
    "buffers": [{"byteLength": 56}]})");

  std::string glb() {
    std::string json = root.dump();
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto size = static_cast<std::uint32_t>(json.size());
    const auto own = static_cast<std::uint32_t>(buffer.size());
    return "glTF" + binary<std::uint32_t>({2, size + own + 28, size}) + "JSON" + json +
           binary<std::uint32_t>({own}) + std::string("BIN\0", 4) + buffer;
  }
  Mesh mesh() { return import("m.glb", glb()).shape.mesh; }
  Json& primitive() { return root["meshes"][0]["primitives"][0]; }
};

}  // namespace throng::test
