#include "tools/import/gltf_loader.h"

#include <nlohmann/json.hpp>
#include <utility>

#include "tools/import/bytes.h"
#include "tools/import/json_text.h"
#include "tools/import/text_file.h"
#include "tools/messages.h"

namespace throng::tools {
namespace {

using Json = nlohmann::json;

// A GLB file is "glTF", a version and a length, then chunks of a length, a kind and data. The first is JSON.
constexpr std::size_t kJsonLengthAt = 12;
constexpr std::size_t kJsonAt = 20;
constexpr std::size_t kChunkHeadBytes = 8;

std::string json_chunk_of(const std::string& glb, const std::string& file) {
  if (glb.size() < kJsonAt || number_at<std::uint32_t>(&glb[8]) > glb.size() ||
      number_at<std::uint32_t>(&glb[kJsonLengthAt]) > glb.size() - kJsonAt)
    throw BadInput(file, "is cut short");
  const std::size_t length = number_at<std::uint32_t>(&glb[kJsonLengthAt]);
  // tinygltf leaves the head out when it checks the next chunk's length, and so reads past the end.
  const std::string_view next = std::string_view(glb).substr(kJsonAt + length);
  if (next.size() >= kChunkHeadBytes && number_at<std::uint32_t>(next.data()) > next.size() - kChunkHeadBytes)
    throw BadInput(file, "is cut short");
  return glb.substr(kJsonAt, length);
}

std::string with_json_chunk(const std::string& glb, std::string json) {
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const auto length_of = [](std::size_t length) {
    std::string bytes;
    for (int i = 0; i < 4; ++i) bytes += static_cast<char>(length >> 8 * i);
    return bytes;
  };
  const std::string rest = glb.substr(kJsonAt + number_at<std::uint32_t>(&glb[kJsonLengthAt]));
  return glb.substr(0, 8) + length_of(kJsonAt + json.size() + rest.size()) + length_of(json.size()) + "JSON" +
         json + rest;
}

void check_version_and_extensions(const Json& root, const std::string& file) {
  const Json::json_pointer version("/asset/version");
  if (!root.is_object() || !root.contains(version) || !root[version].dump().starts_with("\"2."))
    throw BadInput(file + ": asset.version", "must be 2.0; export the level as glTF 2.0");
  for (const Json& extension : root.value("extensionsRequired", Json::array())) {
    const std::string name = extension.is_string() ? extension.get<std::string>() : extension.dump();
    const auto has = [&](const char* part) { return name.find(part) != std::string::npos; };
    if (has("draco") || has("meshopt")) {
      throw BadInput(file, std::string("uses ") + (has("draco") ? "Draco" : "meshopt") +
                               " compression, which is not supported; export it again with compression off");
    }
    if (has("material") || has("texture") || has("lights") || has("mesh_quantization") ||
        has("mesh_gpu_instancing"))
      continue;
    throw BadInput(file, "needs the extension " + in_quotes(name) + "; export it again without that");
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

// tinygltf makes a copy for each buffer, though many may name the same bytes.
void check_buffers(const Json& root, const std::string& file) {
  std::size_t index = 0;
  std::uint64_t bytes = 0;
  for (const Json& buffer : root.value("buffers", Json::array())) {
    const std::string place = file + ": buffers[" + std::to_string(index++) + "].";
    if (!buffer.contains("byteLength") || !buffer["byteLength"].is_number_unsigned() ||
        buffer["byteLength"] == 0)
      throw BadInput(place + "byteLength", "must be a whole number above 0");
    require_within(kLevelFileLimit, buffer["byteLength"], place + "byteLength");
    bytes += buffer["byteLength"].get<std::uint64_t>();
    require_within(kLevelFileLimit, bytes, place + "byteLength, with those before it");
    const bool has_uri = buffer.contains("uri") && buffer["uri"].is_string() &&
                         !buffer["uri"].get_ref<const std::string&>().empty();
    if (index > 1 && !has_uri)
      throw BadInput(place + "uri", "is missing; only the first buffer may be a GLB's own");
  }
}

// So that a missing or broken texture, skin or animation does no harm.
Json geometry_of(Json root) {
  Json kept{{"asset", {{"version", "2.0"}}}};
  for (const char* key : {"scene", "scenes", "nodes", "meshes", "accessors", "bufferViews", "buffers"}) {
    if (root.contains(key)) kept[key] = std::move(root[key]);
  }
  return kept;
}

// tinygltf's own would read a file of any size, and would look in the working folder too.
tinygltf::FsCallbacks buffer_files() {
  tinygltf::FsCallbacks files{};
  files.ExpandFilePath = [](const std::string& path, void*) { return path; };
  files.FileExists = [](const std::string& path, void*) {
    std::error_code ignored;
    return std::filesystem::path(path).is_absolute() && std::filesystem::is_regular_file(path, ignored);
  };
  files.ReadWholeFile = [](std::vector<unsigned char>* into, std::string*, const std::string& path, void*) {
    const std::string bytes = read_bytes(path, kLevelFileLimit);
    into->assign(bytes.begin(), bytes.end());
    return true;
  };
  return files;
}

}  // namespace

tinygltf::Model load_gltf(const std::filesystem::path& path) {
  const std::string file = path.string();
  std::string bytes = read_bytes(path, kLevelFileLimit);
  const bool is_glb = bytes.starts_with("glTF");
  Json root = parse_json(is_glb ? json_chunk_of(bytes, file) : as_text(std::exchange(bytes, {}), file), file);
  check_version_and_extensions(root, file);
  check_nodes(root, file);
  check_buffers(root, file);
  std::string json = geometry_of(std::move(root)).dump();
  bytes = is_glb ? with_json_chunk(bytes, std::move(json)) : std::move(json);

  tinygltf::TinyGLTF loader;
  loader.SetFsCallbacks(buffer_files());
  tinygltf::Model model;
  std::string fault;
  std::string warning;
  const auto size = static_cast<unsigned>(bytes.size());
  const std::string folder = std::filesystem::absolute(path).parent_path().string();
  const bool loaded =
      is_glb ? loader.LoadBinaryFromMemory(&model, &fault, &warning,
                                           reinterpret_cast<const unsigned char*>(bytes.data()), size, folder)
             : loader.LoadASCIIFromString(&model, &fault, &warning, bytes.data(), size, folder);
  if (fault == std::bad_alloc().what()) throw std::bad_alloc();
  // It reports a primitive that it skips, but goes on.
  if (!loaded || !fault.empty())
    throw BadInput(file, "cannot be read as glTF: " + printable(fault.substr(0, fault.find('\n'))));
  return model;
}

}  // namespace throng::tools
