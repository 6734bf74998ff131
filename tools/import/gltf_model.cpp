#include "tools/import/gltf_model.h"

#include <limits>
#include <tuple>

#include "tools/import/bytes.h"
#include "tools/import/gltf_loader.h"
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
  // With no view it is all zeros but for a few, and a tiny file could ask for any amount of memory.
  if (of.bufferView < 0 && of.count > buffer_bytes_)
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
