#include "tools/import/gltf_model.h"

#include <limits>
#include <tuple>

#include "tools/import/bytes.h"
#include "tools/import/gltf_draco.h"
#include "tools/import/gltf_loader.h"
#include "tools/import/gltf_meshopt.h"
#include "tools/limits.h"

namespace throng::tools {
namespace {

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

GltfModel::GltfModel(const std::filesystem::path& path) : file_(path.string()), model_(load_gltf(path)) {
  for (const tinygltf::Buffer& buffer : model_.buffers) buffer_bytes_ += buffer.data.size();
  for (std::size_t i = 0; i < model_.meshes.size(); ++i) {
    for (tinygltf::Primitive& primitive : model_.meshes[i].primitives) {
      if (primitive.extensions.contains(kDracoExtension) && primitive.mode >= TINYGLTF_MODE_TRIANGLES &&
          primitive.attributes.contains("POSITION"))
        expand_draco(primitive, "meshes[" + std::to_string(i) + "]");
    }
  }
}

int GltfModel::whole_number(const tinygltf::Value& owner, const char* key, const std::string& place) const {
  if (!owner.Has(key) || !owner.Get(key).IsInt() || owner.Get(key).GetNumberAsInt() < 0)
    refuse(place, std::string("its compression needs a whole number as \"") + key + '"');
  return owner.Get(key).GetNumberAsInt();
}

void GltfModel::count_decoded(std::size_t bytes, const std::string& place) const {
  decoded_bytes_ += bytes;
  if (decoded_bytes_ > kLevelFileLimit.most) refuse(place, "once decoded, goes " + past(kLevelFileLimit));
}

int GltfModel::add_accessor(tinygltf::Accessor accessor, std::vector<unsigned char> bytes,
                            const std::string& place) {
  count_decoded(bytes.size(), place);
  accessor.bufferView = static_cast<int>(model_.bufferViews.size());
  accessor.byteOffset = 0;
  tinygltf::BufferView& view = model_.bufferViews.emplace_back();
  view.buffer = static_cast<int>(model_.buffers.size());
  view.byteLength = bytes.size();
  model_.buffers.emplace_back().data = std::move(bytes);
  model_.accessors.push_back(std::move(accessor));
  return static_cast<int>(model_.accessors.size()) - 1;
}

void GltfModel::expand_draco(tinygltf::Primitive& primitive, const std::string& place) {
  const tinygltf::Value& extension = primitive.extensions.at(kDracoExtension);
  const Bytes bytes = bytes_of(whole_number(extension, "bufferView", place), place);
  const int id = whole_number(extension.Get("attributes"), "POSITION", place);
  DracoMesh mesh = decode_draco(bytes, static_cast<std::uint32_t>(id), file_ + ": " + place);
  tinygltf::Accessor positions = item(model_.accessors, "accessors", primitive.attributes["POSITION"]);
  positions.count = mesh.vertex_count;
  positions.componentType = mesh.component;
  tinygltf::Accessor corners;
  corners.count = mesh.corners.size() / sizeof(std::uint32_t);
  corners.componentType = TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
  corners.type = TINYGLTF_TYPE_SCALAR;
  primitive.attributes["POSITION"] = add_accessor(std::move(positions), std::move(mesh.positions), place);
  primitive.indices = add_accessor(std::move(corners), std::move(mesh.corners), place);
  primitive.mode = TINYGLTF_MODE_TRIANGLES;
}

GltfModel::Bytes GltfModel::slice(int buffer, std::size_t offset, std::size_t length,
                                  const std::string& place) const {
  const Bytes all = item(model_.buffers, "buffers", buffer).data;
  if (offset > all.size() || length > all.size() - offset)
    refuse(place, "reaches past the end of its buffer");
  return all.subspan(offset, length);
}

GltfModel::Bytes GltfModel::bytes_of(int view, const std::string& place) const {
  if (const auto known = decoded_views_.find(view); known != decoded_views_.end()) return known->second;
  const tinygltf::BufferView& of = item(model_.bufferViews, "bufferViews", view);
  for (const char* name : kMeshoptExtensions) {
    if (!of.extensions.contains(name) || !item(model_.buffers, "buffers", of.buffer).data.empty()) continue;
    const tinygltf::Value& extension = of.extensions.at(name);
    const std::string own = "bufferViews[" + std::to_string(view) + "]";
    const auto size = [&](const char* key) {
      return static_cast<std::size_t>(whole_number(extension, key, own));
    };
    const auto word = [&](const char* key) {
      return extension.Has(key) ? extension.Get(key).Get<std::string>() : "NONE";
    };
    const MeshoptStream stream{
        slice(whole_number(extension, "buffer", own), extension.Has("byteOffset") ? size("byteOffset") : 0,
              size("byteLength"), own),
        size("count"), size("byteStride"), word("mode"), word("filter")};
    count_decoded(stream.count * stream.stride, own);
    return decoded_views_[view] = decode_meshopt(stream, file_ + ": " + own);
  }
  return slice(of.buffer, of.byteOffset, of.byteLength, place);
}

std::size_t GltfModel::count_of(int accessor) const {
  const std::size_t count = item(model_.accessors, "accessors", accessor).count;
  if (count > kVertexLimit.most)
    refuse("accessors[" + std::to_string(accessor) + "].count",
           count_text(count) + " is " + past(kVertexLimit));
  return count;
}

std::vector<double> GltfModel::read(const Run& run, const std::string& place) const {
  const tinygltf::BufferView& view = item(model_.bufferViews, "bufferViews", run.view);
  const int size = tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(run.component));
  if (size <= 0) refuse(place, "has an unknown componentType");
  const auto component = static_cast<std::size_t>(size);
  const std::size_t element = component * run.width;
  const std::size_t stride = view.byteStride != 0 ? view.byteStride : element;
  if (run.count == 0) return {};
  const Bytes bytes = bytes_of(run.view, place);
  if (run.offset > bytes.size() || run.count > bytes.size() ||
      (run.count - 1) * stride + element > bytes.size() - run.offset)
    refuse(place, "reaches past the end of its buffer");
  std::vector<double> values(run.count * run.width);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::size_t at = run.offset + i / run.width * stride + i % run.width * component;
    values[i] = component_at(&bytes[at], run.component, run.is_normalised);
  }
  return values;
}

std::vector<double> GltfModel::numbers(int accessor, std::size_t width) const {
  const tinygltf::Accessor& of = item(model_.accessors, "accessors", accessor);
  const std::string place = "accessors[" + std::to_string(accessor) + "]";
  if (tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(of.type)) != static_cast<int>(width))
    refuse(place, "must have " + std::to_string(width) + " numbers in each element");
  // With no view it is all zeros but for a few, and a tiny file could ask for any amount of memory.
  if (of.bufferView < 0 && of.count > buffer_bytes_ + decoded_bytes_)
    refuse(place, "has no bufferView, and more elements than the buffers have bytes");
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
