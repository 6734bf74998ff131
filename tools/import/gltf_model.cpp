#include "tools/import/gltf_model.h"

#include <limits>
#include <nlohmann/json.hpp>

#include "tools/import/bytes.h"
#include "tools/import/json_text.h"
#include "tools/import/text_file.h"

namespace throng::tools {
namespace {

using Json = nlohmann::json;

// A GLB file is "glTF", a version and a length, then chunks of a length, a kind and data. The first is JSON.
constexpr std::size_t kJsonLengthAt = 12;
constexpr std::size_t kJsonAt = 20;

// An accessor with no buffer behind it could otherwise ask for any amount of memory.
constexpr std::size_t kMostElements = 300'000'000;

std::string json_chunk_of(const std::string& glb, const std::string& file) {
  if (glb.size() < kJsonAt || number_at<std::uint32_t>(&glb[8]) > glb.size() ||
      number_at<std::uint32_t>(&glb[kJsonLengthAt]) > glb.size() - kJsonAt)
    throw BadInput(file, "is cut short");
  return glb.substr(kJsonAt, number_at<std::uint32_t>(&glb[kJsonLengthAt]));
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

template <class Number>
double component_at(const unsigned char* bytes, bool is_normalised) {
  const double value = number_at<Number>(bytes);
  return is_normalised ? max(value / std::numeric_limits<Number>::max(), -1.0) : value;
}

double component_at(const unsigned char* bytes, int kind, bool is_normalised) {
  switch (kind) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return component_at<std::int8_t>(bytes, is_normalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return component_at<std::uint8_t>(bytes, is_normalised);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return component_at<std::int16_t>(bytes, is_normalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return component_at<std::uint16_t>(bytes, is_normalised);
    case TINYGLTF_COMPONENT_TYPE_INT: return number_at<std::int32_t>(bytes);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return number_at<std::uint32_t>(bytes);
    case TINYGLTF_COMPONENT_TYPE_FLOAT: return number_at<float>(bytes);
    default: return number_at<double>(bytes);
  }
}

}  // namespace

GltfModel::GltfModel(const std::filesystem::path& path) : file_(path.string()) {
  std::string bytes = read_bytes(path);
  const bool is_glb = bytes.starts_with("glTF");
  Json root = parse_json(is_glb ? json_chunk_of(bytes, file_) : as_text(bytes, file_), file_);
  check_version_and_extensions(root, file_);
  check_nodes(root, file_);
  // So that a missing or broken one does no harm.
  for (const char* unused : {"images", "textures", "samplers", "materials", "animations"}) root.erase(unused);
  bytes = is_glb ? with_json_chunk(bytes, root.dump()) : root.dump();

  tinygltf::TinyGLTF loader;
  std::string fault;
  std::string warning;
  const auto size = static_cast<unsigned>(bytes.size());
  const std::string folder = std::filesystem::absolute(path).parent_path().string();
  const bool loaded =
      is_glb ? loader.LoadBinaryFromMemory(&model_, &fault, &warning,
                                           reinterpret_cast<const unsigned char*>(bytes.data()), size, folder)
             : loader.LoadASCIIFromString(&model_, &fault, &warning, bytes.data(), size, folder);
  // It reports a primitive that it skips, but goes on.
  if (!loaded || !fault.empty())
    throw BadInput(file_, "cannot be read as glTF: " + printable(fault.substr(0, fault.find('\n'))));
}

std::vector<double> GltfModel::read(const Run& run, const std::string& place) const {
  const tinygltf::BufferView& view = item(model_.bufferViews, "bufferViews", run.view);
  const std::vector<unsigned char>& buffer = item(model_.buffers, "buffers", view.buffer).data;
  const int size = tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(run.component));
  if (size <= 0) refuse(place, "has an unknown componentType");
  const auto component = static_cast<std::size_t>(size);
  const std::size_t element = component * run.width;
  const std::size_t stride = view.byteStride != 0 ? view.byteStride : element;
  if (run.count == 0) return {};
  if (view.byteOffset > buffer.size() || view.byteLength > buffer.size() - view.byteOffset ||
      run.offset > view.byteLength || run.count > view.byteLength ||
      (run.count - 1) * stride + element > view.byteLength - run.offset)
    refuse(place, "reaches past the end of its buffer");
  std::vector<double> values(run.count * run.width);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::size_t at = view.byteOffset + run.offset + i / run.width * stride + i % run.width * component;
    values[i] = component_at(&buffer[at], run.component, run.is_normalised);
  }
  return values;
}

std::vector<double> GltfModel::numbers(int accessor, std::size_t width) const {
  const tinygltf::Accessor& of = item(model_.accessors, "accessors", accessor);
  const std::string place = "accessors[" + std::to_string(accessor) + "]";
  if (tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(of.type)) != static_cast<int>(width))
    refuse(place, "must have " + std::to_string(width) + " numbers in each element");
  if (of.count > kMostElements) refuse(place, "has over " + count_text(kMostElements) + " elements");
  std::vector<double> values =
      of.bufferView < 0
          ? std::vector<double>(of.count * width)
          : read({of.bufferView, of.byteOffset, of.count, width, of.componentType, of.normalized}, place);
  if (!of.sparse.isSparse) return values;

  const auto size = [](auto number) { return static_cast<std::size_t>(number); };
  const auto& [indices, changed] = std::tie(of.sparse.indices, of.sparse.values);
  const std::size_t count = size(of.sparse.count);
  const std::vector<double> targets =
      read({indices.bufferView, size(indices.byteOffset), count, 1, indices.componentType, false}, place);
  const std::vector<double> replacements = read(
      {changed.bufferView, size(changed.byteOffset), count, width, of.componentType, of.normalized}, place);
  for (std::size_t i = 0; i < count; ++i) {
    if (!(targets[i] >= 0 && targets[i] < static_cast<double>(of.count)))
      refuse(place, "replaces an element that it does not have");
    std::copy_n(&replacements[i * width], width, &values[size(targets[i]) * width]);
  }
  return values;
}

}  // namespace throng::tools
