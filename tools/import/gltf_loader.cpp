#include "tools/import/gltf_loader.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "tools/import/bytes.h"
#include "tools/import/gltf_buffers.h"
#include "tools/import/gltf_draco.h"
#include "tools/import/json_text.h"
#include "tools/import/text_file.h"
#include "tools/messages.h"
#include "tools/names.h"

namespace throng::tools {
namespace {

using Json = nlohmann::json;

// A GLB file is "glTF", a version and a length, then chunks of a length, a kind and data. The first is JSON.
constexpr std::size_t kJsonLengthAt = 12;
constexpr std::size_t kJsonAt = 20;
constexpr std::size_t kChunkHeadBytes = 8;

constexpr std::array kGeometryKeys{"scene", "scenes", "nodes", "meshes", "accessors", "bufferViews"};

struct GlbChunks {
  std::string_view json, binary;
};

GlbChunks chunks_of(std::string_view glb, const std::string& file) {
  if (glb.size() < kJsonAt || number_at<std::uint32_t>(&glb[8]) > glb.size() ||
      number_at<std::uint32_t>(&glb[kJsonLengthAt]) > glb.size() - kJsonAt)
    throw BadInput(file, "is cut short");
  const std::string_view json = glb.substr(kJsonAt, number_at<std::uint32_t>(&glb[kJsonLengthAt]));
  const std::string_view next = glb.substr(kJsonAt + json.size());
  // Version 1 has no chunks, and is refused by what its JSON says.
  if (next.size() < kChunkHeadBytes || (glb[4] == 1 && !next.substr(4).starts_with("BIN"))) return {json, {}};
  const std::size_t length = number_at<std::uint32_t>(next.data());
  if (length > next.size() - kChunkHeadBytes) throw BadInput(file, "is cut short");
  return {json, next.substr(4).starts_with("BIN") ? next.substr(kChunkHeadBytes, length) : ""};
}

bool has_key_within(const Json& value, const std::string& key) {
  return value.is_structured() &&
         (value.contains(key) || std::any_of(value.begin(), value.end(),
                                             [&](const Json& part) { return has_key_within(part, key); }));
}

// One that is read here, or whose name or whose place in the file shows that it leaves geometry alone.
bool is_safe_extension(const std::string& name, const Json& root) {
  constexpr auto kSafeWords =
      words("draco_mesh_compression", "meshopt_compression", "mesh_quantization", "mesh_gpu_instancing",
            "material", "texture", "lights", "technique", "node_visibility", "node_selectability",
            "node_hoverability", "animation", "interactivity", "audio", "physics", "collision",
            "implicit_shapes", "xmp", "metadata", "_features", "primitive_outline", "MSFT_lod");
  if (std::ranges::any_of(kSafeWords,
                          [&](std::string_view word) { return name.find(word) != std::string::npos; }))
    return true;
  const auto is_under = [&](const char* key) {
    return root.contains(key) && has_key_within(root[key], name);
  };
  constexpr std::array kLooks{"materials", "textures",   "images", "samplers",
                              "cameras",   "animations", "skins"};
  return std::ranges::any_of(kLooks, is_under) && std::ranges::none_of(kGeometryKeys, is_under) &&
         !is_under("buffers");
}

void check_version_and_extensions(const Json& root, const std::string& file) {
  const Json::json_pointer version("/asset/version");
  if (!root.is_object() || !root.contains(version) || !root[version].dump().starts_with("\"2."))
    throw BadInput(file + ": asset.version", "must be 2.0; export the level as glTF 2.0");
  for (const Json& extension : root.value("extensionsRequired", Json::array())) {
    const std::string name = extension.is_string() ? extension.get<std::string>() : extension.dump();
    if (is_safe_extension(name, root)) continue;
    throw BadInput(
        file + ": extensionsRequired",
        in_quotes(name) + " is unknown, and may change the geometry; export it again without that");
  }
}

// tinygltf takes a member of the wrong kind as absent, which would put a mesh in the wrong place.
void check_nodes(const Json& root, const std::string& file) {
  const auto is_numbers = [](const Json& list) {
    return list.is_array() && std::all_of(list.begin(), list.end(), std::mem_fn(&Json::is_number));
  };
  std::size_t index = 0;
  for (const Json& node : root.value("nodes", Json::array())) {
    const std::string place = file + ": nodes[" + std::to_string(index++) + "].";
    for (const auto& [key, size] :
         {std::pair{"translation", 3U}, {"rotation", 4U}, {"scale", 3U}, {"matrix", 16U}}) {
      if (node.contains(key) && (!is_numbers(node[key]) || node[key].size() != size))
        throw BadInput(place + key, "must be " + std::to_string(size) + " numbers");
    }
    if (node.contains("mesh") && !node["mesh"].is_number_unsigned())
      throw BadInput(place + "mesh", "must be a whole number");
    if (node.contains("children") && !is_numbers(node["children"]))
      throw BadInput(place + "children", "must be a list of numbers");
  }
}

// tinygltf refuses indices that have no buffer view.
void settle_draco(Json& primitive, const Json& accessors) {
  const Json::json_pointer position("/attributes/POSITION");
  if (!primitive.contains("extensions") || !primitive["extensions"].contains(kDracoExtension)) return;
  const auto is_plain = [&](const Json& index) {
    return accessors.is_array() && index.is_number_unsigned() && index < accessors.size() &&
           accessors[index.get<std::size_t>()].contains("bufferView");
  };
  if (primitive.contains(position) && is_plain(primitive[position]) &&
      (!primitive.contains("indices") || is_plain(primitive["indices"]))) {
    primitive["extensions"].erase(kDracoExtension);
  } else {
    primitive.erase("indices");
  }
}

// So that a missing or broken texture, skin or animation does no harm.
Json geometry_of(Json root) {
  Json kept{{"asset", {{"version", "2.0"}}}};
  for (const char* key : kGeometryKeys) {
    if (root.contains(key)) kept[key] = std::move(root[key]);
  }
  if (!kept.contains("meshes") || !kept.contains("accessors")) return kept;
  for (Json& mesh : kept["meshes"]) {
    if (!mesh.contains("primitives")) continue;
    for (Json& primitive : mesh["primitives"]) settle_draco(primitive, kept["accessors"]);
  }
  return kept;
}

}  // namespace

tinygltf::Model load_gltf(const std::filesystem::path& path) {
  const std::string file = path.string();
  std::string bytes = read_bytes(path, kLevelFileLimit);
  const bool is_glb = bytes.starts_with("glTF");
  const GlbChunks chunks = is_glb ? chunks_of(bytes, file) : GlbChunks{};
  Json root = parse_json(is_glb ? std::string(chunks.json) : as_text(std::exchange(bytes, {}), file), file);
  check_version_and_extensions(root, file);
  check_nodes(root, file);
  std::vector<tinygltf::Buffer> buffers = read_gltf_buffers(root, chunks.binary, path);
  const std::string json = geometry_of(std::move(root)).dump();

  tinygltf::Model model;
  std::string fault;
  std::string warning;
  const bool loaded = tinygltf::TinyGLTF().LoadASCIIFromString(&model, &fault, &warning, json.data(),
                                                               static_cast<unsigned>(json.size()), "");
  if (fault == std::bad_alloc().what()) throw std::bad_alloc();
  // It reports a primitive that it skips, but goes on.
  if (!loaded || !fault.empty())
    throw BadInput(file, "cannot be read as glTF: " + printable(fault.substr(0, fault.find('\n'))));
  model.buffers = std::move(buffers);
  return model;
}

}  // namespace throng::tools
